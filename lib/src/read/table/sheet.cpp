#include "read/table/sheet.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/diag/fault.hpp"
#include "core/diag/limits.hpp"
#include "massprop/diag/text.hpp"
#include "massprop/units/quantity.hpp"
#include "read/table/figures.hpp"
#include "read/table/header.hpp"

namespace massprop {
namespace {

bool holds_nothing(std::string_view text, const Column& column) {
    if (holds(column, "name") && text == "NA") return false;
    // A minus is one of the two signs of the products.
    return text == "NA" || same_name(text, "n/a") ||
           (holds_numbers(column) &&
            (same_name(text, "na") || text == "-" || text == "\u2013" || text == "\u2014"));
}

auto precedence(const Column& column) {
    return std::pair(column.basis != Basis::choice, column.rank);
}

class SheetReader {
public:
    SheetReader(const Source& source, HeaderLine header, Diagnostics& diagnostics)
        : source_(source),
          reader_(header.rest),
          diagnostics_(diagnostics),
          sheet_{.columns = std::move(header.columns), .delimiter = header.delimiter} {}

    Sheet read() {
        const bool has_shapes = find_column(sheet_, "shape").has_value();
        for (Column& column : sheet_.columns) {
            if (column.kind != nullptr && column.kind->needs_shape && !has_shapes)
                column.kind = nullptr;
        }
        while (!reader_.at_end()) add(reader_.next());
        if (!sheet_.rows.empty() && take_as_units(sheet_.rows.front())) {
            sheet_.rows.erase(sheet_.rows.begin());
            sheet_.blocks.erase(sheet_.blocks.begin());
        }
        for (std::size_t i = 0; i < sheet_.columns.size(); ++i) weigh_tentative(i);
        for (std::size_t i = 0; i < sheet_.columns.size(); ++i) settle_rivalry(i);
        for (Column& column : sheet_.columns) read_unit(column);
        share_units();
        return std::move(sheet_);
    }

private:
    void report(Code code, const Field& field, std::string message, std::string hint) {
        diagnostics_.report(code, place_in(source_, field.span), std::move(message),
                            std::move(hint));
    }

    void add(Record row) {
        const std::size_t width = sheet_.columns.size();
        const auto is_filled = [](const Field& field) { return !field.text.empty(); };
        for (std::size_t i = width; i < row.size(); ++i) {
            // In a workbook it is a remark beside the table, and not a stray delimiter.
            if (!is_filled(row[i]) || !source_.sheet.empty()) continue;
            throw Fault(
                Code::table_invalid,
                fmt::format("the row has {} cells, but the header has {}", row.size(), width),
                fmt::format("put quotes round any name or number that has a '{}' in it",
                            sheet_.delimiter),
                place_in(source_, row[i].span));
        }
        const std::size_t end = row.back().span.end;
        row.resize(width, {"", {end, end}});
        for (std::size_t i = 0; i < width; ++i) {
            if (holds_nothing(row[i].text, sheet_.columns[i])) row[i].text.clear();
        }
        // A long sheet repeats its header on each page.
        if (std::none_of(row.begin(), row.end(), is_filled) || is_header(row)) {
            ++block_;
            return;
        }
        if (sheet_.rows.size() == limits::parts) {
            throw Fault(Code::limit_exceeded,
                        fmt::format("the table is past the limit of {} rows", limits::parts),
                        "give alike parts one row and a count",
                        place_in(source_, row.front().span));
        }
        sheet_.rows.push_back(std::move(row));
        sheet_.blocks.push_back(block_);
    }

    [[nodiscard]] bool is_header(const Record& row) const {
        return std::equal(row.begin(), row.end(), sheet_.columns.begin(),
                          [](const Field& cell, const Column& column) {
                              return cell.text == column.heading.text;
                          });
    }

    // A second header line may give the units.
    bool take_as_units(const Record& row) {
        std::vector<std::size_t> filled;
        bool has_unit = false;
        for (std::size_t i = 0; i < row.size(); ++i) {
            if (row[i].text.empty() || row[i].text == "[-]") continue;
            const Column& column = sheet_.columns[i];
            const std::string_view unit = unbracketed(row[i].text);
            const bool fits = (column.unit_text.empty() || column.unit_text == unit) &&
                              unit_in_heading(unit).has_value();
            if (holds_numbers(column) && column.basis != Basis::tentative && !fits) return false;
            if (fits || !is_digit(row[i].text.front())) filled.push_back(i);
            has_unit |= fits && holds_numbers(column);
        }
        if (!has_unit) return false;
        for (const std::size_t i : filled) {
            Column& column = sheet_.columns[i];
            const Heading stated = split_heading(fmt::format("({})", unbracketed(row[i].text)));
            column.unit_text = stated.unit;
            column.multiplier *= stated.multiplier;
        }
        return true;
    }

    void weigh_tentative(std::size_t index) {
        Column& column = sheet_.columns[index];
        if (column.basis != Basis::tentative || !holds_numbers(column)) return;
        const std::optional<Unit> unit = unit_in_heading(column.unit_text);
        const bool unit_fits = column.unit_text.empty() || column.is_tolerance ||
                               (unit && unit->dimension == column.kind->dimension);
        if (!unit_fits || !has_numbers(sheet_, index)) column.kind = nullptr;
        // Ships' sheets put a plain "Moment" after each arm.
        if (!holds(column, "moment_x") || index == 0) return;
        for (const std::string axis : {"y", "z"}) {
            if (holds(sheet_.columns[index - 1], axis) && find_column(sheet_, "moment_x") != index)
                column.kind = find_named(column_kinds(), "moment_" + axis);
        }
    }

    void settle_rivalry(std::size_t index) {
        Column& column = sheet_.columns[index];
        // A part may well have both a name and an id, and each figure a unit beside it.
        if (column.kind == nullptr || holds(column, "name") || holds(column, "description") ||
            holds(column, "unit"))
            return;
        const Column& best =
            sheet_.columns[*find_column(sheet_, column.kind->name, column.is_tolerance)];
        if (&best == &column) return;
        if (column.basis == best.basis && column.basis != Basis::tentative)
            return report(
                Code::duplicate_key, std::max(&best, &std::as_const(column))->heading,
                fmt::format("the columns {} and {} mean the same", cited(best.heading.text),
                            cited(column.heading.text)),
                fmt::format("rename one, or choose with `column` {}=HEADING", column.kind->name));
        column.kind = nullptr;
        column.basis = Basis::displaced;
    }

    void read_unit(Column& column) {
        if (!holds_numbers(column) || column.unit_text.empty() || column.kind->name == "count")
            return;
        column.unit = unit_in_heading(column.unit_text);
        if (!column.unit)
            parse_unit(column.unit_text, place_in(source_, column.heading.span), diagnostics_);
        const Dimension& wanted = column.kind->dimension;
        if (!column.unit || column.unit->dimension == wanted || column.kind->name == "fill" ||
            (column.unit->name == "%" && column.kind->name == "mass"))
            return;
        report(Code::wrong_dimension, column.heading,
               fmt::format("{} measures {}, but this column holds {}", cited(column.unit_text),
                           describe(column.unit->dimension), describe(wanted)),
               "use a unit such as " + unit_name_for({}, wanted));
    }

    // The first unit of each dimension is the table's. A tolerance has that of its column.
    void share_units() {
        for (const Dimension& dimension : {dimension::length, dimension::mass, dimension::angle,
                                           dimension::density, dimension::inertia}) {
            const auto first = std::find_if(sheet_.columns.begin(), sheet_.columns.end(),
                                            [&](const Column& column) {
                                                return column.unit && !column.is_tolerance &&
                                                       column.unit->dimension == dimension;
                                            });
            if (first != sheet_.columns.end()) set_unit(sheet_.units, *first->unit);
        }
        for (Column& column : sheet_.columns) {
            if (column.kind == nullptr || !column.is_tolerance || column.unit) continue;
            if (const auto own = find_column(sheet_, column.kind->name))
                column.unit = sheet_.columns[*own].unit;
        }
    }

    const Source& source_;
    RecordReader reader_;
    Diagnostics& diagnostics_;
    Sheet sheet_;
    std::size_t block_ = 0;
};

}  // namespace

std::optional<Sheet> read_sheet(const Source& source, std::span<const ColumnChoice> choices,
                                Diagnostics& diagnostics) {
    std::optional<HeaderLine> header = read_header(source, choices, diagnostics);
    if (!header) return std::nullopt;
    const Place start = place_in(source, header->columns.front().heading.span);
    const std::size_t errors = diagnostics.errors();
    std::optional<Sheet> sheet = reporting(start, diagnostics, [&] {
        return SheetReader(source, std::move(*header), diagnostics).read();
    });
    if (sheet && sheet->rows.empty())
        diagnostics.report(Code::table_invalid, start, "the table has no rows under its header",
                           "add a row for each part");
    if (diagnostics.errors() > errors) return std::nullopt;
    return sheet;
}

std::optional<std::size_t> find_column(const Sheet& sheet, std::string_view name,
                                       bool is_tolerance) {
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < sheet.columns.size(); ++i) {
        const Column& column = sheet.columns[i];
        if (column.kind == nullptr || column.is_tolerance != is_tolerance ||
            column.kind->name != name)
            continue;
        if (!best || precedence(column) < precedence(sheet.columns[*best])) best = i;
    }
    return best;
}

const Field* find_cell(const Sheet& sheet, const Record& row, std::string_view name,
                       bool is_tolerance) {
    const std::optional<std::size_t> column = find_column(sheet, name, is_tolerance);
    return column && !row[*column].text.empty() ? &row[*column] : nullptr;
}

bool has_numbers(const Sheet& sheet, std::size_t column) {
    return std::any_of(sheet.rows.begin(), sheet.rows.end(), [&](const Record& row) {
        const std::string& text = row[column].text;
        return text.find_first_of("0123456789") != std::string::npos && !is_letter(text.front());
    });
}

std::size_t column_for(Sheet& sheet, std::string_view name) {
    if (const auto known = find_column(sheet, name)) return *known;
    sheet.columns.push_back({.kind = find_named(column_kinds(), name),
                             .heading = {std::string(name), sheet.columns.front().heading.span}});
    for (Record& row : sheet.rows) row.push_back({"", span_of(row)});
    for (Record& row : sheet.nodes) row.push_back({"", span_of(row)});
    return sheet.columns.size() - 1;
}

Span span_of(const Record& row) {
    Span span = row.front().span;
    for (const Field& cell : row) span.end = std::max(span.end, cell.span.end);
    return span;
}

void report_at(Code code, const Source& source, const Span& span, std::string message,
               std::string hint, Diagnostics& diagnostics, std::optional<Severity> severity) {
    const Severity level = severity.value_or(rule_for(code).severity);
    const bool is_shown = diagnostics.count(level) < limits::diagnostics_per_severity;
    diagnostics.report(level, code, is_shown ? place_in(source, span) : Place{}, std::move(message),
                       std::move(hint));
}

bool is_arithmetic(const Sheet& sheet, std::string_view text) {
    const auto is_in_name = [](char c) {
        return is_letter(c) || is_digit(c) || c == '_' || !is_ascii(c);
    };
    const bool mentions_one =
        std::any_of(sheet.parameters.begin(), sheet.parameters.end(), [&](const std::string& name) {
            for (std::size_t at = 0; (at = text.find(name, at)) != std::string_view::npos; ++at) {
                const std::size_t end = at + name.size();
                // Right after a number, it is a unit.
                const std::string_view before = trimmed(text.substr(0, at));
                if ((before.empty() || (!is_in_name(before.back()) && before.back() != '.')) &&
                    (end == text.size() || !is_in_name(text[end])))
                    return true;
            }
            return false;
        });
    return mentions_one && !quantity_in(text);
}

}  // namespace massprop
