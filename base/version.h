#pragma once

#include <string_view>

namespace wits {

// The release number, such as "1.2.0".
std::string_view Version();

}  // namespace wits
