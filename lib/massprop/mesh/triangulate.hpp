#pragma once

#include <span>
#include <vector>

#include "massprop/mesh/triangle.hpp"

namespace massprop {

/// Appends the n - 2 triangles of a polygon: a fan from its first corner where that stays inside
/// it, and else its ears, one by one.
void triangulate(std::span<const Vec3> polygon, std::vector<Triangle>& triangles);

}  // namespace massprop
