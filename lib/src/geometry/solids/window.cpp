#include "geometry/solids/window.hpp"

// These tests rest on the separating axis theorem: two convex solids are apart exactly when their
// shadows on some line are. For two boxes, fifteen lines suffice: their six axes, and the nine
// cross products of those. The window that two boxes share is convex, and each of its corners lies
// on an edge of one of them, so clipping each box's edges to the other finds them all.

namespace massprop {
namespace {

constexpr double corner_rounding = 1e-14;  // As a share of the boxes' coordinates.

// What rounding may have moved a corner by.
double hair_of(const PlacedBox& a, const PlacedBox& b) {
    return corner_rounding * (max_abs(a.in_part.low) + max_abs(a.in_part.high) +
                              max_abs(b.in_part.low) + max_abs(b.in_part.high));
}

void add_ends_within(const Vec3& from, const Vec3& to, const Bounds& box, std::vector<Vec3>& ends) {
    const Vec3 way = to - from;
    double enter = 0;
    double leave = 1;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (std::max(from[axis], to[axis]) < box.low[axis] ||
            std::min(from[axis], to[axis]) > box.high[axis])
            return;
        if (way[axis] == 0) continue;
        const auto [first, second] = std::minmax(
            {(box.low[axis] - from[axis]) / way[axis], (box.high[axis] - from[axis]) / way[axis]});
        enter = std::max(enter, first);
        leave = std::min(leave, second);
    }
    if (enter <= leave) ends.insert(ends.end(), {from + enter * way, from + leave * way});
}

// The ends of what lies within `outer` of each edge of `inner`, in the frame of `outer`.
std::vector<Vec3> edges_within(const Bounds& outer, const Affine& outer_from_inner,
                               const Bounds& inner) {
    std::array<Vec3, 8> corners = corners_of(inner);
    for (Vec3& corner : corners) corner = outer_from_inner * corner;
    std::vector<Vec3> ends;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        for (const std::size_t bit : {1U, 2U, 4U}) {
            if ((i & bit) == 0) add_ends_within(corners.at(i), corners.at(i | bit), outer, ends);
        }
    }
    return ends;
}

Bounds bounds_in(const Affine& outer_from_inner, const std::vector<Vec3>& points) {
    Bounds bounds;
    for (const Vec3& point : points) bounds = merged(bounds, outer_from_inner * point);
    return bounds;
}

// Boxes that only touch are each widened by a hair, so what they share is a few hairs thick.
constexpr double flat_in_hairs = 8;

bool is_flat(const Bounds& bounds, double hair) {
    const Vec3 size = size_of(bounds);
    return std::min({size.x, size.y, size.z}) <= flat_in_hairs * hair;
}

}  // namespace

bool boxes_meet(const PlacedBox& a, const PlacedBox& b) {
    const Affine a_from_b = relative(a.model_from_part, b.model_from_part);
    const Vec3 between = a_from_b * center_of(b.in_part) - center_of(a.in_part);
    const Vec3 half_a = (0.5 - touching_share) * size_of(a.in_part);
    const Vec3 half_b = (0.5 - touching_share) * size_of(b.in_part);
    const Mat3 axes_of_b = transposed(a_from_b.linear);
    const auto separates = [&](const Vec3& axis) {
        return std::abs(dot(between, axis)) >
               dot(half_a, absolute(axis)) + dot(half_b, absolute(axes_of_b * axis));
    };
    for (std::size_t i = 0; i < 3; ++i) {
        if (separates(unit_vector(i)) || separates(axes_of_b[i])) return false;
    }
    for (std::size_t i = 0; i < 9; ++i) {
        if (separates(cross(unit_vector(i / 3), axes_of_b[i % 3]))) return false;
    }
    return true;
}

bool lie_apart(const PlacedRegion& a, const PlacedRegion& b) {
    const Affine a_from_b = relative(a.model_from_part, b.model_from_part);
    const Vec3 between = a_from_b * center_of(b.region->bounds) - center_of(a.region->bounds);
    const Vec3 axis_a = normalized(column(a.region->part_from_form, 2));
    const Vec3 axis_b = normalized(a_from_b.linear * column(b.region->part_from_form, 2));
    const Vec3 across = cross(axis_a, axis_b);
    const auto separates = [&](const Vec3& way) {
        const double gap = dot(a_from_b.offset, way) - reach_along(*a.region, way) -
                           reach_along(*b.region, -(transposed(a_from_b.linear) * way));
        return way != Vec3{} &&
               gap >= -norm(way) * std::max(a.region->thickness, b.region->thickness);
    };
    // These find the plane between any two balls, and between rods that lie side by side or cross.
    return separates(between) || separates(between - dot(between, axis_a) * axis_a) ||
           separates(between - dot(between, axis_b) * axis_b) ||
           separates(dot(between, across) * across);
}

bool lies_within(const PlacedRegion& inner, const PlacedBox& outer) {
    const Affine outer_from_inner = relative(outer.model_from_part, inner.model_from_part);
    const Bounds room = widened(outer.in_part, touching_share * max_abs(size_of(outer.in_part)));
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3& way = outer_from_inner.linear[i];
        const double origin = outer_from_inner.offset[i];
        if (origin + reach_along(*inner.region, way) > room.high[i] ||
            origin - reach_along(*inner.region, -way) < room.low[i])
            return false;
    }
    return true;
}

double leverage_on(const MassProperties& body, const PlacedBox& box) {
    double reach = 0;
    for (const Vec3& corner : corners_of(box.in_part))
        reach = std::max(reach, norm(box.model_from_part * to_point(corner) - body.center_of_mass));
    return std::max(1 / body.mass, reach * reach / max_abs(inertia_about_com(body)));
}

Window window_on(const PlacedBox& box) {
    const std::array<Vec3, 8> corners = corners_of(box.in_part);
    return {box.model_from_part, {corners.begin(), corners.end()}};
}

std::optional<Window> window_on(const PlacedBox& a, const PlacedBox& b) {
    const double hair = hair_of(a, b);
    const Affine a_from_b = relative(a.model_from_part, b.model_from_part);
    const Affine b_from_a = relative(b.model_from_part, a.model_from_part);
    std::vector<Vec3> corners = edges_within(widened(a.in_part, hair), a_from_b, b.in_part);
    for (const Vec3& in_b : edges_within(widened(b.in_part, hair), b_from_a, a.in_part))
        corners.push_back(a_from_b * in_b);
    if (corners.empty() || is_flat(bounds_of(corners), hair) ||
        is_flat(bounds_in(b_from_a, corners), hair))
        return std::nullopt;
    return Window{a.model_from_part, std::move(corners)};
}

bool reaches(const Window& window, const PlacedBox& box) {
    return overlap(box.in_part, bounds_in(relative(box.model_from_part, window.model_from_frame),
                                          window.corners));
}

}  // namespace massprop
