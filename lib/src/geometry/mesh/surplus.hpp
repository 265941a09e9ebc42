#pragma once

#include <optional>

#include "geometry/mesh/ray_grid.hpp"

// A mesh's plain sum weighs each point by the number of times that the surface winds round it. In
// a sound mesh that is 0 or 1. It is more where shells overlap, and negative where one is inside
// out or folds through itself.
namespace massprop {

/// What the plain sum miscounts, as shares of the space that has a positive winding number.
struct Surplus {
    double repeated = 0;
    double inverted = 0;
};

inline bool is_sound(const Surplus& surplus) {
    constexpr double rounding = 1e-9;
    return surplus.repeated + surplus.inverted < rounding;
}

/// From a few thousand rays: good to two digits, and it may miss what is under a thousandth.
Surplus surplus_of(std::span<const RoughSurface> surfaces);
Surplus surplus_of(std::span<const Triangle> triangles);

/// The solid with each point counted once.
struct CountedOnce {
    MassProperties solid;
    double relative_error;
};

/// Samples only what `plain_sum` miscounts, so the error shrinks with the overlap.
CountedOnce count_once_by_rays(std::span<const RoughSurface> surfaces,
                               const MassProperties& plain_sum);

/// The hits of one grid of rays on a mesh that is streamed, in constant memory. The mesh's size
/// isn't known beforehand, so the grid starts fine and drops every other row and column whenever it
/// has too many hits. The result doesn't depend on the order in which samples are joined.
class RaySample {
public:
    RaySample(const Vec3& reference, std::size_t most_hits)
        : reference_(reference), most_hits_(most_hits) {}

    void add(std::span<const Triangle> triangles, const Bounds& bounds);

    /// The other must have the same reference point.
    void add_all(RaySample other);

    /// `sign` is -1 for a mesh that is inside out as a whole.
    [[nodiscard]] Surplus surplus(int sign) const;

    /// Takes all that the surface winds round as matter, whichever way it faces.
    [[nodiscard]] CountedOnce count_once(const MassProperties& plain_sum) const;

private:
    [[nodiscard]] Affine grid() const;
    void coarsen();

    Vec3 reference_;
    std::size_t most_hits_;
    std::optional<int> exponent_;  // The spacing is two to this power.
    std::size_t triangles_ = 0;
    std::size_t rows_ = 0;
    std::vector<RayHit> hits_;
};

}  // namespace massprop
