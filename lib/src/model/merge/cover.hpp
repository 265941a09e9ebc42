#pragma once

#include "geometry/mesh/ray_grid.hpp"

namespace massprop {

/// For each ray of a grid, the longest stretch that the solids so far fill without a gap. As a
/// depth buffer does, it tells which later solids are buried, and so needn't be followed any
/// further.
class Cover {
public:
    /// For the rays within this box, in the grid's frame.
    explicit Cover(const Bounds& in_grid);

    /// Whether there are few enough of those.
    static bool can_hold(const Bounds& in_grid);

    /// Takes the hits of one solid. False if all of them lie within what is filled already.
    bool add(std::vector<RayHit>& hits);

private:
    struct Stretch {
        double from = 0;
        double to = 0;
    };

    Stretch& on_ray_of(const RayHit& hit);

    std::int32_t first_row_;
    std::int32_t first_column_;
    std::size_t columns_;
    std::vector<Stretch> filled_;
};

}  // namespace massprop
