#include "write/text/weighings.hpp"

#include <utility>

#include <fmt/format.h>

#include "massprop/analysis/metrics.hpp"
#include "massprop/diag/text.hpp"
#include "write/text/diagnostics.hpp"
#include "write/text/figures.hpp"
#include "write/text/json_parts.hpp"

namespace massprop {
namespace {

using Estimates = std::array<std::optional<Estimate>, 3>;

Cell spread_cell(double uncertainty) {
    return uncertainty > 0 ? figure(uncertainty, 0, 2) : Cell{};
}

std::string words_on_missing(const Reconciled& one, const Measures& in) {
    const double mass = one.missing_mass;
    if (std::abs(mass) <= std::max(one.measured.mass.uncertainty, 1e-9 * one.body.total.mass))
        return "The mass agrees. If the centre doesn't, some mass is in the wrong place.";
    std::string words = fmt::format("The model {} {} {}", mass > 0 ? "lacks" : "has too much:",
                                    figure(in.mass(std::abs(mass))).text, in.mass.symbol());
    const char* joint = ", which as one lump is at ";
    for (std::size_t i = 0; i < 3; ++i) {
        const std::optional<Estimate>& place = one.missing_at.at(i);
        if (!place) continue;
        words += fmt::format("{}{} = {}", std::exchange(joint, ", "), axis_names.at(i),
                             figure(in.length(place->value), 1e-9, 4).text);
        if (place->uncertainty > 0)
            words += " ± " + spread_cell(in.length(place->uncertainty)).text;
        words += " " + in.length.symbol();
    }
    return words + ".";
}

Table weighing_table(const Reconciled& one, const UnitSystem& units) {
    Table table{"Weighing " + cited(one.weighing.name),
                {"", "measured", "±", "model", "difference"},
                {},
                words_on_missing(one, Measures(units))};
    for (const Metric& metric : metrics_of({})) {
        const std::optional<Estimate> measured = estimate_of(metric, one.measured);
        if (!measured) continue;
        const Measure in(units, metric.dimension);
        const double own = value_of(metric, one.body);
        const double noise = in(1e-10 * scale_of(metric, one.body));
        table.rows.push_back({{metric.name},
                              figure(in(measured->value), noise),
                              spread_cell(in(measured->uncertainty)),
                              figure(in(own), noise),
                              figure(in(measured->value - own), noise),
                              {in.symbol()}});
    }
    if (const std::optional<Estimate>& cross = one.measured.cross_percent)
        table.rows.push_back({{"cross weight"},
                              figure(cross->value),
                              spread_cell(cross->uncertainty),
                              {},
                              {},
                              {"%"}});
    return table;
}

void write_estimates(JsonWriter& json, std::string_view key, const Estimates& estimates,
                     double Estimate::*member, const Measure& in) {
    json.key(key).begin_array(JsonWriter::Layout::one_line);
    for (const std::optional<Estimate>& one : estimates) {
        if (one) {
            json.value(in((*one).*member));
        } else {
            json.raw("null");
        }
    }
    json.end();
}

void write_measured(JsonWriter& json, const Measurement& measured, double Estimate::*member,
                    const Measures& in) {
    json.member("mass", in.mass(measured.mass.*member));
    write_estimates(json, "center_of_mass", measured.center_of_mass, member, in.length);
    write_estimates(json, "moments", measured.moments, member, in.inertia);
    if (measured.cross_percent) json.member("cross_percent", (*measured.cross_percent).*member);
}

void write_weighing(JsonWriter& json, const Reconciled& one, const Measures& in) {
    json.begin_object()
        .member("name", one.weighing.name)
        .member("case", one.weighing.loading_case.name);
    write_measured(json.key("measured").begin_object(), one.measured, &Estimate::value, in);
    write_measured(json.end().key("uncertainty").begin_object(), one.measured,
                   &Estimate::uncertainty, in);
    const MassProperties& total = one.body.total;
    json.end().key("model").begin_object().member("mass", in.mass(total.mass));
    json.member("center_of_mass", in.length(to_vector(total.center_of_mass)))
        .member("moments", in.inertia(diagonal(inertia_about_com(total))));
    json.end().key("missing").begin_object().member("mass", in.mass(one.missing_mass));
    write_estimates(json, "center_of_mass", one.missing_at, &Estimate::value, in.length);
    json.end().end();
}

}  // namespace

std::vector<Table> weighing_tables(std::span<const Reconciled> weighings, const UnitSystem& units) {
    std::vector<Table> tables;
    for (const Reconciled& one : weighings) tables.push_back(weighing_table(one, units));
    return tables;
}

std::string weighings_json(std::span<const Reconciled> weighings, const UnitSystem& units,
                           std::span<const Diagnostic> diagnostics) {
    JsonWriter json;
    begin_result(json, weighings.front().body.model->name, units);
    json.key("weighings").begin_array();
    for (const Reconciled& one : weighings) write_weighing(json, one, Measures(units));
    write_diagnostics(json.end(), diagnostics);
    return json.end().take() + "\n";
}

}  // namespace massprop
