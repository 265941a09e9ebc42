#include "massprop/model/weighing.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

#include "massprop/math/bounds.hpp"
#include "massprop/model/body.hpp"

namespace massprop {
namespace {

struct Reckoning {
    double mass = 0;
    Vec3 center{};
    Vec3 moments{};
    double cross_percent = 0;
};

// The sign of the product of its two coordinates in plan, from the scales' middle.
double diagonal_of(const ScaleReading& reading, const Weighing& weighing, const Axes& axes) {
    Vec3 arm;
    for (const ScaleReading& other : weighing.readings) arm += reading.position - other.position;
    return dot(arm, axes.forward) * dot(arm, left_of(axes));
}

// The weight's line passes through the mean of the supports, tilted as they are.
double height_from(const Tilt& tilt, double mass, const Vec3& center_in_plan, const Vec3& up) {
    const auto across_floor = [&](const Point& support) {
        return dot(to_vector(support), tilt.toward_raised) * std::cos(tilt.angle) -
               (dot(to_vector(support), up) + tilt.radius) * std::sin(tilt.angle);
    };
    double weighed = 0;
    double moment = 0;
    for (const ScaleReading& reading : tilt.readings) {
        weighed += reading.mass;
        moment += reading.mass * across_floor(reading.position);
    }
    const double mean = tilt.unweighed
                            ? (moment + (mass - weighed) * across_floor(*tilt.unweighed)) / mass
                            : moment / weighed;
    return (dot(center_in_plan, tilt.toward_raised) * std::cos(tilt.angle) - mean) /
           std::sin(tilt.angle);
}

Reckoning reckoned(const Weighing& weighing, const Axes& axes) {
    Reckoning all;
    for (const ScaleReading& reading : weighing.readings) all.mass += reading.mass;
    for (const ScaleReading& reading : weighing.readings) {
        const Vec3 position = to_vector(reading.position);
        all.center += reading.mass / all.mass * (position - dot(position, axes.up) * axes.up);
        if (diagonal_of(reading, weighing, axes) < 0)
            all.cross_percent += 100 * reading.mass / all.mass;
    }
    if (weighing.tilt)
        all.center += height_from(*weighing.tilt, all.mass, all.center, axes.up) * axes.up;
    for (const Swing& swing : weighing.swings) {
        const double about_pivot = all.mass * standard_gravity * swing.lever *
                                   std::pow(swing.period / (2 * std::numbers::pi), 2);
        all.moments[index_of(swing.axis)] =
            about_pivot - (swing.is_bifilar ? 0 : all.mass * swing.lever * swing.lever);
    }
    return all;
}

// Each differs from the plain one by what one tolerance does, to first order.
std::vector<Reckoning> nudged_reckonings(Weighing weighing, const Axes& axes, double share) {
    std::vector<Reckoning> all;
    const auto nudge = [&](double& value, double tolerance) {
        const double plain = std::exchange(value, value + share * tolerance);
        all.push_back(reckoned(weighing, axes));
        value = plain;
    };
    for (ScaleReading& reading : weighing.readings) nudge(reading.mass, reading.tolerance);
    for (Swing& swing : weighing.swings) nudge(swing.period, swing.period_tolerance);
    if (!weighing.tilt) return all;
    for (ScaleReading& reading : weighing.tilt->readings) nudge(reading.mass, reading.tolerance);
    return all;
}

// Scales that are all in line across a direction say nothing of it.
bool spreads_along(const Weighing& weighing, std::size_t axis) {
    Bounds bounds;
    for (const ScaleReading& reading : weighing.readings)
        bounds = merged(bounds, to_vector(reading.position));
    return size_of(bounds)[axis] > 1e-9 * max_abs(size_of(bounds));
}

bool has_four_corners(const Weighing& weighing, const Axes& axes) {
    const auto count = [&](double sign) {
        return std::count_if(weighing.readings.begin(), weighing.readings.end(),
                             [&](const ScaleReading& reading) {
                                 return sign * diagonal_of(reading, weighing, axes) > 0;
                             });
    };
    return weighing.readings.size() == 4 && count(1) == 2 && count(-1) == 2;
}

}  // namespace

Measurement measurement_of(const Weighing& weighing, const Axes& axes) {
    constexpr double share = 1e-4;
    const Reckoning plain = reckoned(weighing, axes);
    const std::vector<Reckoning> nudged = nudged_reckonings(weighing, axes, share);
    const auto estimate = [&](auto figure) {
        double squares = 0;
        for (const Reckoning& other : nudged)
            squares += std::pow((figure(other) - figure(plain)) / share, 2);
        return Estimate{figure(plain), std::sqrt(squares)};
    };

    Measurement measured{estimate([](const Reckoning& one) { return one.mass; })};
    for (std::size_t i = 0; i < 3; ++i) {
        if (axes.up[i] != 0 ? weighing.tilt.has_value() : spreads_along(weighing, i))
            measured.center_of_mass.at(i) =
                estimate([i](const Reckoning& one) { return one.center[i]; });
    }
    for (const Swing& swing : weighing.swings)
        measured.moments.at(index_of(swing.axis)) =
            estimate([&](const Reckoning& one) { return one.moments[index_of(swing.axis)]; });
    if (has_four_corners(weighing, axes))
        measured.cross_percent = estimate([](const Reckoning& one) { return one.cross_percent; });
    return measured;
}

std::optional<Estimate> estimate_of(const Metric& metric, const Measurement& measured) {
    if (metric.kind == MetricKind::mass) return measured.mass;
    if (metric.kind == MetricKind::com) return measured.center_of_mass.at(metric.index);
    if (metric.kind == MetricKind::inertia && metric.index < 3)
        return measured.moments.at(metric.index);
    return std::nullopt;
}

}  // namespace massprop
