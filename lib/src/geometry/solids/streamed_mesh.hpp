#pragma once

#include "geometry/mesh/scan.hpp"
#include "geometry/solids/solid_mesh.hpp"

namespace massprop {

/// Whether the rays of a large, closed scan met no shell that overlaps or is inside out. Then its
/// plain sum is right, without the checks that need all its triangles at once.
bool has_sound_shells(const MeshScan& scan);

/// The solid of a large, closed scan. `soup` has its triangles, if it kept them.
MeshRef streamed_mesh(const MeshScan& scan, const TriangleSoup& soup, Shells shells,
                      Diagnostics& diagnostics);

}  // namespace massprop
