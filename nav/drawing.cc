#include "nav/drawing.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "nav/mesh/geometry.h"

namespace wits::nav {
namespace {

// In pixels.
constexpr double kMapSide = 1000;
constexpr double kMapMargin = 20;
constexpr double kLeastMapWidth = 640;
constexpr double kLegendHeight = 70;

constexpr int kHeightBands = 32;
constexpr auto kPieceColours =
    std::to_array({"#1b2430", "#d81b60", "#e65100", "#7b1fa2", "#00695c", "#6d4c41", "#1a3fd0"});
constexpr const char* kLinkColour = "#8e24aa";
constexpr const char* kCompleteColour = "#c62828";
constexpr const char* kPartialColour = "#ff8f00";

std::string HeightColour(int band) {
  constexpr std::array<Vec3, 3> kStops = {{{84, 140, 208}, {110, 204, 160}, {250, 232, 120}}};
  const double along = 2.0 * band / (kHeightBands - 1);
  const Vec3 colour =
      along < 1 ? Between(kStops[0], kStops[1], along) : Between(kStops[1], kStops[2], along - 1);
  return absl::StrFormat("#%02x%02x%02x", std::lround(colour.x), std::lround(colour.y),
                         std::lround(colour.z));
}

// The engine's name for one of our directions, such as "-Z".
std::string EngineDirection(const Axes& axes, Vec3 direction) {
  const Vec3 out = axes.DirectionOut(direction);
  return absl::StrCat(out.x + out.y + out.z < 0 ? "-" : "+", out.x != 0   ? "X"
                                                             : out.y != 0 ? "Y"
                                                                          : "Z");
}

class SvgMap {
 public:
  explicit SvgMap(const Survey& survey) : survey_(survey) {
    for (const Survey::Face& face : survey.polygons) {
      for (const Vec3 corner : face.corners) {
        bounds_.Add(corner);
        low_ = std::min(low_, corner.y);
        high_ = std::max(high_, corner.y);
      }
    }
    const double across = bounds_.max_x - bounds_.min_x;
    const double down = bounds_.max_z - bounds_.min_z;
    scale_ = kMapSide / std::max({across, down, 0.01});
    width_ = std::max(across * scale_, kLeastMapWidth) + 2 * kMapMargin;
    bottom_ = down * scale_ + 2 * kMapMargin;
  }

  std::string Draw(std::span<const Path> paths, const Axes& axes) && {
    Open();
    DrawGround();
    for (const Survey::Way& link : survey_.links) {
      DrawLine("link", std::array{link.from, link.to}, kLinkColour, "5 3");
    }
    for (const Path& path : paths) {
      const bool complete = path.status == PathStatus::kComplete;
      DrawLine("route", path.points, complete ? kCompleteColour : kPartialColour, "none");
    }
    DrawScaleBar();
    DrawHeightKey();
    DrawText(kMapMargin, bottom_ + 55,
             absl::StrFormat("%s is right and %s is down. Pieces: %d; all but the largest are "
                             "hatched. Links are dashed.",
                             EngineDirection(axes, {1, 0, 0}), EngineDirection(axes, {0, 0, 1}),
                             survey_.piece_areas.size()));
    return std::move(svg_) + "</svg>\n";
  }

 private:
  double X(Vec3 point) const { return (point.x - bounds_.min_x) * scale_ + kMapMargin; }
  double Y(Vec3 point) const { return (point.z - bounds_.min_z) * scale_ + kMapMargin; }

  void Trace(std::span<const Vec3> points, std::string& data) const {
    char command = 'M';
    for (const Vec3 point : points) {
      absl::StrAppendFormat(&data, "%c%.2f %.2f", std::exchange(command, 'L'), X(point), Y(point));
    }
  }

  int BandOf(const Survey::Face& face) const {
    if (high_ == low_) return kHeightBands / 2;
    double sum = 0;
    for (const Vec3 corner : face.corners) sum += corner.y;
    const double height = sum / static_cast<double>(face.corners.size());
    const double band = (height - low_) / (high_ - low_) * kHeightBands;
    return std::clamp(static_cast<int>(band), 0, kHeightBands - 1);
  }

  void Open() {
    absl::StrAppendFormat(&svg_,
                          "<svg xmlns='http://www.w3.org/2000/svg' width='%1$.0f' height='%2$.0f' "
                          "viewBox='0 0 %1$.0f %2$.0f' font-family='sans-serif' font-size='13' "
                          "stroke-linejoin='round' stroke-linecap='round'>\n"
                          "<rect width='100%%' height='100%%' fill='white'/>\n",
                          width_, bottom_ + kLegendHeight);
    for (size_t i = 1; i < kPieceColours.size(); ++i) {
      absl::StrAppendFormat(&svg_,
                            "<pattern id='piece%d' width='6' height='6' "
                            "patternUnits='userSpaceOnUse' patternTransform='rotate(%d)'>"
                            "<rect width='1.2' height='6' fill='%s'/></pattern>\n",
                            i, i % 2 == 0 ? 45 : -45, kPieceColours[i]);
    }
  }

  // Lowest first, so that an upper floor covers what is under it.
  void DrawGround() {
    struct Layer {
      std::string faces;
      std::string walls;
    };
    // XML readers refuse an attribute of many megabytes.
    constexpr size_t kLongestData = 1 << 16;
    std::map<std::pair<int, size_t>, std::vector<Layer>> layers;
    for (const Survey::Face& face : survey_.polygons) {
      const size_t colour = face.piece == 0 ? 0 : 1 + (face.piece - 1) % (kPieceColours.size() - 1);
      std::vector<Layer>& parts = layers[{BandOf(face), colour}];
      if (parts.empty() || parts.back().faces.size() > kLongestData) parts.emplace_back();
      Trace(face.corners, parts.back().faces);
      parts.back().faces += 'Z';
      for (const Wall& wall : face.walls) Trace(std::array{wall.a, wall.b}, parts.back().walls);
    }
    const double pen = std::clamp(scale_ / 3, 0.2, 1.2);
    for (const auto& [key, parts] : layers) {
      const auto [band, colour] = key;
      for (const Layer& part : parts) {
        absl::StrAppendFormat(&svg_,
                              "<path class='ground' fill='%s' stroke='black' stroke-opacity='0.15' "
                              "stroke-width='%.2f' d='%s'/>\n",
                              HeightColour(band), pen / 2, part.faces);
        if (colour != 0) {
          absl::StrAppendFormat(&svg_, "<path class='apart' fill='url(#piece%d)' d='%s'/>\n",
                                colour, part.faces);
        }
        absl::StrAppendFormat(&svg_, "<path fill='none' stroke='%s' stroke-width='%.2f' d='%s'/>\n",
                              kPieceColours[colour], pen, part.walls);
      }
    }
  }

  // With a dot at its end.
  void DrawLine(const char* kind, std::span<const Vec3> points, const char* colour,
                const char* dashes) {
    if (points.empty()) return;
    std::string data;
    Trace(points, data);
    absl::StrAppendFormat(&svg_,
                          "<path class='%1$s' fill='none' stroke='%2$s' stroke-width='2' "
                          "stroke-dasharray='%3$s' d='%4$s'/>"
                          "<circle cx='%5$.2f' cy='%6$.2f' r='4' fill='%2$s'/>\n",
                          kind, colour, dashes, data, X(points.back()), Y(points.back()));
  }

  void DrawText(double x, double y, const std::string& text) {
    absl::StrAppendFormat(&svg_, "<text x='%.0f' y='%.0f'>%s</text>\n", x, y, text);
  }

  void DrawScaleBar() {
    constexpr double kLongest = 200;
    double metres = 1e6;
    // 1, 0.5, 0.2, 0.1 and so on.
    for (int step = 0; metres * scale_ > kLongest; ++step) metres *= step % 3 == 1 ? 0.4 : 0.5;
    absl::StrAppendFormat(&svg_, "<path fill='none' stroke='black' d='M%.0f %.0fv8h%.2fv-8'/>\n",
                          kMapMargin, bottom_ + 14, metres * scale_);
    DrawText(kMapMargin + metres * scale_ + 8, bottom_ + 23, absl::StrFormat("%g m", metres));
  }

  void DrawHeightKey() {
    constexpr double kLeft = 320;
    constexpr double kBandWidth = 5;
    if (high_ == low_) return DrawText(kLeft, bottom_ + 23, absl::StrFormat("height %g m", low_));
    for (int band = 0; band < kHeightBands; ++band) {
      absl::StrAppendFormat(&svg_, "<rect x='%.0f' y='%.0f' width='%.0f' height='12' fill='%s'/>\n",
                            kLeft + band * kBandWidth, bottom_ + 12, kBandWidth,
                            HeightColour(band));
    }
    DrawText(kLeft + kHeightBands * kBandWidth + 8, bottom_ + 23,
             absl::StrFormat("height %.1f to %.1f m", low_, high_));
  }

  const Survey& survey_;
  Rect bounds_;
  float low_ = kInfinity;
  float high_ = -kInfinity;
  double scale_ = 1;  // Pixels to the metre.
  double width_ = 0;
  double bottom_ = 0;  // Of the map, where the legend starts.
  std::string svg_;
};

}  // namespace

std::string DrawSvg(const Survey& survey, std::span<const Path> paths, const Axes& axes) {
  return SvgMap(survey).Draw(paths, axes);
}

}  // namespace wits::nav
