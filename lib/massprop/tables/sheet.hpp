#pragma once

#include <optional>
#include <vector>

#include "massprop/diag/diagnostics.hpp"
#include "massprop/tables/columns.hpp"

namespace massprop {

/// A parts table as text: its columns, and the rows under them that hold anything.
struct Sheet {
    std::vector<Column> columns;
    std::vector<Record> rows;  ///< Each as long as the header. Cells such as "NA" are empty.
    UnitSystem units;          ///< Those of the headings, for the columns that state none.
    char delimiter = ',';
};

/// Whether some line near the top could be a parts table's header.
bool has_header(const Source& source);

/// Finds the delimiter and the header, and reads the rest.
std::optional<Sheet> read_sheet(const Source& source, Diagnostics& diagnostics);

/// The index of the column that is best named for this.
std::optional<std::size_t> find_column(const Sheet& sheet, std::string_view name,
                                       bool is_tolerance = false);

/// Null for an empty cell, or if there is no such column.
const Field* find_cell(const Sheet& sheet, const Record& row, std::string_view name,
                       bool is_tolerance = false);

inline Span span_of(const Record& row) {
    return {row.front().span.begin, row.back().span.end};
}

}  // namespace massprop
