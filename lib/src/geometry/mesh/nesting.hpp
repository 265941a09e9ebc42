#pragma once

#include <vector>

#include "geometry/mesh/integrals.hpp"

namespace massprop {

/// A solid made of closed surfaces, and what was found in putting them together.
struct Nesting {
    std::vector<Triangle> triangles;  ///< Facing away from the matter.
    MassProperties solid;
    std::size_t shells = 0;
    std::vector<Vec3> turned;  ///< The centre of each shell that was inside out.
    bool overlaps_itself = false;
};

/// An inward-facing shell is a cavity if it lies within matter, and else inside out; then so is all
/// that it holds. Without `trust_winding`, shells alternate between solid and cavity by depth.
Nesting nest_shells(std::vector<std::vector<Triangle>> shells, double hairline, bool trust_winding);

}  // namespace massprop
