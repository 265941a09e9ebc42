#pragma once

#include "geometry/mesh/surplus.hpp"
#include "massprop/mesh/mesh_data.hpp"

namespace massprop {

/// What becomes of the space that a mesh's shells share.
enum class Shells : std::uint8_t { counted_once, added };

/// Takes a mesh whose `solid` is a plain sum, and says by how much that is out. `surfaces` are its
/// triangles, if some are rougher than others. Null stays null.
MeshRef settle_overlap(MeshRef summed, Shells shells, Diagnostics& diagnostics,
                       std::span<const RoughSurface> surfaces = {});

/// The same, for a mesh that has been counted already.
MeshRef settle_overlap(MeshData summed, const CountedOnce& once, Shells shells,
                       Diagnostics& diagnostics);

}  // namespace massprop
