#pragma once

#include "massprop/load/load.hpp"
#include "massprop/massprop.h"

namespace massprop::c {

/// It refers to the caller's arrays. None if their types aren't of coordinates and of indices.
std::optional<TriangleSource> triangles_in_rows(const massprop_rows& vertices,
                                                const massprop_rows& faces);

}  // namespace massprop::c
