#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/math/bounds_tree.hpp"
#include "massprop/mesh/triangle.hpp"

namespace massprop {

/// Where a line along x meets a triangle.
struct Crossing {
    double x;    ///< From the point that the line runs through.
    int facing;  ///< 1 if the triangle faces along x, and else -1.
};

/// Of triangles that share an edge which the line meets, exactly one is crossed.
std::optional<Crossing> crossing_of(const Triangle& triangle, const Vec3& point);

/// A closed surface, indexed to tell what lies within it. It refers to its triangles.
class Enclosure {
public:
    explicit Enclosure(std::span<const Triangle> triangles);

    /// Whichever way the surface faces.
    [[nodiscard]] bool contains(const Vec3& point) const;

    [[nodiscard]] std::span<const Triangle> triangles() const { return triangles_; }
    [[nodiscard]] const BoundsTree& tree() const { return tree_; }

private:
    std::span<const Triangle> triangles_;
    BoundsTree tree_;
};

/// Where a line along an axis meets one of an Enclosure's triangles.
struct LineHit {
    double at;   ///< The coordinate along the line.
    int facing;  ///< 1 if the triangle faces along the axis, and else -1.
    std::size_t triangle;
};

/// In order along the axis.
std::vector<LineHit> hits_along(const Enclosure& surface, std::size_t axis, const Vec3& through);

/// One of a sequence of points that covers the box's low face across an axis evenly.
Vec3 line_start(const Bounds& bounds, std::size_t axis, std::size_t index);

/// A point well inside a triangle, off the lines of symmetry on which other edges often lie.
inline Vec3 generic_point_on(const Triangle& t) {
    return t.a + 0.31 * (t.b - t.a) + 0.37 * (t.c - t.a);
}

enum class Relation : std::uint8_t { apart, inside, crossing };

/// How the smaller of two outward-facing surfaces lies to the larger. Surfaces that meet no deeper
/// than a few hairlines only touch.
Relation relation_of(const Enclosure& smaller, const Enclosure& larger, double hairline);

}  // namespace massprop
