#include "read/table/figures.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/diag/fault.hpp"
#include "massprop/diag/text.hpp"

namespace massprop {
namespace {

// Sets the digits, and the rounding in the text's own unit. A typed fraction is exact.
ShownNumber precision_of(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_of("0123456789."), text.size()));
    const std::string_view numeral = text.substr(0, text.find_first_not_of("0123456789."));
    std::string_view rest = text.substr(numeral.size());
    int exponent = 0;
    if (rest.starts_with('e') || rest.starts_with('E')) {
        rest.remove_prefix(rest.substr(1).starts_with('+') ? 2 : 1);
        std::from_chars(rest.data(), rest.data() + rest.size(), exponent);
    }
    const std::size_t point = numeral.find('.');
    const std::size_t decimals = point == std::string_view::npos ? 0 : numeral.size() - point - 1;
    const std::string digits = replaced(numeral, ".", "");
    const std::size_t first = digits.find_first_not_of('0');
    return {.rounding = rest.find('/') != std::string_view::npos
                            ? 0
                            : 0.5 * std::pow(10, exponent - static_cast<double>(decimals)),
            .digits = first == std::string::npos ? 0 : digits.find_last_not_of('0') - first + 1};
}

}  // namespace

std::optional<Quantity> quantity_in(std::string_view text) {
    if (text.find_first_of("0123456789") == std::string_view::npos) return std::nullopt;
    try {
        return parse_quantity(text);
    } catch (const Fault&) {
        return std::nullopt;
    }
}

std::optional<ShownNumber> figure_in(const Sheet& sheet, const Record& row,
                                     std::optional<std::size_t> column) {
    // Its value isn't known yet, so no sum agrees with it.
    if (column && is_arithmetic(sheet, row[*column].text)) return ShownNumber{std::nan("")};
    const std::optional<Quantity> found = column ? quantity_in(row[*column].text) : std::nullopt;
    if (!found) return std::nullopt;
    const Column& own = sheet.columns[*column];
    if (found->unit && found->dimension != own.kind->dimension) return std::nullopt;
    const Scale scale = found->unit ? found->unit->scale
                        : own.unit  ? own.unit->scale
                                    : scale_for(sheet.units, own.kind->dimension);
    ShownNumber figure = precision_of(row[*column].text);
    figure.value = own.multiplier * (found->unit ? found->value : to_si(found->value, scale));
    figure.rounding = own.multiplier * to_si(figure.rounding, scale);
    return figure;
}

std::vector<RowFigures> figures_of(const Sheet& sheet) {
    const auto column = [&](std::string_view name) { return find_column(sheet, name); };
    const auto count = column("count");
    const auto mass = column("mass");
    const auto total = column("total_mass");
    const auto subtract = column("subtract");
    const auto shape = column("shape");
    const std::array position{column("x"), column("y"), column("z")};

    std::vector<RowFigures> figures;
    figures.reserve(sheet.rows.size());
    for (const Record& row : sheet.rows) {
        RowFigures& own = figures.emplace_back();
        if (const auto items = figure_in(sheet, row, count)) own.count = items->value;
        own.mass = figure_in(sheet, row, mass);
        own.total = figure_in(sheet, row, total);
        for (std::size_t axis = 0; axis < 3; ++axis)
            own.position.at(axis) = figure_in(sheet, row, position.at(axis));
        own.is_cut_out = subtract && flag_in(row[*subtract].text).value_or(false);
        own.is_by_shape = shape && !row[*shape].text.empty();
    }
    return figures;
}

std::optional<double> line_mass(const RowFigures& row) {
    if (row.mass) return row.mass->value * row.count.value_or(1);
    return row.total ? std::optional(row.total->value) : std::nullopt;
}

bool is_placed(const RowFigures& row) {
    return std::any_of(row.position.begin(), row.position.end(),
                       [](const std::optional<ShownNumber>& figure) { return figure.has_value(); });
}

std::optional<bool> flag_in(std::string_view text) {
    const std::string word = lower_case(text);
    if (word == "true" || word == "yes" || word == "1" || word == "x") return true;
    if (word == "false" || word == "no" || word == "0") return false;
    return std::nullopt;
}

}  // namespace massprop
