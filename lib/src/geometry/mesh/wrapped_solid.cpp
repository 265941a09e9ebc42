#include "geometry/mesh/wrapped_solid.hpp"

#include <algorithm>
#include <array>

#include "core/system/parallel.hpp"
#include "geometry/mesh/convex_hull.hpp"
#include "geometry/mesh/enclosure.hpp"
#include "geometry/mesh/integrals.hpp"
#include "geometry/mesh/winding_field.hpp"
#include "massprop/mass/combine.hpp"

// Inside and outside are told by the generalised winding number (Jacobson, Kavan and
// Sorkine-Hornung, 2013), which passes smoothly from 1 to 0 across a gap. For the surface without
// its loose caps, it is the whole number of the capped surface, less the field of those caps alone.
// The capped surface is integrated exactly. Lines along the three axes then sample only what the
// wrapped solid has more or less than that, so small gaps cost next to no accuracy. The doubt adds
// up the volume where the winding number is near a half, what domes over the firm caps would add,
// and the disagreement between the axes.

namespace massprop {
namespace {

constexpr std::size_t lines_per_axis = 4096;

// What one line finds, as volumes.
struct LineSample {
    std::vector<PlacedMass> corrections;
    double unsure = 0;
    double stray = 0;
    bool meets_overlap = false;
};

constexpr double face_margin_share = 1e-9;  // Keeps samples off the faces, where the field jumps.
// The field is sampled at this many steps across the box. A step is then halved where the field
// crosses a half, and fewer times where it only becomes unsure.
constexpr double steps_across_box = 8;
constexpr int most_halvings = 5;
constexpr int halvings_if_unsure = 2;
constexpr double unsure_within = 0.25;  // Of a winding number of a half.

class LineSampler {
public:
    LineSampler(std::span<const Triangle> closed, const std::vector<Triangle>& loose_caps,
                std::span<const Triangle> hull)
        : closed_(closed), hull_(hull), caps_(loose_caps), bounds_(bounds_of(hull)) {}

    [[nodiscard]] LineSample sample(std::size_t axis, std::size_t index) const {
        Line line{axis, line_start(bounds_, axis, index)};
        const std::vector<LineHit> ends = hits_along(hull_, axis, line.through);
        if (ends.size() < 2) return {};
        double from = ends.front().at;
        for (const LineHit& hit : hits_along(closed_, axis, line.through)) {
            add_stretch(line, from, hit.at);
            from = hit.at;
            line.winding -= hit.facing;
        }
        add_stretch(line, from, ends.back().at);
        return std::move(line.found);
    }

private:
    struct Line {
        std::size_t axis;
        Vec3 through;
        int winding = 0;  // Of the capped surface, in the stretch at hand.
        LineSample found{};

        [[nodiscard]] Vec3 point(double at) const {
            return through + (at - through[axis]) * unit_vector(axis);
        }
    };

    // How far the winding number without the loose caps is above a half.
    struct Level {
        double at;
        double excess;
    };

    [[nodiscard]] Level level(const Line& line, double at) const {
        return {at, line.winding - caps_.at(line.point(at)) - 0.5};
    }

    // No triangle crosses it, so the winding number is smooth there.
    void add_stretch(Line& line, double from, double to) const {
        const double size = size_of(bounds_)[line.axis];
        const double margin = face_margin_share * size;
        if (to - from <= 2 * margin) return;
        line.found.meets_overlap |= line.winding < 0 || line.winding > 1;
        const int steps = 1 + static_cast<int>(steps_across_box * (to - from) / size);
        Level last = level(line, from + margin);
        for (int step = 1; step <= steps; ++step) {
            const Level next = level(line, from + (to - from - margin) * step / steps);
            add_step(line, last, next, most_halvings);
            last = next;
        }
    }

    void add_step(Line& line, const Level& low, const Level& high, int halvings) const {
        const auto is_unsure = [](const Level& end) {
            return std::abs(end.excess) < unsure_within;
        };
        const bool crosses = (low.excess > 0) != (high.excess > 0);
        if (halvings > 0 && (crosses || (halvings > most_halvings - halvings_if_unsure &&
                                         is_unsure(low) != is_unsure(high)))) {
            const Level middle = level(line, (low.at + high.at) / 2);
            add_step(line, low, middle, halvings - 1);
            return add_step(line, middle, high, halvings - 1);
        }
        const double volume = (high.at - low.at) * section(line.axis);
        line.found.unsure += volume * ((is_unsure(low) ? 0.5 : 0) + (is_unsure(high) ? 0.5 : 0));
        const double edge =
            crosses ? low.at + (high.at - low.at) * low.excess / (low.excess - high.excess)
                    : high.at;
        add_rod(line, low.at, edge, low.excess > 0);
        add_rod(line, edge, high.at, high.excess > 0);
    }

    void add_rod(Line& line, double from, double to, bool is_inside) const {
        const double volume = (to - from) * section(line.axis);
        if (is_inside != (line.winding > 0)) line.found.stray += volume;
        const double change = ((is_inside ? 1 : 0) - line.winding) * volume;
        if (change == 0) return;
        line.found.corrections.push_back(
            {{},
             {change, to_point(line.point((from + to) / 2)),
              change / 12 * outer((to - from) * unit_vector(line.axis))}});
    }

    // The area that one line stands for. Each axis gives a third of the result.
    [[nodiscard]] double section(std::size_t axis) const {
        const Vec3 size = size_of(bounds_);
        return size[(axis + 1) % 3] * size[(axis + 2) % 3] / (3 * lines_per_axis);
    }

    Enclosure closed_;
    Enclosure hull_;
    WindingField caps_;
    Bounds bounds_;
};

// Capped panels have no volume, and so no centre.
std::vector<PlacedMass> exact_part(std::span<const Triangle> closed) {
    const MassProperties whole = solid_properties(closed);
    if (!is_volume(whole.mass, area_of(closed), bounds_of(closed))) return {};
    return {{{}, whole}};
}

}  // namespace

constexpr double least_share_of_hull = 1e-6;  // A smaller volume counts as none.

std::optional<WrappedSolid> wrapped_solid(const Patched& surface) {
    const std::optional<Polyhedron> hull = convex_hull(corners_of(surface.faces));
    if (!hull) return std::nullopt;
    WrappedSolid result{.closed = surface.faces};
    for (const std::vector<Triangle>* caps : {&surface.firm_caps, &surface.loose_caps})
        result.closed.insert(result.closed.end(), caps->begin(), caps->end());

    const std::vector<Triangle> outline = triangles_of(*hull);
    const LineSampler sampler(result.closed, surface.loose_caps, outline);
    std::vector<LineSample> samples(3 * lines_per_axis);
    in_parallel(samples.size(), [&](std::size_t i) { samples[i] = sampler.sample(i % 3, i / 3); });

    std::vector<PlacedMass> terms = exact_part(result.closed);
    std::array<double, 3> by_axis{};
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const LineSample& sample = samples[i];
        terms.insert(terms.end(), sample.corrections.begin(), sample.corrections.end());
        for (const PlacedMass& rod : sample.corrections) by_axis.at(i % 3) += 3 * rod.in_part.mass;
        result.doubt += sample.unsure;
        result.stray += sample.stray;
        result.overlaps_itself |= sample.meets_overlap;
    }
    result.solid = combine(terms);
    const MassProperties most = solid_properties(*hull);
    if (!(result.solid.mass > least_share_of_hull * most.mass)) return std::nullopt;
    if (result.solid.mass > most.mass) result.solid = most;

    const auto [least_change, most_change] = std::minmax_element(by_axis.begin(), by_axis.end());
    result.doubt =
        (result.doubt + surface.firm_doubt + *most_change - *least_change) / result.solid.mass;
    result.stray /= result.solid.mass;
    return result;
}

}  // namespace massprop
