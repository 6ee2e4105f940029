#include "cli/verb.h"

#include <algorithm>
#include <iostream>

namespace wits::cli {
namespace {

std::vector<Verb (*)()>& Registered() {
  static std::vector<Verb (*)()> registered;
  return registered;
}

}  // namespace

RegisterVerb::RegisterVerb(Verb (*describe)()) { Registered().push_back(describe); }

std::vector<Verb> Verbs() {
  std::vector<Verb> verbs;
  for (const auto describe : Registered()) verbs.push_back(describe());
  std::ranges::sort(verbs, {}, &Verb::name);
  return verbs;
}

int Fail(const absl::Status& status) {
  std::cerr << status.message() << '\n';
  return kFailure;
}

}  // namespace wits::cli
