#include "read/table/implied_cells.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "massprop/math/sym3.hpp"
#include "massprop/math/vec3.hpp"
#include "read/text/json_writer.hpp"

namespace massprop {
namespace {

std::string negated(std::string_view text) {
    return text.starts_with('-') ? std::string(text.substr(1)) : "-" + std::string(text);
}

std::optional<std::size_t> moment_column(const Sheet& sheet, std::size_t axis) {
    return find_column(sheet, fmt::format("moment_{}", axis_names.at(axis)));
}

// A column that stands in for another lends it its heading, for messages, and its unit.
std::size_t stand_in(Sheet& sheet, std::string_view name, std::size_t origin,
                     const std::optional<Unit>& unit) {
    if (const auto own = find_column(sheet, name)) return *own;
    const std::size_t added = column_for(sheet, name);
    sheet.columns[added].heading = sheet.columns[origin].heading;
    sheet.columns[added].unit = unit;
    return added;
}

// Bare where the figure that it follows from was, so that the assumed unit is noted.
std::string cell_text(const Sheet& sheet, std::size_t column, double value, bool has_unit) {
    const Column& own = sheet.columns[column];
    if (has_unit && !own.unit)
        return round_trip(value) + " " + unit_name_for({}, own.kind->dimension);
    return round_trip(
        from_si(value, own.unit ? own.unit->scale : scale_for(sheet.units, own.kind->dimension)));
}

bool has_unit(const Sheet& sheet, const Record& row, std::size_t column) {
    return sheet.columns[column].unit || quantity_in(row[column].text).value_or(Quantity{}).unit;
}

void fill_in_masses(Sheet& sheet, std::span<const RowFigures> figures) {
    const std::optional<std::size_t> total = find_column(sheet, "total_mass");
    if (!total) return;
    const std::size_t mass = stand_in(sheet, "mass", *total, sheet.columns[*total].unit);
    for (std::size_t i = 0; i < figures.size(); ++i) {
        Record& row = sheet.rows[i];
        if (!row[mass].text.empty() || row[*total].text.empty()) continue;
        row[mass] = row[*total];
        const double count = figures[i].count.value_or(1);
        if (figures[i].total && count > 0)
            row[mass].text = cell_text(sheet, mass, figures[i].total->value / count,
                                       has_unit(sheet, row, *total));
    }
}

// What the moments must be multiplied by, as the rows that also have an arm show it: a sheet may
// be in hundreds without saying so. None if they mostly disagree, and so are something else.
std::optional<double> moment_factor(const Sheet& sheet, std::span<const RowFigures> figures,
                                    std::size_t axis) {
    const std::optional<std::size_t> column = moment_column(sheet, axis);
    if (!column) return std::nullopt;
    std::vector<double> ratios;
    for (std::size_t i = 0; i < figures.size(); ++i) {
        const auto moment = figure_in(sheet, sheet.rows[i], column);
        const auto& arm = figures[i].position.at(axis);
        const double product = line_mass(figures[i]).value_or(0) * (arm ? arm->value : 0);
        if (moment && moment->value != 0 && product != 0) ratios.push_back(product / moment->value);
    }
    if (ratios.empty()) return 1;
    const auto share_near = [&](double factor) {
        return std::count_if(ratios.begin(), ratios.end(),
                             [&](double ratio) { return std::abs(ratio / factor - 1) < 0.05; });
    };
    for (const double factor : {1.0, 1e3, 1e2, 1e-3}) {
        if (2 * share_near(factor) >= std::ssize(ratios)) return factor;
    }
    return std::nullopt;
}

void fill_in_arms(Sheet& sheet, std::vector<RowFigures>& figures, std::size_t axis) {
    const std::optional<std::size_t> column = moment_column(sheet, axis);
    const std::optional<double> factor = moment_factor(sheet, figures, axis);
    if (column && !factor) sheet.columns[*column].kind = nullptr;
    if (!factor) return;
    sheet.columns[*column].multiplier *= *factor;
    const std::size_t arm = stand_in(sheet, axis_names.at(axis), *column, std::nullopt);
    for (std::size_t i = 0; i < figures.size(); ++i) {
        Record& row = sheet.rows[i];
        const double mass = line_mass(figures[i]).value_or(0);
        if (!row[arm].text.empty() || row[*column].text.empty() || mass == 0) continue;
        row[arm] = row[*column];
        const std::optional<ShownNumber> moment = figure_in(sheet, row, column);
        if (!moment) continue;
        row[arm].text = cell_text(sheet, arm, moment->value / mass, has_unit(sheet, row, *column));
        // A sum of moments carries the rounding of several.
        figures[i].position.at(axis) = ShownNumber{
            moment->value / mass, 3 * moment->rounding / std::abs(mass), moment->digits};
    }
}

// Either for one assembly, or for all. Each factor may itself be rounded.
bool is_product(const ShownNumber& stated, double product, double rounding, double assemblies) {
    const auto is_near = [&](double times) {
        return std::abs(stated.value - times * product) <=
               stated.rounding + times * (rounding + 0.005 * std::abs(product));
    };
    return is_near(1) || is_near(assemblies);
}

}  // namespace

void mark_negative_rows(Sheet& sheet) {
    const std::optional<std::size_t> mass = find_column(sheet, "mass");
    if (!mass || !find_column(sheet, "products")) return;
    for (Record& row : sheet.rows) {
        const auto is_negated = [&](std::string_view entry) {
            const auto moment = figure_in(sheet, row, find_column(sheet, entry));
            return moment && moment->value <= 0;
        };
        if (!row[*mass].text.starts_with('-') ||
            !std::all_of(tensor_entry_names.begin(), tensor_entry_names.begin() + 3, is_negated))
            continue;
        const std::size_t subtract = column_for(sheet, "subtract");
        row[subtract].text = "true";
        for (std::size_t i = 0; i < row.size(); ++i) {
            const Column& column = sheet.columns[i];
            if (!row[i].text.empty() && holds_numbers(column) && !column.is_tolerance &&
                (i == *mass || column.kind->dimension == dimension::inertia))
                row[i].text = negated(row[i].text);
        }
    }
}

void fill_in_implied_cells(Sheet& sheet, std::vector<RowFigures>& figures) {
    fill_in_masses(sheet, figures);
    for (std::size_t axis = 0; axis < 3; ++axis) fill_in_arms(sheet, figures, axis);
}

void check_implied_cells(const Sheet& sheet, std::span<const RowFigures> figures,
                         std::span<const double> assemblies, const Source& source,
                         Diagnostics& diagnostics) {
    const std::array moments{moment_column(sheet, 0), moment_column(sheet, 1),
                             moment_column(sheet, 2)};
    for (std::size_t i = 0; i < figures.size(); ++i) {
        const RowFigures& own = figures[i];
        const Record& row = sheet.rows[i];
        const std::optional<double> mass = line_mass(own);
        if (assemblies[i] == 0 || !mass || std::isnan(*mass)) continue;
        const double rounding = own.mass ? own.mass->rounding * own.count.value_or(1) : 0;
        if (own.total &&
            !is_product(*own.total, *mass, std::min(rounding, 0.05 * *mass), assemblies[i]))
            report_at(Code::subtotal_differs, source, find_cell(sheet, row, "total_mass")->span,
                      "this total isn't the row's mass times its count, which is " +
                          describe(*mass, dimension::mass, sheet.units),
                      "the mass and the count are used; mend whichever is wrong", diagnostics);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const auto moment = figure_in(sheet, row, moments.at(axis));
            const auto& arm = own.position.at(axis);
            if (!moment || !arm || std::isnan(arm->value) ||
                is_product(*moment, *mass * arm->value,
                           std::abs(*mass) * arm->rounding + rounding * std::abs(arm->value),
                           assemblies[i]))
                continue;
            report_at(Code::moment_differs, source, row[*moments.at(axis)].span,
                      "this moment isn't the row's mass times its arm: it means an arm of " +
                          describe(moment->value / *mass, dimension::length, sheet.units),
                      "the arm is used; mend whichever is wrong", diagnostics);
        }
    }
}

}  // namespace massprop
