#pragma once

#include "geometry/mesh/ray_grid.hpp"
#include "geometry/solids/window.hpp"

// Regions that overlap divide space into cells, each of which lies in the same regions throughout.
// Rays find which cells there are in a small share of the time that slices take to measure one.
namespace massprop {

/// Adds the hits of the rays within `window`.
void add_hits(const Region& region, const Affine& grid_from_part, const Bounds& window,
              std::uint32_t owner, std::vector<RayHit>& hits);

/// Follows one ray at a time through regions that are numbered by their hits' `owner`.
class RayWalk {
public:
    explicit RayWalk(std::size_t regions) : windings_(regions), entries_(regions) {}

    /// Calls `cross(from, to, regions)` for each stretch that lies in any, with their numbers in
    /// order, and `leave(entry, exit)` as the ray comes out of each.
    template <class Cross, class Leave>
    void follow(std::span<const RayHit> ray, const Cross& cross, const Leave& leave) {
        for (std::size_t i = 0; i < ray.size(); ++i) {
            const RayHit& hit = ray[i];
            if (!inside_.empty() && ray[i - 1].depth < hit.depth)
                cross(ray[i - 1], hit, std::span<const std::uint32_t>(inside_));
            int& winding = windings_[hit.owner];
            const bool was_inside = winding > 0;
            winding += hit.step;
            if (was_inside == (winding > 0)) continue;
            const auto place = std::lower_bound(inside_.begin(), inside_.end(), hit.owner);
            if (was_inside) {
                inside_.erase(place);
                leave(*entries_[hit.owner], hit);
            } else {
                inside_.insert(place, hit.owner);
                entries_[hit.owner] = &hit;
            }
        }
        inside_.clear();
        for (const RayHit& hit : ray) windings_[hit.owner] = 0;
    }

private:
    std::vector<int> windings_;
    std::vector<const RayHit*> entries_;
    std::vector<std::uint32_t> inside_;
};

struct SpaceCell {
    std::vector<std::uint32_t> members;  ///< In order.
    double volume;                       ///< Roughly.
};

inline bool holds(const SpaceCell& cell, std::uint32_t member) {
    return std::binary_search(cell.members.begin(), cell.members.end(), member);
}

/// The cells that about so many rays through the window meet, in or beyond it. Their members are
/// indices of `regions`. Where surfaces only touch there is no cell.
std::vector<SpaceCell> cells_near(const Window& window, std::span<const PlacedRegion> regions,
                                  std::size_t rays);

}  // namespace massprop
