#include "model/merge/inserts.hpp"

#include "core/system/parallel.hpp"

// An insert is a solid that lies wholly inside another, its holder. Since the later part takes
// shared space, an insert that is listed first would vanish, so it is ranked after its holder. A
// tree of boxes gives the possible holders, and rays confirm one: every cell of the insert that
// they find must lie in the holder too. Inserts of one holder may hold each other, so they are
// ordered in the same way in turn.

namespace massprop {
namespace {

bool box_holds(const Bounds& outer, const Bounds& inner) {
    const Bounds room = widened(outer, 4 * touching_share * max_abs(size_of(outer)));
    return overlap(room, {inner.low, inner.low}) && overlap(room, {inner.high, inner.high});
}

// Boxes whose volumes differ by less than this share may be those of solids that coincide.
constexpr double same_box_share = 1e-6;

class InsertFinder {
public:
    InsertFinder(bool is_crowd, const Body& body, const Precedence& precedence,
                 const Spaces& spaces)
        : is_crowd_(is_crowd), body_(body), precedence_(precedence), spaces_(spaces) {}

    // For each of the solids, the place among them of the last that holds it.
    [[nodiscard]] std::vector<std::uint32_t> holders_among(
        std::span<const PartIndex> solids) const {
        const std::vector<Bounds> boxes =
            spaces_.boxes_in_frame(solids, {body_.masses[solids[0]].model_from_part.position});
        const BoundsTree tree(boxes);
        std::vector<std::uint32_t> holders(solids.size(), no_index);
        in_parallel(solids.size(), [&](std::size_t i) {
            const Bounds core = core_of(solids[i], solids[0]);
            std::vector<std::uint32_t> candidates;
            tree.visit([&](const Bounds& box) { return box_holds(box, core); },
                       [&](std::size_t k) {
                           if (k != i && may_hold(solids[k], solids[i]))
                               candidates.push_back(static_cast<std::uint32_t>(k));
                       });
            std::sort(candidates.rbegin(), candidates.rend());
            const PlacedRegion inner = spaces_.placed_region(solids[i]);
            std::size_t searches_left = most_searches;
            for (const std::uint32_t k : candidates) {
                if (!lies_within_box(solids[i], inner, solids[k])) continue;
                if (lies_inside(solids[i], solids[k], rays_for_each_of(solids.size()))) {
                    holders[i] = k;
                    return;
                }
                if (--searches_left == 0) return;
            }
        });
        return holders;
    }

    // An insert follows its holder, and those of one holder are put in order in the same way.
    void put_in_order(std::span<const PartIndex> solids, std::span<const std::uint32_t> holders,
                      int depth, std::vector<PartIndex>& order) const {
        std::vector<std::uint32_t> anchors(solids.size());
        std::map<std::uint32_t, std::vector<PartIndex>> moved;
        for (auto i = static_cast<std::uint32_t>(solids.size()); i-- > 0;)
            anchors[i] = holders[i] != no_index && holders[i] > i ? anchors[holders[i]] : i;
        for (std::uint32_t i = 0; i < solids.size(); ++i) {
            if (anchors[i] != i) moved[anchors[i]].push_back(solids[i]);
        }
        for (std::uint32_t i = 0; i < solids.size(); ++i) {
            if (anchors[i] == i) order.push_back(solids[i]);
            const auto found = moved.find(i);
            if (found == moved.end()) continue;
            std::vector<PartIndex>& inserts = found->second;
            if (inserts.size() > 1 && depth < most_levels) {
                put_in_order(inserts, holders_among(inserts), depth + 1, order);
                continue;
            }
            // Inserts that are nested this deeply are taken to be layers, with the largest
            // outermost.
            std::stable_sort(inserts.begin(), inserts.end(), [&](PartIndex a, PartIndex b) {
                return box_volume(a) > box_volume(b);
            });
            order.insert(order.end(), inserts.begin(), inserts.end());
        }
    }

private:
    static constexpr std::size_t most_searches = 16;  // Holders tried by rays, for each solid.
    static constexpr int most_levels = 4;  // Of inserts within inserts that are searched for.

    [[nodiscard]] double box_volume(PartIndex part) const {
        const Vec3 size = size_of(spaces_.box(part).in_part);
        return size.x * size.y * size.z;
    }

    // A box, along the model's axes, that the box of any holder must hold.
    [[nodiscard]] Bounds core_of(PartIndex part, PartIndex origin) const {
        const PartMass& own = body_.masses[part];
        const Point& from = body_.masses[origin].model_from_part.position;
        if (spaces_.is_solid_box(part)) return spaces_.boxes_in_frame({&part, 1}, {from})[0];
        const Vec3 center = center_in_model(own) - from;
        return {center, center};
    }

    [[nodiscard]] bool may_hold(PartIndex outer, PartIndex inner) const {
        const double density = density_of(body_, inner);
        const bool is_alike =
            std::abs(density_of(body_, outer) - density) <= density_rounding * std::abs(density);
        return !(is_crowd_ && is_alike) && precedence_.are_in_one_pool(outer, inner) &&
               precedence_.interact(outer, inner) &&
               !precedence_.are_merged_by_request(outer, inner);
    }

    // A quick test that rules out holders. It is trusted only for a solid box or a turned shape,
    // since a mesh's box may stick out where the mesh doesn't, and so may a hemisphere's ball.
    [[nodiscard]] bool lies_within_box(PartIndex part, const PlacedRegion& inner,
                                       PartIndex outer) const {
        const bool is_exact =
            spaces_.is_solid_box(part) ||
            (!inner.region->profile.empty() &&
             !std::holds_alternative<Hemisphere>(solid_of(body_.parts[part]).shape));
        return !is_exact || lies_within(inner, spaces_.box(outer));
    }

    // Of two that coincide, neither is inside the other.
    [[nodiscard]] bool lies_inside(PartIndex inner, PartIndex outer, std::size_t rays) const {
        const auto is_covered = [&](PartIndex part, PartIndex other) {
            const std::vector<SpaceCell> cells =
                spaces_.cells_of(part, {&other, 1}, window_on(spaces_.box(part)), rays);
            return cells.size() == 1 && !cells[0].members.empty();
        };
        const bool may_coincide = box_volume(outer) < (1 + same_box_share) * box_volume(inner);
        return is_covered(inner, outer) && !(may_coincide && is_covered(outer, inner));
    }

    bool is_crowd_;
    const Body& body_;
    const Precedence& precedence_;
    const Spaces& spaces_;
};

}  // namespace

std::vector<PartIndex> rank_inserts(std::span<const PartIndex> parts, bool is_crowd,
                                    const Body& body, Precedence& precedence,
                                    const Spaces& spaces) {
    std::vector<PartIndex> solids;
    std::copy_if(parts.begin(), parts.end(), std::back_inserter(solids), [&](PartIndex part) {
        const Standing& standing = precedence.standing(part);
        return precedence.is_matter(part) && standing.merged_group != standing.scope;
    });
    const auto differ = [&](PartIndex a, PartIndex b) {
        return std::abs(density_of(body, a) - density_of(body, b)) >
               density_rounding * std::abs(density_of(body, a));
    };
    if (solids.size() < 2 ||
        (is_crowd && std::adjacent_find(solids.begin(), solids.end(), differ) == solids.end()))
        return {};

    const InsertFinder finder(is_crowd, body, precedence, spaces);
    const std::vector<std::uint32_t> holders = finder.holders_among(solids);
    std::vector<PartIndex> inserts;
    for (std::size_t i = 0; i < solids.size(); ++i) {
        if (holders[i] != no_index) inserts.push_back(solids[i]);
    }
    if (inserts.empty()) return inserts;
    std::vector<PartIndex> order;
    finder.put_in_order(solids, holders, 0, order);
    precedence.set_order(order);
    return inserts;
}

}  // namespace massprop
