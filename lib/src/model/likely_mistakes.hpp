#pragma once

#include "model/weigh.hpp"

namespace massprop {

/// Says where a model that is sound may not mean what its author thinks: a density that no part
/// takes, percentages that miss 100, and a weighed group that changes a stated fill.
void note_likely_mistakes(const Model& model, std::size_t first, const std::vector<Weight>& weights,
                          Diagnostics& diagnostics);

}  // namespace massprop
