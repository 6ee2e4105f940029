// Who navigates, what ground costs, and the volumes and links that mark up a level.
#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "pack/compile/compiler.h"

namespace wits::pack {
namespace {

constexpr float kVolumeAllowance = 1;  // Metres above and below.

uint32_t LinkBit(LinkKind kind) { return uint32_t{1} << static_cast<int>(kind); }

// kNone for a name that is unknown, or one too many.
int32_t AreaId(const Compiler& compiler, const std::string& name) {
  const int32_t index = compiler.areas.IndexOf(name);
  if (index == kNone) return kNone;
  const Keys& area = compiler.areas.items()[index];
  const int64_t id = area.Has("id") ? area.Whole("id") : index + 1;
  return id > 0 && id < nav::kAreaCount ? static_cast<int32_t>(id) : kNone;
}

void SetAreaCost(std::vector<float>& costs, int32_t id, double cost) {
  if (id == kNone) return;
  costs.resize(std::max<size_t>(costs.size(), id + 1), 1);
  costs[id] = cost > 0 ? std::max(static_cast<float>(cost), 0.01F) : nav::kBarred;
}

}  // namespace

void CompileNavigation(Compiler& compiler) {
  Pack& pack = compiler.pack;
  const Keys& top = compiler.top;
  pack.navigation = top.Choice<Provider>("navigation");
  pack.sight = top.Choice<Provider>("sight");
  pack.steering = top.Choice<Steering>("steering");
  pack.path_budget = top.Whole("path_budget");
  if (pack.navigation == Provider::kEngine && pack.steering == Steering::kVelocity) {
    compiler.Mistake(
        top.PlaceOf("steering"),
        "with `navigation: engine` the engine steers, so `steering` cannot be velocity");
  }
  absl::flat_hash_map<int32_t, std::string> by_id;
  for (const Keys& area : compiler.areas.items()) {
    const int32_t id = AreaId(compiler, area.Name());
    if (id == kNone) {
      compiler.Mistake(area.place(),
                       absl::StrCat("a pack has at most ", nav::kAreaCount - 1, " areas"));
    } else if (const auto [first, is_new] = by_id.emplace(id, area.Name()); !is_new) {
      compiler.Mistake(area.place(),
                       absl::StrCat(Quoted(first->second), " has the id ", id, " too"));
    }
    SetAreaCost(pack.area_costs, id, area.Number("cost"));
  }
}

void CompileTravel(const Keys& keys, Compiler& compiler, Archetype& archetype) {
  archetype.flies = keys.Flag("flies");
  archetype.area_costs = compiler.pack.area_costs;
  for (const Keys& own : keys.Items("area_costs")) {
    SetAreaCost(archetype.area_costs, AreaId(compiler, own.Name()), own.Number("value"));
  }
  archetype.link_kinds = keys.Has("links") ? 0 : ~LinkBit(LinkKind::kBlink);
  for (const int kind : static_cast<const v1::ArchetypeDef&>(keys.message()).links()) {
    archetype.link_kinds |= LinkBit(static_cast<LinkKind>(kind - 1));
  }
}

void CompileMarkup(const Keys& keys, Compiler& compiler, nav::BakeSettings& bake) {
  for (const Keys& volume : keys.Items("volumes")) {
    const Vec3 a = CompilePoint(volume.Child("from"), compiler);
    const Vec3 b = CompilePoint(volume.Child("to"), compiler);
    const int32_t id = AreaId(compiler, volume.Text("area"));
    if (id == kNone) continue;
    bake.volumes.push_back(nav::AreaVolume::Box(
        {std::min(a.x, b.x), std::min(a.y, b.y) - kVolumeAllowance, std::min(a.z, b.z)},
        {std::max(a.x, b.x), std::max(a.y, b.y) + kVolumeAllowance, std::max(a.z, b.z)},
        static_cast<uint8_t>(id)));
  }
  for (const Keys& link : keys.Items("links")) {
    bake.links.push_back({.from = CompilePoint(link.Child("from"), compiler),
                          .to = CompilePoint(link.Child("to"), compiler),
                          .two_way = !link.Flag("one_way"),
                          .kind = static_cast<uint8_t>(link.Choice<LinkKind>("kind")),
                          .cost = static_cast<float>(link.Number("cost"))});
  }
}

}  // namespace wits::pack
