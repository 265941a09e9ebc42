#pragma once

#include <optional>
#include <string_view>

#include "massprop/syntax/delimited.hpp"
#include "massprop/units/unit.hpp"

namespace massprop {

enum class CellKind : std::uint8_t { text, flag, number, vector, list };

/// What a column of a parts table can hold.
struct ColumnKind {
    std::string name;
    CellKind cells = CellKind::text;
    Dimension dimension{};
    bool needs_shape = false;    ///< Without a `shape` beside it, it only describes the part.
    std::string_view aliases{};  ///< Separated by spaces, the better first.
};

struct Column {
    const ColumnKind* kind = nullptr;  ///< Null if the heading means nothing here.
    bool is_tolerance = false;
    std::size_t rank = 0;  ///< Of the alias in the heading: 0 for the kind's own name.
    std::string unit_text{};
    std::optional<Unit> unit{};
    Field heading{};
};

/// In any letter case, with or without separators and a unit: "Mass (lb)", "sigma_Cx", "x_mm".
/// The unit is left as text.
Column column_from(const Field& heading);

std::vector<std::string_view> column_names();

/// The text within outer brackets, or all of it.
std::string_view unbracketed(std::string_view text);

inline bool holds_numbers(const Column& column) {
    return column.kind != nullptr && column.kind->cells >= CellKind::number;
}

}  // namespace massprop
