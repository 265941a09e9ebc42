#pragma once

#include <span>
#include <vector>

#include "massprop/mesh/triangle.hpp"

namespace massprop {

/// The surface of what `solid` has outside `tool`, or else inside it. Both must be closed. It is
/// for the eye: new corners may lie on the edges of their neighbours.
std::vector<Triangle> cut_surface(std::span<const Triangle> solid, std::span<const Triangle> tool,
                                  bool keeps_inside);

}  // namespace massprop
