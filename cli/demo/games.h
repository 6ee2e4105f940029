// The games that `wits demo` plays.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "clients/arena/examples/example.h"
#include "pack/load.h"

namespace wits::cli {

struct DemoGame {
  std::string_view name;
  std::vector<pack::SourceFile> pack;
  // Null for the siege, which has no plot, and fits any level.
  std::unique_ptr<arena::Example> (*make_example)(arena::ExampleSetup) = nullptr;

  bool is_siege() const { return make_example == nullptr; }
};

std::span<const DemoGame> DemoGames();

}  // namespace wits::cli
