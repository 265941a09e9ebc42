#include "read/table/cell_writer.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/diag/fault.hpp"
#include "massprop/diag/text.hpp"
#include "read/table/figures.hpp"
#include "read/table/nodes.hpp"
#include "read/table/separators.hpp"
#include "read/text/json_writer.hpp"

namespace massprop {

void CellWriter::add_text(std::string_view key, std::string_view text, const Span& span) {
    tree_.add_string(key, span);
    tree_.add_string(text, span);
}

void CellWriter::add(std::string_view key, const Record& row, std::string_view column,
                     bool is_tolerance) {
    const std::optional<std::size_t> index = find_column(sheet_, column, is_tolerance);
    if (!index || row[*index].text.empty()) return;
    tree_.add_string(key, row[*index].span);
    add_value(row[*index], *index);
}

bool CellWriter::add_vector(std::string_view key, const Record& row,
                            const std::array<std::string, 3>& columns, bool is_tolerance) {
    const auto is_empty = [&](const std::string& column) {
        return find_cell(sheet_, row, column, is_tolerance) == nullptr;
    };
    const auto* first = std::find_if_not(columns.begin(), columns.end(), is_empty);
    if (first == columns.end()) return false;
    const Span span = find_cell(sheet_, row, *first, is_tolerance)->span;
    tree_.add_string(key, span);
    tree_.open(NodeKind::array, span.begin);
    for (const std::string& column : columns) {
        const std::size_t index = find_column(sheet_, column, is_tolerance).value_or(0);
        if (is_empty(column)) {
            tree_.add_number(0, span);
        } else {
            add_value(row[index], index);
        }
    }
    tree_.close(span.end);
    return true;
}

std::optional<double> CellWriter::number(const Record& row, std::string_view column) {
    const std::optional<std::size_t> index = find_column(sheet_, column);
    if (!index || row[*index].text.empty()) return std::nullopt;
    const std::optional<Quantity> found = quantity(row[*index].text, row[*index].span);
    if (!found) return std::nullopt;
    const Column& own = sheet_.columns[*index];
    return found->unit
               ? found->value
               : to_si(found->value,
                       own.unit ? own.unit->scale : scale_for(sheet_.units, own.kind->dimension));
}

bool CellWriter::flag(const Field& cell) {
    const std::optional<bool> is_true = flag_in(cell.text);
    if (!is_true) {
        diagnostics_.report(Code::wrong_type, place_in(tree_.source(), cell.span),
                            "expected true or false, but found " + cited(cell.text),
                            "write TRUE, or leave the cell empty");
    }
    return is_true.value_or(false);
}

void CellWriter::note_assumed_units() {
    if (bare_columns_.empty()) return;
    std::vector<std::string> assumed;
    for (const std::size_t i : bare_columns_) {
        const Column& column = sheet_.columns[i];
        const bool is_of_moment = column_from(column.heading).kind != column.kind &&
                                  column.kind->dimension == dimension::length &&
                                  column.basis != Basis::choice;
        assumed.push_back((is_of_moment ? "the arms of " : "") + column.heading.text + " in " +
                          unit_name_for(sheet_.units, column.kind->dimension));
    }
    diagnostics_.report(
        Code::unit_assumed,
        place_in(tree_.source(), sheet_.columns[*bare_columns_.begin()].heading.span),
        fmt::format("numbers without a unit were read with {}", fmt::join(assumed, ", ")),
        "state units in the header, as in 'mass (g)' or 'x [mm]'");
}

std::optional<Quantity> CellWriter::quantity(std::string_view text, const Span& span) {
    try {
        return parse_quantity(text);
    } catch (const Fault& fault) {
        const bool is_formula = text.starts_with('=') || text.starts_with('#');
        report_at(fault.code, tree_.source(), span, fault.what(),
                  is_formula ? "mend the formula, and save its value" : fault.hint, diagnostics_,
                  Severity::error);
        return std::nullopt;
    }
}

void CellWriter::add_number(std::string_view text, const Span& span, std::size_t column) {
    const Column& own = sheet_.columns[column];
    for (const std::string_view sign : {"±", "+/-", "+-"}) {
        if (own.is_tolerance && text.starts_with(sign)) text.remove_prefix(sign.size());
    }
    const bool is_table_unit =
        !own.unit || own.unit->name == unit_name_for(sheet_.units, own.kind->dimension);
    if (is_arithmetic(sheet_, text)) {
        if (!is_table_unit)
            report_at(
                Code::wrong_dimension, tree_.source(), span,
                "arithmetic is in the table's first unit of its kind, and this column has another",
                "give these columns one unit", diagnostics_);
        return tree_.add_string(text, span);
    }
    const Quantity found = quantity(text, span).value_or(Quantity{1});
    if (found.unit) return tree_.add_string(text, span);
    if (!is_table_unit)
        return tree_.add_string(round_trip(found.value) + " " + own.unit->name, span);
    if (!own.unit && own.kind->dimension != dimension::none && !own.is_tolerance &&
        found.value != 0)
        bare_columns_.insert(column);
    tree_.add_number(found.value, span);
}

void CellWriter::add_numbers(std::string_view text, const Span& span, std::size_t column) {
    tree_.open(NodeKind::array, span.begin);
    if (is_arithmetic(sheet_, text)) {
        for (const std::string_view item :
             split(unbracketed(text), text.find(';') != std::string_view::npos ? ';' : ','))
            add_number(item, span, column);
    } else {
        for (const std::string& number : numbers_in(text)) add_number(number, span, column);
    }
    tree_.close(span.end);
}

void CellWriter::add_value(const Field& cell, std::size_t column) {
    if (names_point(sheet_, sheet_.columns[column], cell.text))
        return tree_.add_string(cell.text, cell.span);
    switch (sheet_.columns[column].kind->cells) {
        case CellKind::text: return tree_.add_string(cell.text, cell.span);
        case CellKind::flag: return tree_.add_boolean(flag(cell), cell.span);
        case CellKind::number: return add_number(cell.text, cell.span, column);
        case CellKind::vector: return add_numbers(cell.text, cell.span, column);
        case CellKind::list: break;
    }
    // Either "0,0; 1,0" or "[[0, 0], [1, 0]]".
    std::string text = cell.text;
    std::replace_if(
        text.begin(), text.end(), [](char c) { return c == '[' || c == ']'; }, ';');
    tree_.open(NodeKind::array, cell.span.begin);
    for (const std::string_view point : split(text, ';')) {
        if (!point.empty() && point != ",") add_numbers(point, cell.span, column);
    }
    tree_.close(cell.span.end);
}

}  // namespace massprop
