#include "clients/cpp/waiting_sight.h"

#include <algorithm>
#include <span>

namespace wits::client {

void WaitingSight::Put(const SightAnswer& answer) {
  const auto [place, is_new] = places_.try_emplace({answer.viewer, answer.target}, answers_.size());
  (is_new ? answers_.emplace_back() : answers_[place->second]) = answer;
}

void WaitingSight::PutIfAbsent(const SightAnswer& answer) {
  if (!places_.contains({answer.viewer, answer.target})) Put(answer);
}

void WaitingSight::Take(int most, absl::FunctionRef<bool(const SightAnswer&)> holds,
                        v1::Frame& frame) {
  const ptrdiff_t taken = std::min<ptrdiff_t>(most, std::ssize(answers_));
  for (const SightAnswer& answer : std::span(answers_).first(taken)) {
    places_.erase({answer.viewer, answer.target});
    if (!holds(answer)) continue;
    v1::SightLines& lines = *frame.mutable_sight_lines();
    lines.add_viewers(answer.viewer);
    lines.add_targets(answer.target);
    lines.add_is_clear(answer.clear);
  }
  answers_.erase(answers_.begin(), answers_.begin() + taken);
  for (auto& [pair, place] : places_) place -= taken;
}

}  // namespace wits::client
