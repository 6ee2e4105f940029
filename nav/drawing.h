// A picture of the ground from above.
#pragma once

#include <span>
#include <string>

#include "base/axes.h"
#include "nav/path.h"
#include "nav/survey.h"

namespace wits::nav {

// An SVG document. Colour is height, and ground that is not connected to the largest piece is
// hatched. `axes` only names the directions. The survey has at least one polygon.
std::string DrawSvg(const Survey& survey, std::span<const Path> paths, const Axes& axes);

}  // namespace wits::nav
