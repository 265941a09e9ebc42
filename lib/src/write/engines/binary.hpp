#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "massprop/mesh/triangle.hpp"

namespace massprop {

// These are little-endian.
void append_word(std::string& bytes, std::uint32_t word);
void append_floats(std::string& bytes, const Vec3& v);

/// A binary STL file.
std::string stl_of(const std::vector<Triangle>& triangles, std::string title = "massprop");

}  // namespace massprop
