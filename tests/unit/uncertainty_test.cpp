#include "analysis/uncertainty.hpp"

#include <algorithm>

#include "analysis/envelope.hpp"
#include "massprop/analysis/metrics.hpp"
#include "model/draft.hpp"
#include "support.hpp"

namespace massprop::test {
namespace {

// Two parts, and a turned group of a part and a cut-out. All but the last have a tolerance.
struct Assembly {
    std::array<Part, 4> solids;
    Pose model_from_group;
    std::array<Tolerance, 4> tolerances;  // The last is the group's.
};

Assembly random_assembly(Random& random) {
    Assembly assembly{.model_from_group = {to_point(random.vector(0.3)), random.rotation()}};
    for (Part& solid : assembly.solids)
        solid = box(random.sizes(), random.between(4, 9),
                    {to_point(random.vector(0.8)), random.rotation()});
    assembly.solids[2] =
        cut_out(box({0.01, 0.02, 0.03}, 0.4,
                    {assembly.solids[3].parent_from_part.position + Vec3{0.02, 0, 0.01}}));
    for (Tolerance& tolerance : assembly.tolerances)
        tolerance = {.mass = random.between(0, 1), .position = 0.15 * random.sizes()};
    return assembly;
}

Body body_with(std::vector<Part> parts) {
    const Vehicle vehicle{{{"a"}, {"b"}, {"c"}, {"d"}}, Chord{0.4, 1.3}};
    Diagnostics diagnostics;
    return evaluate({.parts = std::move(parts),
                     .points = {{"a", {2, 1.5, -2}},
                                {"b", {2.2, -1.4, -2}},
                                {"c", {-2, 1.7, -2}},
                                {"d", {-1.8, -1.6, -2}}},
                     .vehicle = vehicle},
                    diagnostics)
        .value();
}

Body nominal_body(Assembly assembly) {
    Part group{.parent_from_part = assembly.model_from_group};
    for (std::size_t i = 0; i < 4; ++i)
        (i < 3 ? assembly.solids.at(i) : group).tolerance = assembly.tolerances.at(i);
    group.content = group_of({assembly.solids[2], assembly.solids[3]});
    return body_with({assembly.solids[0], assembly.solids[1], group});
}

// The body with each of the 16 tolerances used by its own factor, worked out piece by piece.
Body varied(const Body& nominal, const Assembly& assembly, const std::array<double, 16>& use) {
    std::vector<PlacedMass> masses(nominal.masses.begin(), nominal.masses.end());
    const auto shift = [&](std::size_t i) {
        return scaling(assembly.tolerances.at(i).position) *
               Vec3{use.at(4 * i), use.at(4 * i + 1), use.at(4 * i + 2)};
    };
    const auto added = [&](std::size_t i) {
        return use.at(4 * i + 3) * assembly.tolerances.at(i).mass;
    };
    const MassProperties group = combine(std::span<const PlacedMass>(masses).subspan(2));
    masses.push_back({{}, scaled(group, added(3) / group.mass)});
    for (std::size_t i = 0; i < 5; ++i) {
        const Vec3 own = i < 2    ? shift(i)
                         : i == 2 ? assembly.model_from_group.rotation * shift(2)
                                  : Vec3{};
        Point& position = masses[i].model_from_part.position;
        position = position + own + (i < 2 ? Vec3{} : shift(3));
        MassProperties& part = masses[i].in_part;
        if (i < 3) part = scaled(part, 1 + added(i) / part.mass);
    }
    BodyState body = nominal.state();
    body.total = combine(masses);
    body.principal = principal_frame(masses, body.total);
    return Body(std::make_shared<const BodyState>(std::move(body)));
}

std::array<double, 16> corner(std::size_t bits) {
    std::array<double, 16> use{};
    for (std::size_t i = 0; i < use.size(); ++i) use.at(i) = ((bits >> i) & 1U) == 0 ? -1 : 1;
    return use;
}

}  // namespace

TEST_CASE("worst cases agree with trying every corner") {
    Random random;
    for (int round = 0; round < 3; ++round) {
        const Assembly assembly = random_assembly(random);
        const Body body = nominal_body(assembly);
        const std::vector<ToleranceRange> ranges = tolerance_ranges_of(body);
        const std::vector<Metric> metrics = metrics_of(body.model->vehicle);
        const Envelope envelope{find_metric("mac_percent", body.model->vehicle),
                                metrics[0],
                                {{-90, 10}, {150, 2}, {110, 40}, {-30, 30}}};
        std::vector<Spread> seen(metrics.size(), {1e99, -1e99});
        double least_margin = 1e99;
        for (std::size_t bits = 0; bits < 1U << 16U; ++bits) {
            const Body one = varied(body, assembly, corner(bits));
            for (std::size_t i = 0; i < metrics.size(); ++i) {
                const double value = value_of(metrics[i], one);
                seen[i] = {std::min(seen[i].low, value), std::max(seen[i].high, value)};
            }
            least_margin =
                std::min(least_margin, worst_point(envelope, std::nullopt, one, {}).margin);
        }
        for (std::size_t i = 0; i < metrics.size(); ++i) {
            CAPTURE(metrics[i].name);
            const Spread spread = spread_of(metrics[i], Stacking::worst_case, body, ranges);
            const double rounding = 1e-12 * scale_of(metrics[i], body);
            CHECK((spread.low_is_bound ? spread.low < seen[i].low + rounding
                                       : std::abs(spread.low - seen[i].low) < rounding));
            CHECK((spread.high_is_bound ? spread.high > seen[i].high - rounding
                                        : std::abs(spread.high - seen[i].high) < rounding));
            CHECK(spread.low_is_bound == ratios_of(metrics[i], body).empty());
        }
        CHECK(least_margin > 0);
        CHECK(std::abs(worst_point(envelope, Stacking::worst_case, body, ranges).margin -
                       least_margin) < 1e-10);
    }
}

TEST_CASE("the root-sum-square agrees with finite differences") {
    Random random;
    const Assembly assembly = random_assembly(random);
    const Body body = nominal_body(assembly);
    for (const Metric& metric : metrics_of(body.model->vehicle)) {
        CAPTURE(metric.name);
        double squares = 0;
        for (std::size_t i = 0; i < 16; ++i) {
            const auto value_with = [&](double step) {
                std::array<double, 16> use{};
                use.at(i) = step;
                return value_of(metric, varied(body, assembly, use));
            };
            squares += std::pow((value_with(1e-5) - value_with(-1e-5)) / 2e-5, 2);
        }
        const double rss =
            root_sum_square(response_of(metric, body), body, tolerance_ranges_of(body));
        CHECK((metric.kind == MetricKind::principal_tilt
                   ? rss >= std::sqrt(squares)
                   : relative_error(rss, std::sqrt(squares)) < 1e-6));
    }
}

}  // namespace massprop::test
