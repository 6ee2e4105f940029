// wits nav bake, path and render.

#include <array>
#include <charconv>
#include <iostream>
#include <numeric>
#include <sstream>

#include "absl/strings/str_format.h"
#include "base/files.h"
#include "cli/nav_level.h"
#include "cli/nav_rows.h"
#include "nav/drawing.h"
#include "nav/survey.h"

namespace wits::cli {
namespace {

int NavBake(const BakedLevel& level, const std::string& out) {
  if (!out.empty()) {
    const absl::Status written = WriteFile(out, level.terrain->Serialize());
    if (!written.ok()) return Fail(written);
  }
  const nav::Survey survey = nav::SurveyOf(*level.terrain, 0);
  const std::vector<double>& pieces = survey.piece_areas;
  const double area = std::accumulate(pieces.begin(), pieces.end(), 0.0);
  std::cout << absl::StrFormat(
      "polygons  %d\ntiles     %d\narea      %.1f m2\npieces    %d (the largest has %.1f%% of the "
      "area)\nlinks     %d\nhash      %s\ntime      %.2f s (%s)\n",
      survey.polygons.size(), survey.tiles, area, pieces.size(),
      area > 0 ? 100 * pieces[0] / area : 0, survey.links.size(), level.terrain->hash(),
      level.seconds, level.origin);
  return kSuccess;
}

// The fewest digits that read back as the same float.
void AppendJsonFloat(float number, std::string& json) {
  std::array<char, 32> digits;
  json.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number + 0.0F).ptr);
}

std::string PathAsJson(const nav::Path& path, const Axes& axes) {
  std::string json = R"({"status": ")";
  json += path.status == nav::PathStatus::kComplete  ? "complete"
          : path.status == nav::PathStatus::kPartial ? "partial"
                                                     : "none";
  json += R"(", "length": )";
  AppendJsonFloat(axes.LengthOut(path.length), json);
  json += R"(, "points": [)";
  for (const Vec3& point : path.points) {
    const Vec3 out = axes.PointOut(point);
    json += &point == path.points.data() ? "[" : ", [";
    AppendJsonFloat(out.x, json);
    AppendJsonFloat(out.y, json += ',');
    AppendJsonFloat(out.z, json += ',');
    json += ']';
  }
  return json + "]}\n";
}

int NavPath(const BakedLevel& level) {
  const auto print = [&](const absl::StatusOr<nav::Path>& path) {
    std::cout << (path.ok() ? PathAsJson(*path, level.axes) : PathAsJson({}, level.axes))
              << std::flush;
  };
  return AnswerPathRows(std::cin, "standard input", level, print) ? kSuccess : kFailure;
}

struct NavRenderOptions {
  std::string out;
  std::string paths;
};

int NavRender(const BakedLevel& level, const NavRenderOptions& options) {
  std::vector<nav::Path> paths;
  const auto keep = [&](const absl::StatusOr<nav::Path>& path) {
    if (path.ok()) paths.push_back(*path);
  };
  if (options.paths == "-") {
    if (!AnswerPathRows(std::cin, "standard input", level, keep)) return kFailure;
  } else if (!options.paths.empty()) {
    const absl::StatusOr<std::string> text = ReadFile(options.paths);
    if (!text.ok()) return Fail(text.status());
    std::istringstream rows(*text);
    if (!AnswerPathRows(rows, options.paths, level, keep)) return kFailure;
  }
  const nav::Survey survey = nav::SurveyOf(*level.terrain, 0);
  if (survey.polygons.empty()) return Fail(absl::NotFoundError("there is no ground to draw"));
  const std::string svg = nav::DrawSvg(survey, paths, level.axes);
  if (options.out.empty() || options.out == "-") {
    std::cout << svg;
    return kSuccess;
  }
  const absl::Status written = WriteFile(options.out, svg);
  return written.ok() ? kSuccess : Fail(written);
}

const RegisterVerb kNavBake([] {
  auto out = std::make_shared<std::string>();
  return WithLevel({.name = "nav bake",
                    .summary = "Bake a level and describe the ground",
                    .flags = {{"--out", "Write the baked level to this file", out.get()}}},
                   [out](const BakedLevel& level) { return NavBake(level, *out); });
});

const RegisterVerb kNavPath([] {
  return WithLevel({.name = "nav path",
                    .summary = "For each input line \"sx sy sz ex ey ez\", print a path as JSON"},
                   NavPath);
});

const RegisterVerb kNavRender([] {
  auto options = std::make_shared<NavRenderOptions>();
  return WithLevel(
      {.name = "nav render",
       .summary = "Draw a level's ground from above, as SVG",
       .flags = {{"--out", "The file to write, in place of standard output", &options->out},
                 {"--paths", "Also draw a path for each row of this file; - is standard input",
                  &options->paths}}},
      [options](const BakedLevel& level) { return NavRender(level, *options); });
});

}  // namespace
}  // namespace wits::cli
