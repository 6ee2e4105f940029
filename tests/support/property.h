// Seeded RapidCheck properties.
//
//   ExpectProperty([](float x) { RC_ASSERT(Clamped(x) <= 1); });
#pragma once

#include <sstream>
#include <utility>

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace wits::test {

template <typename Property>
void ExpectProperty(Property&& property, int cases = 100) {
  rc::detail::TestParams params;
  params.seed = 20261225;
  params.maxSuccess = cases;
  const auto result = rc::detail::checkTestable(std::forward<Property>(property),
                                                rc::detail::TestMetadata(), params);
  if (result.template is<rc::detail::SuccessResult>()) return;
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  ADD_FAILURE() << message.str();
}

}  // namespace wits::test
