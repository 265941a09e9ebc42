#pragma once

#include <span>

#include "massprop/diag/diagnostics.hpp"
#include "model/draft.hpp"
#include "model/joints/directory.hpp"

namespace massprop {

/// Where a copy of a part is in its group, or in what it is `on`, before its joint moves it.
Pose parent_from_copy(const Part& part, std::size_t copy);

/// Places every part again, now on what carries it and as its joint has moved, and divides the
/// parts into bodies. `in_file_order` has them all. Returns what carries each of those, which means
/// nothing after an error.
std::vector<std::optional<std::size_t>> articulate(DraftBody& body,
                                                   std::span<const Placed> in_file_order,
                                                   Diagnostics& diagnostics);

}  // namespace massprop
