#include "read/table/unit_columns.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "massprop/diag/text.hpp"
#include "read/table/figures.hpp"

namespace massprop {
namespace {

bool holds_position(const Column& column) {
    return holds(column, "x") || holds(column, "y") || holds(column, "z");
}

bool holds_mass(const Column& column) {
    return holds(column, "mass") || holds(column, "total_mass");
}

// A length there may be that of the quantity, as in 3 m of cable, unless its place says otherwise.
bool may_give_lengths(const Sheet& sheet, std::size_t index) {
    const std::string name = split_heading(sheet.columns[index].heading.text).name;
    return name.starts_with("length") || name.starts_with("arm") || name.starts_with("position") ||
           (index > 0 && holds_position(sheet.columns[index - 1]));
}

class UnitColumn {
public:
    UnitColumn(Sheet& sheet, std::size_t index, const Source& source, Diagnostics& diagnostics)
        : sheet_(sheet), index_(index), source_(source), diagnostics_(diagnostics) {}

    // Returns the dimensions that it gave a unit to in any row.
    std::vector<Dimension> apply() {
        const bool gives_lengths = may_give_lengths(sheet_, index_);
        std::vector<Dimension> given;
        for (Record& row : sheet_.rows) {
            const std::optional<Unit> unit = unit_in_heading(unbracketed(row[index_].text));
            const bool is_of_mesh = find_cell(sheet_, row, "file") != nullptr;
            if (unit && (unit->dimension == dimension::mass ||
                         (unit->dimension == dimension::length && gives_lengths && !is_of_mesh))) {
                give(*unit, row);
                if (std::find(given.begin(), given.end(), unit->dimension) == given.end())
                    given.push_back(unit->dimension);
            } else if (is_of_mesh) {
                continue;
            }
            row[index_].text.clear();
        }
        return given;
    }

private:
    void give(const Unit& unit, Record& row) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            const Column& column = sheet_.columns[i];
            if (!(unit.dimension == dimension::mass ? holds_mass(column) : holds_position(column)))
                continue;
            const std::optional<Quantity> number = quantity_in(row[i].text);
            if (!number || number->unit || (i > index_ && has_own_unit_column(i))) continue;
            if (!column.unit) {
                row[i].text += " " + unit.name;
            } else if (column.unit->name != unit.name && !holds(column, "total_mass")) {
                report_at(Code::unit_assumed, source_, row[index_].span,
                          fmt::format("this row's unit is {}, but {} was read in {}, as its "
                                      "heading says",
                                      unit.name, cited(row[i].text), column.unit->name),
                          "take the unit out of the heading, or add `column` ignore=" +
                              cited(sheet_.columns[index_].heading.text),
                          diagnostics_, Severity::warning);
            }
        }
    }

    [[nodiscard]] bool has_own_unit_column(std::size_t column) const {
        return column + 1 < sheet_.columns.size() && holds(sheet_.columns[column + 1], "unit");
    }

    Sheet& sheet_;
    std::size_t index_;
    const Source& source_;
    Diagnostics& diagnostics_;
};

// Where the other rows each state their unit, there is no default to fall back on.
void warn_of_bare_mass(const Sheet& sheet, const Source& source, Diagnostics& diagnostics) {
    const std::optional<std::size_t> column = find_column(sheet, "mass");
    if (!column || sheet.columns[*column].unit) return;
    for (const Record& row : sheet.rows) {
        const Field& cell = row[*column];
        const std::optional<Quantity> mass = quantity_in(cell.text);
        if (!mass || mass->unit || mass->value == 0) continue;
        report_at(Code::unit_assumed, source, cell.span,
                  fmt::format("this row gives no unit of mass, so {} was read in {}",
                              cited(cell.text), sheet.units.mass.name),
                  "fill in its unit, such as g or kg", diagnostics, Severity::warning);
    }
}

}  // namespace

void apply_unit_columns(Sheet& sheet, const Source& source, Diagnostics& diagnostics) {
    bool has_given_masses = false;
    for (std::size_t i = 0; i < sheet.columns.size(); ++i) {
        if (!holds(sheet.columns[i], "unit")) continue;
        const std::vector<Dimension> given = UnitColumn(sheet, i, source, diagnostics).apply();
        has_given_masses |= std::find(given.begin(), given.end(), dimension::mass) != given.end();
        if (given.empty() && !find_column(sheet, "file")) sheet.columns[i].kind = nullptr;
    }
    if (has_given_masses) warn_of_bare_mass(sheet, source, diagnostics);
}

}  // namespace massprop
