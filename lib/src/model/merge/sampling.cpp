#include "model/merge/sampling.hpp"

#include "core/system/parallel.hpp"
#include "geometry/mesh/integrals.hpp"
#include "geometry/shapes/distribution.hpp"
#include "model/merge/cover.hpp"

// Several grids of parallel rays, each in its own direction, are cast through all the parts. Along
// a ray all is exact: each stretch between two hits goes to the matter of highest rank that no tool
// removes there, and stands for a rod as wide as the grid's spacing. The same rays also measure
// each part whole, for which the exact answer is known. Scaling by the ratio of the two cancels
// much of the sampling error (a ratio estimator), and a part that loses nothing stays exact. The
// error that is reported comes from the scatter between the grids, so it is statistical and not a
// strict bound.

namespace massprop {
namespace {

// What the rays find of one part, along the model's axes, about the middle of its box.
struct PartTally {
    RawMoments whole;
    RawMoments kept;
    double order_effect = 0;  // The mass that would be added if it didn't take from `earlier`.
    PartIndex earlier = no_index;
    std::size_t grids = 0;  // That have met it.
};

// The parts in order of rank, which is how their hits are numbered.
struct Crowd {
    std::vector<PartIndex> parts;
    std::vector<PlacedRegion> regions;
    std::vector<Vec3> centers;  // From `origin`.
    std::vector<bool> is_insert;
    std::vector<bool> is_moved;  // It is an insert that now outranks parts listed after it.
    Point origin;
    Bounds bounds;                // From `origin`.
    std::size_t hits_wanted = 0;  // In each grid.
    double spacing = 0;
    // It is all matter of one pool, and so deep that most parts are buried. Those are passed over,
    // so the rays then say only what is left of a part, and nothing of what it was.
    bool is_deep = false;
};

// The hits of one grid, without those of buried parts. `count` is raised by all, buried or not.
std::vector<RayHit> hits_on(const Crowd& crowd, const Affine& grid, std::size_t& count) {
    std::optional<Cover> cover;
    if (crowd.is_deep) cover.emplace(transformed(grid, crowd.bounds));
    std::vector<RayHit> hits;
    hits.reserve(crowd.hits_wanted + crowd.hits_wanted / 4);
    std::vector<RayHit> own;
    for (auto owner = static_cast<std::uint32_t>(crowd.parts.size()); owner-- > 0;) {
        const auto& [region, model_from_part] = crowd.regions[owner];
        own.clear();
        add_hits(*region, grid * relative({crowd.origin}, model_from_part), whole_grid, owner, own);
        count += own.size();
        if (!cover || cover->add(own)) hits.insert(hits.end(), own.begin(), own.end());
    }
    return hits;
}

// Tries one grid to see how many hits are buried. If enough are, the crowd is marked as deep, and
// the time that they would have taken goes into more rays.
void try_as_deep(Crowd& crowd, const Precedence& precedence) {
    constexpr double most_more_rays = 12;
    constexpr double cost_of_a_buried_hit = 0.08;  // Against that of one which is followed.
    constexpr double least_gain = 2;
    const auto is_like_the_first = [&](PartIndex part) {
        return precedence.is_matter(part) && precedence.interact(part, crowd.parts[0]);
    };
    const Affine finest = oblique_grid(0, crowd.spacing / std::sqrt(most_more_rays));
    if (!std::all_of(crowd.parts.begin(), crowd.parts.end(), is_like_the_first) ||
        !Cover::can_hold(transformed(finest, crowd.bounds)))
        return;
    crowd.is_deep = true;
    std::size_t all = 0;
    const auto followed =
        static_cast<double>(hits_on(crowd, oblique_grid(0, crowd.spacing), all).size());
    // Finer rays find about twice as many parts that show.
    const double gain = 1 / (2 * followed / static_cast<double>(all + 1) + cost_of_a_buried_hit);
    crowd.is_deep = gain > least_gain;
    if (crowd.is_deep) crowd.spacing /= std::sqrt(std::min(gain, most_more_rays));
}

// Enough hits to take a second or two in all, but at least a few for each part.
std::size_t hits_wanted_for(std::size_t parts) {
    constexpr std::size_t fewest = 250'000;
    constexpr std::size_t most = 600'000;
    constexpr std::size_t more_for_each_part = 250;
    constexpr std::size_t fewest_for_each_part = 8;
    return std::max(std::min(fewest + more_for_each_part * parts, most),
                    fewest_for_each_part * parts);
}

// Averaged over directions, a surface of area A is hit by A / (2 spacing²) rays. Long, thin parts
// take time for each row that they cross even where no ray hits them, so the rows are limited too.
double spacing_for(const Crowd& crowd) {
    constexpr double rows_per_hit = 16;
    constexpr double cost_of_a_bands_row = 4;  // Against that of a triangle's.
    constexpr double bands_of_a_torus = 64;
    const auto hits = static_cast<double>(crowd.hits_wanted);
    double area = 0;
    double length = 0;
    double reach = 0;
    for (std::size_t i = 0; i < crowd.parts.size(); ++i) {
        const Region& region = *crowd.regions[i].region;
        const Vec3 size = size_of(region.bounds);
        area += region.profile.empty() ? area_of(region.triangles)
                                       : 2 * (size.x * size.y + size.y * size.z + size.z * size.x);
        for (const Triangle& t : region.triangles) length += max_abs(size_of(bounds_of(t))) / 2;
        const double bands =
            has_torus(region) ? bands_of_a_torus
                              : static_cast<double>(region.profile.size() + region.fillets.size());
        length += cost_of_a_bands_row * bands * norm(size);
        reach = std::max(reach, norm(crowd.centers[i]) + norm(size));
    }
    return std::max(
        {std::sqrt(area / (2 * hits)), length / (rows_per_hit * hits), reach / grid_reach});
}

Crowd crowd_of(const MergePlan& plan, const Precedence& precedence, const Spaces& spaces) {
    Crowd crowd{plan.parts};
    std::sort(crowd.parts.begin(), crowd.parts.end(),
              [&](PartIndex a, PartIndex b) { return precedence.rank(a) < precedence.rank(b); });
    crowd.origin = spaces.box(crowd.parts[0]).model_from_part.position;
    PartIndex latest = 0;
    for (const PartIndex part : crowd.parts) {
        const PlacedRegion& placed = crowd.regions.emplace_back(spaces.placed_region(part));
        crowd.centers.push_back(
            placed.model_from_part * to_point(center_of(placed.region->bounds)) - crowd.origin);
        crowd.bounds = merged(
            crowd.bounds,
            transformed(relative({crowd.origin}, placed.model_from_part), placed.region->bounds));
        crowd.is_insert.push_back(
            std::binary_search(plan.inserts.begin(), plan.inserts.end(), part));
        crowd.is_moved.push_back(part < latest && precedence.is_matter(part));
        if (precedence.is_matter(part)) latest = std::max(latest, part);
    }
    crowd.hits_wanted = hits_wanted_for(crowd.parts.size());
    crowd.spacing = spacing_for(crowd);
    try_as_deep(crowd, precedence);
    return crowd;
}

// Gives each stretch of one grid's rays to the parts that have it.
class GridTally {
public:
    GridTally(const Crowd& crowd, const Body& body, const Precedence& precedence, std::size_t index)
        : crowd_(crowd),
          body_(body),
          precedence_(precedence),
          grid_(oblique_grid(index, crowd.spacing)),
          back_(inverse(grid_)),
          tallies_(crowd.parts.size()) {}

    std::vector<PartTally> run() {
        std::size_t count = 0;
        std::vector<RayHit> hits = hits_on(crowd_, grid_, count);
        RayWalk walk(crowd_.parts.size());
        for_each_ray(hits, [&](std::span<const RayHit> ray) {
            note_parts_on(ray);
            walk.follow(
                ray,
                [&](const RayHit& from, const RayHit& to, std::span<const std::uint32_t> inside) {
                    give(from, to, inside);
                },
                [&](const RayHit& entry, const RayHit& exit) {
                    tallies_[exit.owner].whole =
                        tallies_[exit.owner].whole + rod(entry, exit, exit.owner);
                });
        });
        return std::move(tallies_);
    }

private:
    [[nodiscard]] RawMoments rod(const RayHit& from, const RayHit& to, std::uint32_t owner) const {
        const double cell = crowd_.spacing * crowd_.spacing * crowd_.spacing;
        return cell * rod_between(from, to, {back_.linear, back_.offset - crowd_.centers[owner]});
    }

    // Where all the matter is of one pool, as it mostly is, the search for a stretch's owner ends
    // early.
    void note_parts_on(std::span<const RayHit> ray) {
        first_matter_ = no_index;
        is_one_pool_ = true;
        forward_tools_.clear();
        for (const RayHit& hit : ray) {
            const PartIndex part = crowd_.parts[hit.owner];
            if (!precedence_.is_matter(part)) {
                if (hit.step > 0 && precedence_.cuts_forward(part))
                    forward_tools_.push_back(hit.owner);
                continue;
            }
            is_one_pool_ &= first_matter_ == no_index || part == first_matter_ ||
                            precedence_.interact(part, first_matter_);
            first_matter_ = std::min(first_matter_, part);
        }
    }

    // The tool that removes the part from this stretch, or `no_index`.
    [[nodiscard]] PartIndex cutter_of(PartIndex part) const {
        const auto found = std::find_if(tools_.begin(), tools_.end(), [&](PartIndex tool) {
            return precedence_.cuts(tool, part) && is_present(tool);
        });
        return found != tools_.end() ? *found : no_index;
    }

    [[nodiscard]] bool is_within_its_masks(PartIndex part) const {
        const std::vector<std::uint32_t> masks = precedence_.masks_on(part);
        return std::all_of(masks.begin(), masks.end(), [&](std::uint32_t mask) {
            return std::any_of(tools_.begin(), tools_.end(), [&](PartIndex tool) {
                return precedence_.standing(tool).tool == mask && is_present(tool);
            });
        });
    }

    [[nodiscard]] bool is_present(PartIndex part) const {
        const bool is_lone_tool =
            !precedence_.is_matter(part) &&
            precedence_.tool_of(part).own.end - precedence_.tool_of(part).own.first == 1;
        return is_lone_tool || (is_within_its_masks(part) && cutter_of(part) == no_index);
    }

    void begin_stretch(std::span<const std::uint32_t> inside) {
        tools_.clear();
        present_.clear();
        for (const std::uint32_t owner : forward_tools_) {
            if (std::binary_search(inside.begin(), inside.end(), owner))
                tools_.push_back(crowd_.parts[owner]);
        }
    }

    // Also notes it as present, for those of lower rank.
    bool keeps_stretch(PartIndex part) {
        const bool is_taken = std::any_of(present_.begin(), present_.end(), [&](PartIndex other) {
            return precedence_.takes(other, part);
        });
        present_.push_back(part);
        return !is_taken;
    }

    // Finds the stretch's owners, from the highest rank down. A tool mostly outranks all that it
    // acts on, so it has been seen by the time it matters. The exceptions are tools that cut
    // forward, and inserts that were moved up past a tool.
    void give(const RayHit& from, const RayHit& to, std::span<const std::uint32_t> inside) {
        begin_stretch(inside);
        std::size_t unseen = inside.size();
        const auto gather_tools_down_to = [&](std::size_t place) {
            while (unseen > place) {
                const PartIndex part = crowd_.parts[inside[--unseen]];
                if (!precedence_.is_matter(part)) tools_.push_back(part);
            }
        };
        for (std::size_t place = inside.size(); place-- > 0;) {
            const std::uint32_t owner = inside[place];
            const PartIndex part = crowd_.parts[owner];
            if (!precedence_.is_matter(part)) continue;
            if (!precedence_.tools().empty())
                gather_tools_down_to(crowd_.is_moved[owner] ? 0 : place);
            if (const PartIndex cutter = cutter_of(part); cutter != no_index) {
                if (is_one_pool_ && !crowd_.is_moved[owner] &&
                    precedence_.cuts_all_from(cutter, first_matter_))
                    return;
                continue;
            }
            if (!is_within_its_masks(part) || !keeps_stretch(part)) continue;
            const RawMoments own = rod(from, to, owner);
            tallies_[owner].kept = tallies_[owner].kept + own;
            note_order(owner, inside, own.mass);
            if (is_one_pool_) return;
        }
    }

    // In the other order, the first that is listed would have the stretch.
    void note_order(std::uint32_t owner, std::span<const std::uint32_t> inside, double volume) {
        const PartIndex part = crowd_.parts[owner];
        if (precedence_.are_merged_by_request(crowd_.parts[inside.front()], part)) return;
        const auto first = std::find_if(inside.begin(), inside.end(), [&](std::uint32_t other) {
            return other == owner ||
                   is_order_in_doubt(crowd_.parts[other], part, body_, precedence_);
        });
        const PartIndex earlier = crowd_.parts[*first];
        const double gain = density_of(body_, earlier) - density_of(body_, part);
        if (crowd_.is_insert[owner] || gain == 0 || !is_present(earlier)) return;
        tallies_[owner].order_effect += gain * volume;
        tallies_[owner].earlier = earlier;
    }

    const Crowd& crowd_;
    const Body& body_;
    const Precedence& precedence_;
    Affine grid_;
    Affine back_;
    std::vector<PartTally> tallies_;

    PartIndex first_matter_ = no_index;
    bool is_one_pool_ = true;
    std::vector<std::uint32_t> forward_tools_;  // On this ray, that cut parts listed after them.
    std::vector<PartIndex> tools_;
    std::vector<PartIndex> present_;
};

// A part's exact figures, scaled by the share that the rays found left. Where most is left, the
// rays give only what was lost, which is the more accurate.
MassProperties remains_of(const PartTally& tally, const MassProperties& exact,
                          const Point& center) {
    const double scale = exact.mass / tally.whole.mass;
    if (tally.kept.mass > tally.whole.mass / 2) {
        const MassProperties less_lost = from_moments_about(
            moments_about(exact, center) - scale * (tally.whole - tally.kept), center);
        if (triangle_shortfall(less_lost.second_moment) <= 0) return less_lost;
    }
    return from_moments_about(scale * tally.kept, center);
}

RawMoments moved(const RawMoments& moments, const Vec3& offset) {
    return {moments.mass, moments.first + moments.mass * offset,
            moments.second + both_outers(moments.first, offset) + moments.mass * outer(offset)};
}

// The whole body, about the crowd's origin, as each grid sees it and as the parts' remains add up.
class Totals {
public:
    Totals(const Crowd& crowd, const Body& body) : crowd_(crowd), body_(body) {}

    void add_grid(std::size_t grid, std::span<const PartTally> tallies) {
        for (std::size_t i = 0; i < tallies.size(); ++i) {
            const double density = density_of(body_, crowd_.parts[i]);
            whole_.at(grid) =
                whole_.at(grid) + density * moved(tallies[i].whole, crowd_.centers[i]);
            kept_.at(grid) = kept_.at(grid) + density * moved(tallies[i].kept, crowd_.centers[i]);
        }
    }

    void add_part(PartIndex part, const MassProperties& exact, const MassProperties& remains) {
        const double density = density_of(body_, part);
        exact_ = exact_ + density * moments_about(exact, crowd_.origin);
        remains_ = remains_ + density * moments_about(remains, crowd_.origin);
    }

    // Each grid's total is unbiased, so their scatter bounds their mean. The parts' shares are
    // ratios, which aren't quite, so their distance from that mean is added.
    [[nodiscard]] double relative_error() const {
        const RawMoments others = moments_about(combine(body_.masses), crowd_.origin) - exact_;
        const double share = crowd_.is_deep     ? 0
                             : exact_.mass != 0 ? remains_.mass / exact_.mass
                                                : 1;
        std::array<RawMoments, grids_per_estimate> estimates;
        RawMoments mean;
        for (std::size_t i = 0; i < estimates.size(); ++i) {
            estimates.at(i) = others + kept_.at(i) + share * (exact_ - whole_.at(i));
            mean = mean + 1.0 / grids_per_estimate * estimates.at(i);
        }
        const MassProperties total = from_moments_about(others + remains_, {});
        return total.mass > 0 ? sampling_error(estimates) +
                                    relative_difference(from_moments_about(mean, {}), total)
                              : 0;
    }

private:
    const Crowd& crowd_;
    const Body& body_;
    std::array<RawMoments, grids_per_estimate> whole_{};
    std::array<RawMoments, grids_per_estimate> kept_{};
    RawMoments exact_;
    RawMoments remains_;
};

std::vector<PartTally> tally_grids(const Crowd& crowd, const Body& body,
                                   const Precedence& precedence, Totals& totals,
                                   Diagnostics& diagnostics) {
    constexpr std::size_t at_once = 4;  // Which bounds the memory.
    std::vector<PartTally> sums(crowd.parts.size());
    for (std::size_t first = 0; first < grids_per_estimate; first += at_once) {
        diagnostics.progress("sampling the parts", static_cast<double>(first) / grids_per_estimate);
        std::array<std::vector<PartTally>, at_once> grids;
        in_parallel(at_once, [&](std::size_t k) {
            grids.at(k) = GridTally(crowd, body, precedence, first + k).run();
        });
        for (std::size_t k = 0; k < at_once; ++k) {
            totals.add_grid(first + k, grids.at(k));
            for (std::size_t i = 0; i < sums.size(); ++i) {
                const PartTally& own = grids.at(k)[i];
                sums[i] = {sums[i].whole + own.whole, sums[i].kept + own.kept,
                           sums[i].order_effect + own.order_effect / grids_per_estimate,
                           std::min(sums[i].earlier, own.earlier),
                           sums[i].grids + (own.whole.mass > 0 ? 1 : 0)};
            }
        }
    }
    return sums;
}

}  // namespace

// A part that loses less than this share on the rays keeps its closed form.
constexpr double negligible_loss = 1e-7;

SampledMerge sample_merge(const MergePlan& plan, const Body& body, const Precedence& precedence,
                          const Spaces& spaces, Diagnostics& diagnostics) {
    const Crowd crowd = crowd_of(plan, precedence, spaces);
    Totals totals(crowd, body);
    const std::vector<PartTally> tallies =
        tally_grids(crowd, body, precedence, totals, diagnostics);

    SampledMerge result;
    bool has_kept_masses = false;
    for (std::size_t i = 0; i < tallies.size(); ++i) {
        const PartIndex part = crowd.parts[i];
        if (!precedence.is_matter(part)) continue;
        const PartTally& tally = tallies[i];
        const Pose& model_from_part = body.masses[part].model_from_part;
        const Distribution whole =
            distribution_of(solid_of(body.parts[part])).value_or(Distribution{});
        const MassProperties exact = model_from_part * with_mass(whole, whole.volume);
        const Point center = crowd.origin + crowd.centers[i];
        const bool may_be_buried = crowd.is_deep && tally.grids < grids_per_estimate;
        const bool is_whole =
            !may_be_buried && tally.kept.mass >= (1 - negligible_loss) * tally.whole.mass;
        const MassProperties remains =
            is_whole        ? exact
            : may_be_buried ? from_moments_about(1.0 / grids_per_estimate * tally.kept, center)
                            : remains_of(tally, exact, center);
        totals.add_part(part, exact, remains);
        if (tally.earlier != no_index)
            result.order_effects.push_back({tally.earlier, part, tally.order_effect});
        if (is_whole) continue;
        has_kept_masses |= !body.parts[part].is_by_density;
        result.pieces.push_back(
            {part, no_index, {.in_window = inverse(model_from_part) * remains, .is_finest = true}});
    }
    std::sort(result.pieces.begin(), result.pieces.end(),
              [](const MergePiece& a, const MergePiece& b) { return a.part < b.part; });
    // An error counts twice where a mass is fixed, as in `Reduction`.
    if (!result.pieces.empty())
        result.relative_error = (has_kept_masses ? 2 : 1) * totals.relative_error();
    return result;
}

}  // namespace massprop
