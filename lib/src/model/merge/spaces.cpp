#include "model/merge/spaces.hpp"

#include <utility>

#include "core/system/parallel.hpp"
#include "geometry/shapes/catalog.hpp"

// This gives the rest of merging its geometry, by the index of a part. A region is kept in its
// part's own frame and looked up by the address of its `Solid`, so all the copies of a repeat share
// one. The search tree over its triangles is built only when it is first sliced, since rays don't
// need it.

namespace massprop {

std::optional<Region>& Spaces::region_for(PartIndex part) const {
    const Solid& solid = solid_of(body_.parts[part]);
    const auto [known, is_new] = regions_.try_emplace(&solid);
    if (!is_new) return known->second;
    const auto* mesh = std::get_if<Mesh>(&solid.shape);
    if (has_surface(solid)) {
        known->second = region_of(solid);
    } else if (const MeshRef whole =
                   mesh->data->with_triangles ? mesh->data->with_triangles() : nullptr) {
        known->second = region_of({Mesh{whole, mesh->scale}});
    }
    return known->second;
}

PlacedRegion Spaces::placed_region(PartIndex part) const {
    const std::scoped_lock lock(mutex_);
    const std::optional<Region>& region = region_for(part);
    return {region ? &*region : nullptr, body_.masses[part].model_from_part};
}

PlacedRegion Spaces::indexed_region(PartIndex part) const {
    const std::scoped_lock lock(mutex_);
    Region& region = region_for(part).value();
    if (!region.tree) add_index(region);
    return {&region, body_.masses[part].model_from_part};
}

PlacedBox Spaces::box(PartIndex part) const {
    const Solid& solid = solid_of(body_.parts[part]);
    // These shapes find their bounds from all their corners, so the region's stored box is used.
    const bool is_slow = std::holds_alternative<Hull>(solid.shape) ||
                         std::holds_alternative<Revolution>(solid.shape) ||
                         std::holds_alternative<Extrusion>(solid.shape);
    return is_slow ? box_of(placed_region(part))
                   : PlacedBox{bounds_of(solid), body_.masses[part].model_from_part};
}

std::vector<Bounds> Spaces::boxes_in_frame(std::span<const PartIndex> parts,
                                           const Pose& model_from_frame) const {
    std::vector<Bounds> boxes(parts.size());
    in_batches(parts.size(), [&](std::size_t first, std::size_t end) {
        const Solid* last = nullptr;
        Bounds own;
        for (std::size_t i = first; i < end; ++i) {
            const Solid* solid = &solid_of(body_.parts[parts[i]]);
            if (solid != std::exchange(last, solid)) own = a_hair_smaller(bounds_of(*solid));
            boxes[i] = transformed(
                relative(model_from_frame, body_.masses[parts[i]].model_from_part), own);
        }
    });
    return boxes;
}

bool Spaces::is_solid_box(PartIndex part) const {
    const Solid& solid = solid_of(body_.parts[part]);
    return std::holds_alternative<Box>(solid.shape) && !solid.wall;
}

std::vector<SpaceCell> Spaces::cells_of(PartIndex part, std::span<const PartIndex> others,
                                        const Window& window, std::size_t rays) const {
    std::vector<PlacedRegion> regions{placed_region(part)};
    // A part that lies within solid boxes, as most holes do, is one cell and needs no rays.
    if (std::all_of(others.begin(), others.end(), [&](PartIndex other) {
            return is_solid_box(other) && lies_within(regions[0], box(other));
        }))
        return {{{others.begin(), others.end()}, body_.parts[part].volume}};

    for (const PartIndex other : others) regions.push_back(placed_region(other));
    std::vector<SpaceCell> cells = cells_near(window, regions, rays);
    std::erase_if(cells, [](const SpaceCell& cell) { return !holds(cell, 0); });
    for (SpaceCell& cell : cells) {
        cell.members.erase(cell.members.begin());
        for (std::uint32_t& member : cell.members) member = others[member - 1];
    }
    return cells;
}

std::size_t rays_for_each_of(std::size_t searches) {
    // `most` rays find an overlap of a few millionths of a window, and `in_all` take a second.
    constexpr std::size_t most = 2048;
    constexpr std::size_t fewest = 24;
    constexpr std::size_t in_all = 1'000'000;
    return std::clamp(in_all / std::max<std::size_t>(searches, 1), fewest, most);
}

bool SlicingJobBuilder::reaches(PartIndex part) const {
    return massprop::reaches(job_.window, spaces_.box(part));
}

Term SlicingJobBuilder::term_for(PartIndex part) {
    const auto [entry, is_new] = operands_.try_emplace(part, job_.operands.size());
    if (is_new) job_.operands.push_back(spaces_.indexed_region(part));
    return {.operand = entry->second};
}

SlicingJob SlicingJobBuilder::finish(Term picked) {
    job_.pick = picking(std::move(picked));
    return std::move(job_);
}

}  // namespace massprop
