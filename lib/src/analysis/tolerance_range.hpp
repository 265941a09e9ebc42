#pragma once

#include <functional>
#include <span>
#include <vector>

#include "analysis/ratio.hpp"
#include "model/recipe.hpp"

namespace massprop {

/// The tolerance of one copy of a part or group, in the model's frame.
struct ToleranceRange {
    Instance instance;
    Point center;
    Sym3 spread;  ///< Its own second moment, for each unit of mass that it gains or loses.
    double mass;  ///< Nominal, of all that moves with it.
    double mass_tolerance;
    double inner_mass_tolerance;  ///< Summed over all below it.
    Mat3 shifts;                  ///< Each row is a move that it may make, either way.
    Mat3 model_from_parent;
    std::vector<ToleranceRange> inner{};
};

/// Empty if every part is exact. `skipped` leaves out what varies.
std::vector<ToleranceRange> tolerance_ranges_of(const Body& body, const Varying* skipped = nullptr);

/// The load, within all the tolerances, at which `direction` is greatest.
Load furthest_load(const Body& body, std::span<const ToleranceRange> ranges,
                   const Linear& direction);

/// What one tolerance does to a body when it is used in full, to first order.
struct Effect {
    Load load;
    Sym3 inertia;
};

void for_each_effect(const Body& body, std::span<const ToleranceRange> ranges,
                     const std::function<void(const ToleranceRange&, const Effect&)>& visit);

/// No entry of the tensor can change by more than this, if the total mass stays above `least_mass`.
Sym3 inertia_reach(const Body& body, std::span<const ToleranceRange> ranges, double least_mass);

}  // namespace massprop
