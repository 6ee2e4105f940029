// Curves, considerations, and what every scored option has.
#include <algorithm>
#include <utility>

#include "base/text.h"
#include "pack/compile/builder.h"
#include "pack/document/schema.h"

namespace wits::pack {
namespace {

// The schema lists the shapes in the order of scoring::CurveShape.
std::optional<scoring::CurveShape> ShapeNamed(const std::string& name, const Keys& curve) {
  const auto& words = document::RuleOf(curve.FieldOf("curve")).words();
  const auto found = std::ranges::find(words, name);
  if (found == words.end()) return std::nullopt;
  return static_cast<scoring::CurveShape>(found - words.begin());
}

// `named` has the keys that `own` does not.
scoring::Curve CurveOf(const Keys& own, const Keys& named, Scope scope, Builder& builder) {
  Compiler& compiler = builder.compiler;
  const auto number = [&](std::string_view key) {
    return builder.Read(own.Or(named, key), key, scope);
  };
  scoring::Curve curve{.slope = number("slope"),
                       .exponent = number("exponent"),
                       .x_shift = number("x_shift"),
                       .y_shift = number("y_shift")};
  const Keys& drawn = own.Or(named, "points");
  for (const Keys& point : drawn.Items("points")) {
    const auto x = static_cast<float>(point.Number("x"));
    if (point.Has("x") && !curve.points.empty() && x <= curve.points.back().first) {
      compiler.Mistake(point.place(), "the x of a curve's points must rise");
    }
    curve.points.emplace_back(x, point.Number("y"));
  }
  using enum scoring::CurveShape;
  curve.shape =
      ShapeNamed(named.Text("curve"), named).value_or(curve.points.empty() ? kLinear : kPoints);
  if (curve.shape == kPoints && curve.points.size() < 2) {
    compiler.Mistake(drawn.PlaceOf("points"), "a curve of points needs at least two `points`");
  } else if (curve.shape != kPoints && !curve.points.empty()) {
    compiler.Mistake(drawn.PlaceOf("points"), "only the curve `points` has points");
  }
  return curve;
}

scoring::Consideration ConsiderationOf(const Keys& keys, Scope scope, Builder& builder) {
  const Keys* named = builder.compiler.curves.Find(keys.Text("curve"));
  scoring::Consideration consideration{
      builder.Read(keys, "input", scope), builder.Read(keys, "from", scope),
      builder.Read(keys, "to", scope),
      CurveOf(keys, named ? named->At(keys.path()) : keys, scope, builder), keys.Text("input")};
  const std::optional<float> from = consideration.from.constant();
  if (from && from == consideration.to.constant()) {
    builder.compiler.Mistake(keys.PlaceOf(keys.Has("to") ? "to" : "from"),
                             "`from` and `to` are both " + document::NumberText(*from) +
                                 "; for a threshold, use `when` or the curve `step`");
  }
  return consideration;
}

}  // namespace

scoring::Pick PickOf(const Keys& pick) {
  return {static_cast<int32_t>(pick.Whole("top")), static_cast<float>(pick.Number("within"))};
}

void CheckCurves(Builder& builder) {
  for (const Keys& curve : builder.compiler.curves.items()) {
    if (ShapeNamed(curve.Name(), curve)) {
      builder.compiler.Mistake(curve.place(),
                               Quoted(curve.Name()) + " is built in; choose another name");
    }
    CurveOf(curve, curve, Scope::kAny, builder);
  }
}

std::vector<scoring::Consideration> CompileConsiderations(const Keys& keys, Scope scope,
                                                          Builder& builder) {
  std::vector<scoring::Consideration> considerations;
  if (builder.compiler.stopped()) return considerations;
  for (const Keys& item : keys.Items("consider")) {
    considerations.push_back(ConsiderationOf(item, scope, builder));
  }
  return considerations;
}

scoring::Scorer CompileScorer(const Keys& keys, const Keys& usual, std::string_view weight,
                              Scope scope, Builder& builder) {
  const Keys& guarded = keys.Or(usual, "when");
  // An empty list does not outlast resolving, so it cannot mean more than an absent one.
  const Keys& considered = keys.Count("consider") > 0 ? keys : usual;
  return {builder.Read(guarded, "when", scope), builder.Read(keys.Or(usual, weight), weight, scope),
          CompileConsiderations(considered, scope, builder),
          guarded.Has("when") ? guarded.Text("when") : ""};
}

Option CompileOption(const Keys& keys, Builder& builder) {
  // Each archetype has a copy of its own, which the limit on a pack's size must count.
  builder.compiler.Spend(keys.message().SpaceUsedLong(), keys.place());
  return {keys.Name(), builder.compiler.Intern(keys.Name()),
          static_cast<int32_t>(keys.Whole("rank")),
          CompileScorer(keys, keys, "weight", Scope::kTarget, builder)};
}

}  // namespace wits::pack
