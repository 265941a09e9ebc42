#include "write/text/uncertainty.hpp"

#include <fmt/format.h>

#include "analysis/uncertainty.hpp"
#include "analysis/wording.hpp"
#include "massprop/analysis/metrics.hpp"
#include "model/joints/excerpt.hpp"
#include "write/text/figures.hpp"

namespace massprop {
namespace {

struct Uncertainty {
    Metric metric;
    double rss;
    Spread worst;
    std::vector<Contributor> contributors;
};

// In the order of `metrics_of`: the mass, the centre, the tensor's entries, and the rest.
std::vector<Uncertainty> uncertainties_of(const Body& body, std::size_t most_contributors) {
    const std::vector<ToleranceRange> ranges = tolerance_ranges_of(body);
    std::vector<Uncertainty> all;
    if (ranges.empty()) return all;
    for (const Metric& metric : metrics_of(body.vehicle)) {
        if (metric.kind == MetricKind::principal || metric.kind == MetricKind::principal_tilt)
            continue;
        all.push_back({metric, root_sum_square(response_of(metric, body), body, ranges),
                       spread_of(metric, Stacking::worst_case, body, ranges),
                       contributors_to(metric, body, ranges, most_contributors)});
    }
    return all;
}

constexpr std::size_t first_of_vehicle = 10;

void write_rss(JsonWriter& json, std::span<const Uncertainty> all, const UnitSystem& units) {
    const Measures in(units);
    json.key("rss").begin_object().member("mass", in.mass(all[0].rss));
    json.member("center_of_mass", in.length(Vec3{all[1].rss, all[2].rss, all[3].rss}));
    json.member("inertia", in.inertia(Sym3{all[4].rss, all[5].rss, all[6].rss, all[7].rss,
                                           all[8].rss, all[9].rss}));
    json.key("quantities").begin_object();
    for (const Uncertainty& one : all.subspan(first_of_vehicle))
        json.member(one.metric.name, in_output(one.rss, one.metric, units));
    json.end().end();
}

void write_worst_case(JsonWriter& json, std::span<const Uncertainty> all, const UnitSystem& units) {
    const auto write_range = [&](const Uncertainty& one) {
        json.begin_array(JsonWriter::Layout::one_line);
        json.value(in_output(one.worst.low, one.metric, units))
            .value(in_output(one.worst.high, one.metric, units))
            .end();
    };
    json.key("worst_case").begin_object().key("mass");
    write_range(all[0]);
    json.key("center_of_mass").begin_array();
    for (const Uncertainty& one : all.subspan(1, 3)) write_range(one);
    json.end().key("quantities").begin_object();
    for (const Uncertainty& one : all.subspan(4)) {
        json.key(one.metric.name);
        write_range(one);
    }
    json.end().key("bounds").begin_array(JsonWriter::Layout::one_line);
    for (const Uncertainty& one : all) {
        if (one.worst.low_is_bound || one.worst.high_is_bound) json.value(one.metric.name);
    }
    json.end().end();
}

}  // namespace

std::optional<Table> uncertainty_table(const Body& body, const UnitSystem& units) {
    Table table{"Tolerances",
                {"", "", "± rss", "worst low", "worst high", "most from"},
                {},
                "* A bound: the tolerances may not reach so far. Shares are of the rss squared."};
    for (const Uncertainty& one : uncertainties_of(body, 3)) {
        const Metric& metric = one.metric;
        if (metric.kind == MetricKind::inertia && metric.index > 2) continue;
        const auto cell = [&](double value, bool is_bound) {
            Cell shown = figure(value, metric, units, noise_floor * scale_of(metric, body));
            if (is_bound) shown.text += '*';
            return shown;
        };
        table.rows.push_back({{metric.name},
                              {Measure(units, metric.dimension).symbol()},
                              cell(one.rss, false),
                              cell(one.worst.low, one.worst.low_is_bound),
                              cell(one.worst.high, one.worst.high_is_bound),
                              {describe_contributors(one.contributors)}});
    }
    return table.rows.empty() ? std::nullopt : std::optional(table);
}

void write_uncertainty(JsonWriter& json, const Body& body, const UnitSystem& units) {
    const std::vector<Uncertainty> all = uncertainties_of(body, 5);
    if (all.empty()) return;
    json.key("uncertainty").begin_object();
    write_rss(json, all, units);
    write_worst_case(json, all, units);
    json.key("contributors").begin_object();
    for (const Uncertainty& one : all) {
        json.key(one.metric.name).begin_array();
        for (const Contributor& part : one.contributors)
            json.begin_object(JsonWriter::Layout::one_line)
                .member("path", part.path)
                .member("share", part.share)
                .end();
        json.end();
    }
    json.end().end();
}

}  // namespace massprop
