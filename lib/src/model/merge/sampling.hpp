#pragma once

#include "model/merge/merge_warnings.hpp"

// Merges by rays what would take too long by slices. The work grows with the parts' surfaces, and
// not with the number of pairs that overlap.
namespace massprop {

struct SampledMerge {
    /// What is left of each part that lost any space, in order.
    std::vector<MergePiece> pieces;
    std::vector<OrderEffect> order_effects;
    double relative_error = 0;
};

/// The cut-outs among the plan's parts must have no mass.
SampledMerge sample_merge(const MergePlan& plan, const Body& body, const Precedence& precedence,
                          const Spaces& spaces, Diagnostics& diagnostics);

}  // namespace massprop
