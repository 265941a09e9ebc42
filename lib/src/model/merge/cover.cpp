#include "model/merge/cover.hpp"

// Solids must come from the highest rank down, so that all that is filled belongs to solids that
// outrank the next one. If every hit of that one lies within the filled stretch of its ray, it
// keeps nothing on this grid and hides nothing new, so it can be dropped. Remembering only one
// stretch for each ray may miss a buried solid, but never drops one that shows.

namespace massprop {
namespace {

// With room for a surface that rounding puts just outside the box.
constexpr std::int32_t spare_lines = 2;

std::size_t lines_across(double size) {
    return static_cast<std::size_t>(size) + static_cast<std::size_t>(3 * spare_lines);
}

}  // namespace

Cover::Cover(const Bounds& in_grid)
    : first_row_(grid_line_from(in_grid.low.y) - spare_lines),
      first_column_(grid_line_from(in_grid.low.x) - spare_lines),
      columns_(lines_across(size_of(in_grid).x)),
      filled_(columns_ * lines_across(size_of(in_grid).y)) {}

bool Cover::can_hold(const Bounds& in_grid) {
    constexpr double most_lines = 2000;
    return max_abs(size_of(in_grid)) < most_lines;
}

Cover::Stretch& Cover::on_ray_of(const RayHit& hit) {
    return filled_.at(static_cast<std::size_t>(hit.row - first_row_) * columns_ +
                      static_cast<std::size_t>(hit.column - first_column_));
}

bool Cover::add(std::vector<RayHit>& hits) {
    if (std::all_of(hits.begin(), hits.end(), [&](const RayHit& hit) {
            const Stretch& filled = on_ray_of(hit);
            return filled.from <= hit.depth && hit.depth <= filled.to;
        }))
        return false;
    for_each_ray(hits, [&](std::span<const RayHit> ray) {
        Stretch& filled = on_ray_of(ray[0]);
        int winding = 0;
        for (std::size_t i = 0; i + 1 < ray.size(); ++i) {
            if ((winding += ray[i].step) <= 0) continue;
            const Stretch own{ray[i].depth, ray[i + 1].depth};
            if (filled.from < filled.to && own.from <= filled.to && filled.from <= own.to) {
                filled = {std::min(own.from, filled.from), std::max(own.to, filled.to)};
            } else if (own.to - own.from > filled.to - filled.from) {
                filled = own;
            }
        }
    });
    return true;
}

}  // namespace massprop
