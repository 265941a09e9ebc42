#pragma once

#include "model/merge/precedence.hpp"

namespace massprop {

/// Under `auto`, a solid that lies wholly inside another keeps its space. This finds those among
/// `parts`, and ranks each just above the last one that holds it. In a crowd it passes over those
/// that have their holder's density, for which the order changes no total.
std::vector<PartIndex> rank_inserts(std::span<const PartIndex> parts, bool is_crowd,
                                    const Body& body, Precedence& precedence, const Spaces& spaces);

}  // namespace massprop
