#pragma once

#include "massprop/load/part_reader.hpp"

namespace massprop {

/// Reads the root of a model file, setting the units, axes and materials of `reading` as it goes.
/// A model with errors has stand-ins, as for `read_parts`.
Model read_model(const Node& root, PartReading& reading, std::size_t depth);

}  // namespace massprop
