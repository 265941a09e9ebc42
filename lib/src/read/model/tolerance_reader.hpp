#pragma once

#include <memory>

#include "massprop/model/model.hpp"
#include "read/model/values.hpp"

namespace massprop {

/// Null for an absent node.
Rare<Tolerance> read_tolerance(const MaybeNode& node, const Reading& reading);

}  // namespace massprop
