#pragma once

#include <optional>

#include "analysis/tolerance_range.hpp"

namespace massprop {

/// A pair of values, and how far inside an envelope it is.
struct EnvelopePoint {
    Vec2 value;
    /// To the nearest edge, with each axis scaled to the envelope's extent. Negative outside.
    double margin;
    bool is_bound = false;
};

/// Of all that the tolerances allow, the point with the least margin.
EnvelopePoint worst_point(const Envelope& envelope, std::optional<Stacking> stacking,
                          const Body& body, std::span<const ToleranceRange> ranges);

}  // namespace massprop
