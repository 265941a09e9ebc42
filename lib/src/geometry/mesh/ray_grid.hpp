#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "core/math/affine.hpp"
#include "massprop/mass/mass_properties.hpp"
#include "massprop/mesh/triangle.hpp"

// Samples solids along a grid of parallel rays. In a grid's frame a ray runs along z through each
// point whose x and y are whole numbers, and stands for a rod of unit section. Surfaces are
// rasterised as a renderer would, so there is no search tree, empty space costs nothing, and
// triangles may come in any order. Along a ray all is exact; the error is that of the spacing.
namespace massprop {

/// Where a ray passes through a surface.
struct RayHit {
    std::int32_t row;
    std::int32_t column;
    double depth;
    float blur;           ///< How far along the ray the true surface may be.
    std::int32_t step;    ///< 1 where the ray goes in, and -1 where it comes out.
    std::uint32_t owner;  ///< The caller's number for the solid.
};

/// No row or column lies further out than this.
inline constexpr double grid_reach = 1 << 30;
inline constexpr Bounds whole_grid{{-grid_reach, -grid_reach, 0}, {grid_reach, grid_reach, 0}};

/// How many independent grids an estimate is made from. Their scatter gives its error.
inline constexpr std::size_t grids_per_estimate = 8;

/// One of a fixed sequence of grids, each with its own oblique direction and offset.
Affine oblique_grid(std::size_t index, double spacing);

/// The least whole number that isn't below `x`, which is within `grid_reach`.
inline std::int32_t grid_line_from(double x) {
    const auto whole = static_cast<std::int32_t>(x);
    return whole < x ? whole + 1 : whole;
}

/// Triangles that stand for a surface to within `thickness`.
struct RoughSurface {
    std::span<const Triangle> triangles;
    double thickness = 0;
};

/// Adds the hits of the rays within `window`. A ray that meets an edge hits exactly one of the two
/// triangles there. Returns how many rows it scanned.
std::size_t add_hits(const RoughSurface& surface, const Affine& grid_from_surface,
                     const Bounds& window, std::uint32_t owner, std::vector<RayHit>& hits);

void sort_along_rays(std::vector<RayHit>& hits);

/// Sorts them, and calls `visit` with those of each ray, in order of depth.
template <class Visit>
void for_each_ray(std::vector<RayHit>& hits, const Visit& visit) {
    const auto same_ray = [](const RayHit& a, const RayHit& b) {
        return a.row == b.row && a.column == b.column;
    };
    sort_along_rays(hits);
    for (auto first = hits.begin(); first != hits.end();) {
        const auto end = std::find_if_not(first, hits.end(),
                                          [&](const RayHit& hit) { return same_ray(hit, *first); });
        visit(std::span<const RayHit>(first, end));
        first = end;
    }
}

/// Whether two surfaces are so close there that they may only touch.
inline bool is_sliver(const RayHit& from, const RayHit& to) {
    return to.depth - from.depth <= static_cast<double>(std::max(from.blur, to.blur));
}

/// The integrals of 1, p and p pᵀ about a fixed point. Unlike `MassProperties`, they simply add.
struct RawMoments {
    double mass = 0;
    Vec3 first{};
    Sym3 second{};
};

constexpr RawMoments operator+(const RawMoments& a, const RawMoments& b) {
    return {a.mass + b.mass, a.first + b.first, a.second + b.second};
}
constexpr RawMoments operator*(double k, const RawMoments& a) {
    return {k * a.mass, k * a.first, k * a.second};
}
constexpr RawMoments operator-(const RawMoments& a, const RawMoments& b) {
    return a + -1 * b;
}

RawMoments moments_about(const MassProperties& body, const Point& point);
MassProperties from_moments_about(const RawMoments& moments, const Point& point);

/// Of the rod between two hits of one ray, about the origin of the frame. Its mass is its length
/// in the grid, so multiply by the volume of the grid's unit cube.
inline RawMoments rod_between(const RayHit& from, const RayHit& to, const Affine& frame_from_grid) {
    const double length = to.depth - from.depth;
    const Vec3 middle =
        frame_from_grid * Vec3{static_cast<double>(from.column), static_cast<double>(from.row),
                               (from.depth + to.depth) / 2};
    const Vec3 along = length * column(frame_from_grid.linear, 2);
    return {length, length * middle, length * (outer(middle) + 1.0 / 12 * outer(along))};
}

/// The larger of the difference in mass, as a share of `b`'s, and that in any entry of the tensor,
/// as a share of `b`'s largest.
double relative_difference(const MassProperties& a, const MassProperties& b);

/// A bound, in those terms, on the error of the mean of one estimate from each grid.
double sampling_error(std::span<const RawMoments, grids_per_estimate> estimates);

}  // namespace massprop
