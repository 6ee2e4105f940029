#include "pack/pack.h"

#include <algorithm>

namespace wits::pack {
namespace {

template <typename Named>
int32_t IndexOf(const std::vector<Named>& things, std::string_view name) {
  const auto found = std::ranges::find(things, name, &Named::name);
  return found == things.end() ? kNone : static_cast<int32_t>(found - things.begin());
}

}  // namespace

int32_t Pack::FindArchetype(std::string_view name) const { return IndexOf(archetypes, name); }
int32_t Pack::FindKind(std::string_view name) const { return IndexOf(kinds, name); }
int32_t Pack::FindAttribute(std::string_view name) const { return IndexOf(attributes, name); }

}  // namespace wits::pack
