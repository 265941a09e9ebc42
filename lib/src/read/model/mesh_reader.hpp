#pragma once

#include "read/model/fields.hpp"
#include "read/model/part_reading.hpp"

namespace massprop {

/// For a mesh with no unit. Few bodies are 10 m long, and few parts under 10 mm.
inline constexpr double least_doubtful_mesh_size = 10;

/// Fills in a part whose solid is a blank mesh or hull from its `file`. With `assign` it becomes a
/// group, with a part for each match. False after an error.
bool read_mesh_part(const Fields& fields, const PartReading& reading, Part& part);

}  // namespace massprop
