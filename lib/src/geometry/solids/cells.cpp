#include "geometry/solids/cells.hpp"

#include <map>

#include "geometry/solids/slicer.hpp"

// Each region's surface is rasterised onto one oblique grid of rays. Walking along a ray with a
// winding number for each region gives the set of regions that every stretch lies in. Stretches
// with the same set form a cell, whose volume is their total length times the area that a ray
// stands for. A stretch that is shorter than the error in its surfaces is left out.

namespace massprop {
namespace {

// A slice along each row gives the curves on which its rays meet the bands.
void add_hits_on_bands(const Region& region, const Affine& grid_from_part, const Bounds& window,
                       std::uint32_t owner, std::vector<RayHit>& hits) {
    const Bounds box = widened(transformed(grid_from_part, region.bounds), 1);
    const Vec3 low{std::max(box.low.x, window.low.x), std::max(box.low.y, window.low.y), box.low.z};
    const Vec3 size =
        Vec3{std::min(box.high.x, window.high.x), std::min(box.high.y, window.high.y), box.high.z} -
        low;
    if (size.x <= 0 || size.y <= 0) return;
    const Mat3 into_cube = from_rows({0, 0, 1 / size.z}, {1 / size.x, 0, 0}, {0, 1 / size.y, 0});
    Slicer slicer(
        region,
        Affine{into_cube, -(into_cube * low)} * grid_from_part * Affine{region.part_from_form, {}},
        rough_torus_tolerance(region));

    // A curve has no normal to go by, so this allows for a ray that comes in at six degrees.
    constexpr double slant = 10;
    const auto blur = static_cast<float>(slant * region.thickness /
                                         norm(column(inverse(grid_from_part).linear, 2)));
    for (std::int32_t row = grid_line_from(low.y); row < low.y + size.y; ++row) {
        for (const Curve& curve : slicer.band_curves_at((row - low.y) / size.y)) {
            const std::int32_t end = grid_line_from(low.x + curve.last * size.x);
            for (std::int32_t at = grid_line_from(low.x + curve.first * size.x); at < end; ++at)
                hits.push_back({row, at, low.z + size.z * curve.at((at - low.x) / size.x), blur,
                                curve.step, owner});
        }
    }
}

}  // namespace

void add_hits(const Region& region, const Affine& grid_from_part, const Bounds& window,
              std::uint32_t owner, std::vector<RayHit>& hits) {
    add_hits({region.triangles, region.thickness},
             grid_from_part * Affine{region.part_from_form, {}}, window, owner, hits);
    if (!region.profile.empty() || !region.fillets.empty())
        add_hits_on_bands(region, grid_from_part, window, owner, hits);
}

std::vector<SpaceCell> cells_near(const Window& window, std::span<const PlacedRegion> regions,
                                  std::size_t rays) {
    // The window is first stretched to a cube, so that a thin one gets rays across its thickness.
    const Bounds box = bounds_of(window.corners);
    const Vec3 size = size_of(box);
    const Mat3 to_cube = scaling({1 / size.x, 1 / size.y, 1 / size.z});
    const Affine grid_from_window = oblique_grid(0, 1 / std::sqrt(static_cast<double>(rays))) *
                                    Affine{to_cube, -(to_cube * center_of(box))};
    Bounds in_grid;
    for (const Vec3& corner : window.corners) in_grid = merged(in_grid, grid_from_window * corner);
    // Its edges lie between the rays, so that each ray is in or out for all surfaces alike.
    for (const std::size_t axis : {0U, 1U}) {
        in_grid.low[axis] = std::ceil(in_grid.low[axis]) - 0.5;
        in_grid.high[axis] = std::floor(in_grid.high[axis]) + 0.5;
    }

    std::vector<RayHit> hits;
    for (std::uint32_t i = 0; i < regions.size(); ++i)
        add_hits(*regions[i].region,
                 grid_from_window * relative(window.model_from_frame, regions[i].model_from_part),
                 in_grid, i, hits);

    std::map<std::vector<std::uint32_t>, double> lengths;
    std::vector<std::uint32_t> members;
    RayWalk walk(regions.size());
    for_each_ray(hits, [&](std::span<const RayHit> ray) {
        walk.follow(
            ray,
            [&](const RayHit& from, const RayHit& to, std::span<const std::uint32_t> inside) {
                if (is_sliver(from, to)) return;
                members.assign(inside.begin(), inside.end());
                lengths[members] += to.depth - from.depth;
            },
            [](const RayHit&, const RayHit&) {});
    });
    std::vector<SpaceCell> cells;
    cells.reserve(lengths.size());
    for (const auto& [inside, length] : lengths)
        cells.push_back({inside, length / std::abs(determinant(grid_from_window.linear))});
    return cells;
}

}  // namespace massprop
