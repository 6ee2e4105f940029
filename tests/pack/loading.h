// Loads packs that tests write as text.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "pack/load.h"

namespace wits::pack {

// Throws with the mistakes, which fails the test, if the pack has any.
std::shared_ptr<const Pack> Loaded(const std::vector<SourceFile>& files);
std::shared_ptr<const Pack> Loaded(const std::string& text, const std::string& name = "p.yaml");

// The lines of a failed load's message; none if it succeeded.
std::vector<std::string> Lines(const absl::Status& status);
std::vector<std::string> MistakesOf(const std::string& text, const std::string& name = "p.yaml",
                                    const LoadOptions& options = {});
std::vector<std::string> WarningsOf(const std::string& text);

}  // namespace wits::pack
