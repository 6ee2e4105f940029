// Files with exactly one mistake, which is where an "@" stands.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "pack/load.h"

namespace wits::pack {

struct Marked {
  std::string text;
  std::string cause;
};

// Loads each as the file `name`, along with `others`.
void ExpectMarkedMistakes(const std::string& name, const std::vector<Marked>& cases,
                          const std::vector<SourceFile>& others = {});

// The pack as `wits check --json` prints it, which shows a difference better than a hash.
std::string Printed(const std::vector<SourceFile>& files);
std::string PrintedYaml(const std::string& text);

// With a byte order mark and CRLF, as Windows saves it.
std::string AsUtf16(std::u16string_view text);

}  // namespace wits::pack
