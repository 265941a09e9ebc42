#include "massprop/model/stance.hpp"

#include <set>

#include <fmt/format.h>

#include "core/diag/suggestion.hpp"
#include "massprop/diag/text.hpp"

namespace massprop {
namespace {

std::vector<Point> find_wheels(const Vehicle& vehicle, std::span<const NamedPoint> points,
                               Diagnostics& diagnostics) {
    std::vector<Point> found;
    std::set<std::string_view> seen;
    for (const Reference& wheel : vehicle.wheels) {
        const NamedPoint* point = find_named(points, wheel.name);
        if (point == nullptr) {
            diagnostics.report(
                Code::unknown_name, wheel.origin, "unknown point " + cited(wheel.name),
                points.empty() ? "add it under \"points\", where it touches the ground"
                               : suggestion_among(wheel.name, points, diagnostics));
        } else if (!seen.insert(wheel.name).second) {
            diagnostics.report(Code::duplicate_key, wheel.origin,
                               "the wheel " + cited(wheel.name) + " is listed twice",
                               "give each wheel a point of its own");
        } else {
            found.push_back(point->position);
        }
    }
    return found;
}

// A rigid body on equal springs tilts as a plane, so the loads are linear in the wheels' positions;
// the balance of moments then fixes them. Empty if the wheels are in one line.
std::vector<Vec2> load_slopes_of(const std::vector<Vec2>& wheels) {
    Sym3 s;
    for (const Vec2& wheel : wheels) s += outer({wheel.x, wheel.y, 0});
    const double determinant = s.xx * s.yy - s.xy * s.xy;
    std::vector<Vec2> slopes;
    if (!(determinant > 1e-12 * trace(s) * trace(s))) return slopes;
    for (const Vec2& w : wheels)
        slopes.push_back(1 / determinant * Vec2{s.yy * w.x - s.xy * w.y, s.xx * w.y - s.xy * w.x});
    return slopes;
}

}  // namespace

int side_of(double coordinate, const Stance& stance) {
    return std::abs(coordinate) <= 1e-9 * stance.span ? 0 : coordinate > 0 ? 1 : -1;
}

double mean_track(const Stance& stance) {
    double track = 0;
    for (const int side : {-1, 1}) {
        double sum = 0;
        double count = 0;
        for (const Vec2& wheel : stance.wheels) {
            if (side_of(wheel.y, stance) != side) continue;
            sum += std::abs(wheel.y);
            ++count;
        }
        track += sum / count;
    }
    return track;
}

std::optional<Stance> stance_of(const Model& model, std::span<const NamedPoint> points,
                                Diagnostics& diagnostics) {
    const Vehicle& vehicle = model.vehicle;
    if (vehicle.mac && !(vehicle.mac->length > 0)) {
        diagnostics.report(Code::vehicle_invalid, field_of(vehicle.origin, "mac"),
                           "the chord's length must be more than zero",
                           "it runs aft from the leading edge, whichever way the model faces");
    }
    const std::vector<Point> contacts = find_wheels(vehicle, points, diagnostics);
    if (contacts.empty() || contacts.size() < vehicle.wheels.size()) return std::nullopt;

    Vec3 sum;
    for (const Point& contact : contacts) sum += contact - contacts[0];
    Stance stance{.middle = contacts[0] + sum / static_cast<double>(contacts.size())};
    double unevenness = 0;
    for (const Point& contact : contacts) {
        const Vec3 arm = contact - stance.middle;
        stance.wheels.push_back({dot(arm, model.axes.forward), dot(arm, left_of(model.axes))});
        stance.span = std::max(stance.span, norm(arm));
        unevenness = std::max(unevenness, std::abs(dot(arm, model.axes.up)));
    }
    stance.load_slopes = load_slopes_of(stance.wheels);
    stance.outline = convex_hull(stance.wheels);

    const Origin origin = field_of(vehicle.origin, "wheels");
    if (stance.load_slopes.empty()) {
        diagnostics.report(
            Code::vehicle_invalid, origin,
            contacts.size() < 3 ? "a vehicle needs three wheels or more to stand"
                                : "seen from above, the wheels are in one line",
            "check the points and 'axes'; for two wheels, give one tyre's two edges");
        return std::nullopt;
    }
    if (unevenness > 0.01 * stance.span) {
        diagnostics.report(
            Code::wheels_uneven, origin,
            fmt::format("a wheel is {} from the wheels' mean height, which is taken as the ground",
                        describe(unevenness, dimension::length, model.units)),
            "give the points that touch the ground, with the model as it stands on it");
    }
    return stance;
}

}  // namespace massprop
