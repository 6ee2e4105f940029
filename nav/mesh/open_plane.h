// The mesh of a world with no level: a square that holds every position there can be.
#pragma once

#include <memory>
#include <span>

#include "nav/mesh/layout.h"
#include "nav/mesh/mesh.h"

namespace wits::nav {

// Small tiles under each of `busy`, and tiles as large as need be between and around them.
Layout OpenPlaneLayout(std::span<const Rect> busy);

// A tile that is all ground.
std::shared_ptr<const Outlines> WholeTile(const Rect& bounds);

Mesh OpenPlaneMesh(const MeshSpec& spec, Layout layout, Parallel& parallel);

}  // namespace wits::nav
