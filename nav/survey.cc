#include "nav/survey.h"

#include <algorithm>
#include <map>
#include <utility>

#include "nav/mesh/mesh.h"

namespace wits::nav {

Survey SurveyOf(const Navigator& ground, int mesh) {
  const Mesh& surveyed = ground.mesh(mesh);
  Survey survey;
  std::map<int, double> areas;
  surveyed.ForEachPolygon([&](PolygonRef ref) {
    survey.tiles += ref.index == 0 ? 1 : 0;
    Survey::Face& face = survey.polygons.emplace_back();
    face.piece = surveyed.Piece(ref, /*with_links=*/false);
    areas[face.piece] = surveyed.PieceArea(ref);
    for (const Edge& edge : surveyed.edges(ref)) {
      face.corners.push_back(edge.a);
      if (edge.wall()) face.walls.push_back({edge.a, edge.b});
    }
  });
  std::vector<std::pair<int, double>> pieces(areas.begin(), areas.end());
  std::ranges::stable_sort(pieces, std::greater(), &std::pair<int, double>::second);
  std::map<int, int> ranks;
  for (const auto& [piece, area] : pieces) {
    ranks[piece] = static_cast<int>(survey.piece_areas.size());
    survey.piece_areas.push_back(area);
  }
  for (Survey::Face& face : survey.polygons) face.piece = ranks[face.piece];
  for (const Hop& hop : surveyed.hops()) survey.links.push_back({hop.from.at, hop.to.at});
  return survey;
}

}  // namespace wits::nav
