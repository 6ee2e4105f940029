#include "base/version.h"

namespace wits {

std::string_view Version() { return WITS_VERSION; }

}  // namespace wits
