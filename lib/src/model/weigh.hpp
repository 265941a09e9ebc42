#pragma once

#include <vector>

#include "massprop/diag/diagnostics.hpp"
#include "massprop/mass/mass_properties.hpp"
#include "massprop/model/model.hpp"

namespace massprop {

/// What one copy of a Part weighs. These form a tree of the same form as the model's.
struct Weight {
    /// As stated, before any weighed group around it scales it. For a group, only the mass is set.
    MassProperties in_part{};
    double volume = 0;
    double density = 0;  ///< Of a solid or a sheet.
    /// What a group multiplies its contents by: negative for a cut-out.
    double contents_scale = 1;
    /// For a tank, the fraction that is full. Its centre and moments wait for each copy's pose.
    double fill = 1;
    Role role = Role::both;
    bool is_by_density = false;
    bool uses_density = false;  ///< Also where a weighed group then scales it.
    std::vector<Weight> contents{};
    bool is_merged = false;  ///< It has a volume, and is a cutter or in a list under `merge`.
    bool is_cutter = false;  ///< It only removes space, or is in a group that does.
};

inline bool is_weighed(const Part& part) {
    return part.mass || part.share;
}

/// Copies in one place, as a table's count makes them, are a number of like things, and add.
inline bool is_stacked(const Part& part) {
    const Vec3* offset = copies_of(part) > 1 ? std::get_if<Vec3>(&part.repeat->step) : nullptr;
    return offset != nullptr && *offset == Vec3{};
}

/// The rule for a group's contents. Within `merge` there is nothing left for `auto` to choose.
inline Overlap overlap_within(const Part& group, Overlap around) {
    const Overlap own = group.overlap.value_or(around);
    return own == Overlap::automatic && around == Overlap::merge ? around : own;
}

inline Overlap overlap_for_solid(const Part& solid, Overlap around) {
    return around == Overlap::automatic && (solid.overlap == Overlap::add || is_stacked(solid))
               ? Overlap::add
               : around;
}

/// For some of the parts at the model's root, settles every mass from its own and its groups'
/// statements, and reports all that is wrong with the parts. The result means nothing if there were
/// errors.
std::vector<Weight> weights_of(const Model& model, std::span<const Part> at_root,
                               Diagnostics& diagnostics);

}  // namespace massprop
