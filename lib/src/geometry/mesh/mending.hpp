#pragma once

#include "geometry/mesh/findings.hpp"

namespace massprop {

/// The solid that triangles stand for, whatever their defects. None after an error. `release` may
/// be called, once they are no longer needed.
std::optional<Nesting> mended_solid(std::span<const Triangle> triangles, Holes holes,
                                    const MeshFindings& findings,
                                    const std::function<void()>& release);

/// As `solid_mesh`, but with the plain sum of its shells. `release` is for a soup that is too large
/// to be held twice.
MeshRef summed_mesh(const TriangleSoup& soup, Holes holes, Diagnostics& diagnostics,
                    const std::function<void()>& release = {});

}  // namespace massprop
