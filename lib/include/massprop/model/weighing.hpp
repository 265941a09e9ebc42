#pragma once

#include <array>
#include <optional>

#include "massprop/model/model.hpp"

namespace massprop {

// What a weighing shows, by statics alone.

/// Its uncertainty is the root of the sum of the squares of what each tolerance could change.
struct Estimate {
    double value;
    double uncertainty = 0;
};

/// What can't be known is absent.
struct Measurement {
    Estimate mass;
    std::array<std::optional<Estimate>, 3> center_of_mass{};
    std::array<std::optional<Estimate>, 3>
        moments{};  ///< About the centre, along the model's axes.
    /// With a scale at each of four corners: the percentage on the front right and the rear left.
    std::optional<Estimate> cross_percent{};
};

/// Its readings must add up to more than zero.
Measurement measurement_of(const Weighing& weighing, const Axes& axes);

/// None if the weighing doesn't give this figure.
std::optional<Estimate> estimate_of(const Metric& metric, const Measurement& measured);

}  // namespace massprop
