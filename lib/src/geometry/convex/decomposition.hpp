#pragma once

#include <span>
#include <vector>

#include "massprop/mesh/triangle.hpp"

namespace massprop {

/// The corners of at most `most_hulls` convex solids that cover a mesh: its separate shells, cut by
/// planes where that leaves out most air. Closed cavities are filled. If `thickness` isn't zero
/// the mesh is a surface, and gets that much.
std::vector<std::vector<Vec3>> convex_decomposition(std::span<const Triangle> triangles,
                                                    double thickness, std::size_t most_hulls);

}  // namespace massprop
