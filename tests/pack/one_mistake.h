// Checks what a designer is told about a pack that has one thing wrong.
#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/pack/loading.h"

namespace wits::pack {

// A pack with exactly one mistake, which is where its "@" stands.
struct Case {
  std::string text;
  std::string cause;
};

inline void ExpectOneMistake(const std::vector<Case>& cases, const std::string& name = "p.yaml") {
  for (auto [text, cause] : cases) {
    const size_t at = text.find('@');
    const std::string place = document::StartOf(name).After(text.substr(0, at)).ToString();
    text.erase(at, 1);
    EXPECT_THAT(MistakesOf(text, name),
                testing::ElementsAre(
                    testing::AllOf(testing::StartsWith(place + ": "), testing::HasSubstr(cause))))
        << text;
  }
}

inline std::string Ogre(const std::string& keys) {
  return "archetypes:\n  ogre:\n    " + keys + "\n";
}

}  // namespace wits::pack
