#pragma once

#include <array>

#include "massprop/units/quantity.hpp"
#include "read/table/sheet.hpp"

namespace massprop {

/// A number as a sheet shows it, in SI.
struct ShownNumber {
    double value = 0;
    double rounding = 0;     ///< Half a unit of its last digit.
    std::size_t digits = 0;  ///< Without the zeros at either end.
};

/// What a row states. A cell that can't be read states nothing here, and is reported later.
struct RowFigures {
    std::optional<double> count;
    std::optional<ShownNumber> mass;   ///< Of one item.
    std::optional<ShownNumber> total;  ///< Of all of them.
    std::array<std::optional<ShownNumber>, 3> position;
    bool is_cut_out = false;
    bool is_by_shape = false;  ///< Only a model can say what it weighs, or where its centre is.
};

/// None unless the text is a number, with or without a unit.
std::optional<Quantity> quantity_in(std::string_view text);

/// None also for another dimension than the column's.
std::optional<ShownNumber> figure_in(const Sheet& sheet, const Record& row,
                                     std::optional<std::size_t> column);

std::vector<RowFigures> figures_of(const Sheet& sheet);

/// The mass of all the row's items.
std::optional<double> line_mass(const RowFigures& row);

bool is_placed(const RowFigures& row);

/// Whether a flag's cell says yes, or none if it says neither yes nor no.
std::optional<bool> flag_in(std::string_view text);

}  // namespace massprop
