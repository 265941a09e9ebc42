#pragma once

#include "massprop/mesh/indexed_mesh.hpp"

namespace massprop {

/// Counts of faces that have the same corners as another.
struct Duplicates {
    std::size_t dropped = 0;  ///< Further copies of a surface, facing either way.
    std::size_t kept = 0;     ///< Copies that overlapping shells each need, to be closed.
    std::size_t opposed = 0;  ///< Back to back, as between touching bodies. They enclose nothing.
    bool had_two_sided_shells = false;  ///< Their winding says nothing about which side is solid.
};

Duplicates drop_duplicates(IndexedMesh& mesh);

}  // namespace massprop
