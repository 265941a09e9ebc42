#include "massprop/tables/sheet.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "massprop/diag/fault.hpp"
#include "massprop/diag/limits.hpp"
#include "massprop/diag/text.hpp"
#include "massprop/units/quantity.hpp"

namespace massprop {
namespace {

struct Header {
    std::vector<Column> columns;
    RecordReader rest;
    char delimiter;
};

bool has_column(const std::vector<Column>& columns, std::string_view name) {
    return std::any_of(columns.begin(), columns.end(), [&](const Column& column) {
        return column.kind != nullptr && column.kind->name == name && !column.is_tolerance;
    });
}

// The line and delimiter that give the most known headings. Titles above it give fewer.
std::optional<Header> find_header(const Source& source) {
    std::optional<Header> best;
    std::ptrdiff_t most_known = 0;
    for (const char delimiter : {'\t', ';', ',', '|'}) {
        RecordReader reader(source, delimiter);
        Diagnostics wrong_delimiter;
        for (std::size_t line = 0; line < limits::title_rows && !reader.at_end(); ++line) {
            const std::optional<Record> record =
                reporting(Place{}, wrong_delimiter, [&] { return reader.next(); });
            if (!record || record->size() > limits::table_columns) break;
            std::vector<Column> columns;
            for (const Field& field : *record) columns.push_back(column_from(field));
            const auto known =
                std::count_if(columns.begin(), columns.end(),
                              [](const Column& column) { return column.kind != nullptr; });
            if (known <= most_known) continue;
            most_known = known;
            best = Header{std::move(columns), reader, delimiter};
        }
    }
    return best;
}

bool can_weigh(const std::vector<Column>& columns) {
    return has_column(columns, "mass") || has_column(columns, "shape");
}

bool holds_nothing(std::string_view text, const Column& column) {
    // A minus is one of the two signs of the products.
    return text == "NA" || same_name(text, "n/a") ||
           (holds_numbers(column) &&
            (same_name(text, "na") || text == "-" || text == "\u2013" || text == "\u2014"));
}

class SheetReader {
public:
    SheetReader(const Source& source, Header header, Diagnostics& diagnostics)
        : source_(source),
          reader_(header.rest),
          diagnostics_(diagnostics),
          sheet_{.columns = std::move(header.columns), .delimiter = header.delimiter} {}

    Sheet read() {
        const bool has_shapes = has_column(sheet_.columns, "shape");
        for (Column& column : sheet_.columns) {
            if (column.kind != nullptr && column.kind->needs_shape && !has_shapes)
                column.kind = nullptr;
        }
        while (!reader_.at_end()) add(reader_.next());
        if (!sheet_.rows.empty() && take_as_units(sheet_.rows.front()))
            sheet_.rows.erase(sheet_.rows.begin());
        for (std::size_t i = 0; i < sheet_.columns.size(); ++i) {
            refuse_rival(i);
            read_unit(sheet_.columns[i]);
        }
        share_units();
        note_unused_columns();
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
            if (!is_filled(row[i])) continue;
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
        if (std::none_of(row.begin(), row.end(), is_filled)) return;
        if (sheet_.rows.size() == limits::parts) {
            throw Fault(Code::limit_exceeded,
                        fmt::format("the table is past the limit of {} rows", limits::parts),
                        "give alike parts one row and a count",
                        place_in(source_, row.front().span));
        }
        sheet_.rows.push_back(std::move(row));
    }

    // A second header line may give the units.
    bool take_as_units(const Record& row) {
        std::vector<std::size_t> filled;
        Diagnostics not_units;
        for (std::size_t i = 0; i < row.size(); ++i) {
            if (!holds_numbers(sheet_.columns[i]) || row[i].text.empty() || row[i].text == "[-]")
                continue;
            const std::string_view unit = unbracketed(row[i].text);
            const std::string& stated = sheet_.columns[i].unit_text;
            if ((!stated.empty() && stated != unit) || !parse_unit(unit, Place{}, not_units))
                return false;
            filled.push_back(i);
        }
        for (const std::size_t i : filled) sheet_.columns[i].unit_text = unbracketed(row[i].text);
        return !filled.empty();
    }

    void refuse_rival(std::size_t index) {
        const Column& column = sheet_.columns[index];
        // A part may well have both a name and an id.
        if (column.kind == nullptr || column.kind->name == "name") return;
        for (std::size_t i = 0; i < index; ++i) {
            const Column& other = sheet_.columns[i];
            if (other.kind != column.kind || other.is_tolerance != column.is_tolerance) continue;
            return report(Code::duplicate_key, column.heading,
                          fmt::format("the columns {} and {} mean the same",
                                      cited(other.heading.text), cited(column.heading.text)),
                          "rename the one that shouldn't be used");
        }
    }

    void read_unit(Column& column) {
        if (!holds_numbers(column) || column.unit_text.empty() || column.kind->name == "count")
            return;
        column.unit =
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

    void note_unused_columns() {
        std::vector<std::string> names;
        const Field* first = nullptr;
        std::string hint = "they are only ignored";
        for (std::size_t i = 0; i < sheet_.columns.size(); ++i) {
            const Field& heading = sheet_.columns[i].heading;
            const auto is_filled = [i](const Record& row) { return !row[i].text.empty(); };
            if (sheet_.columns[i].kind != nullptr ||
                (heading.text.empty() &&
                 std::none_of(sheet_.rows.begin(), sheet_.rows.end(), is_filled)))
                continue;
            names.push_back(heading.text.empty() ? fmt::format("number {}", i + 1)
                                                 : cited(heading.text));
            if (first == nullptr) first = &heading;
            if (const auto meant = closest(heading.text, column_names());
                meant && !same_name(*meant, heading.text))
                hint = fmt::format("if {} means '{}', rename it", names.back(), *meant);
        }
        if (first == nullptr) return;
        report(Code::column_unused, *first,
               fmt::format("columns that aren't used: {}", fmt::join(names, ", ")), hint);
    }

    const Source& source_;
    RecordReader reader_;
    Diagnostics& diagnostics_;
    Sheet sheet_;
};

}  // namespace

bool has_header(const Source& source) {
    const std::optional<Header> header = find_header(source);
    return header && can_weigh(header->columns);
}

std::optional<Sheet> read_sheet(const Source& source, Diagnostics& diagnostics) {
    std::optional<Header> header = find_header(source);
    const Place start = place_in(source, header ? header->columns.front().heading.span : Span{});
    if (!header || !can_weigh(header->columns)) {
        diagnostics.report(
            Code::table_invalid, start,
            header ? "the table has no 'mass' column"
                   : fmt::format("no header was found in the first {} lines", limits::title_rows),
            "a parts table starts with a line such as: name,mass (kg),x (mm),y (mm),z (mm)");
        return std::nullopt;
    }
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
        if (!best || column.rank < sheet.columns[*best].rank) best = i;
    }
    return best;
}

const Field* find_cell(const Sheet& sheet, const Record& row, std::string_view name,
                       bool is_tolerance) {
    const std::optional<std::size_t> column = find_column(sheet, name, is_tolerance);
    return column && !row[*column].text.empty() ? &row[*column] : nullptr;
}

}  // namespace massprop
