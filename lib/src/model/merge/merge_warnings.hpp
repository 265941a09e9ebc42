#pragma once

#include "model/merge/pieces.hpp"
#include "model/merge/plan.hpp"

// What merging has to tell the author.
namespace massprop {

/// The mass that the body would gain if the earlier of two solids had the space that they share.
struct OrderEffect {
    PartIndex earlier;
    PartIndex later;
    double mass;
};

/// Whether nothing but the order of the list says which has that space, and it bears on the mass.
bool is_order_in_doubt(PartIndex earlier, PartIndex later, const Body& body,
                       const Precedence& precedence);

/// Gives both masses, if the other order would change the body's by over 1%.
void warn_of_order(std::span<const OrderEffect> effects, const Body& body,
                   Diagnostics& diagnostics);

void warn_of_light_cut_outs(const MergePlan& plan, const Body& body, Diagnostics& diagnostics);

/// `pieces` have been measured.
void warn_of_idle_tools(const MergePlan& plan, std::span<const MergePiece> pieces, const Body& body,
                        const MergeLayout& layout, Diagnostics& diagnostics);

}  // namespace massprop
