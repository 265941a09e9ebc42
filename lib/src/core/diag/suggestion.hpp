#pragma once

#include "core/diag/limits.hpp"
#include "massprop/diag/diagnostics.hpp"
#include "massprop/diag/text.hpp"

namespace massprop {

/// As `suggestion`, among as many of the user's own names as there may be mistakes. It passes over
/// all of them, so it stops once there are more errors than are shown.
template <class Rows, class NameOf>
std::string suggestion_among(std::string_view typed, const Rows& rows, NameOf name_of,
                             const Diagnostics& diagnostics) {
    if (diagnostics.errors() > limits::diagnostics_per_severity) return "check its spelling";
    std::vector<std::string_view> names;
    for (const auto& row : rows) names.emplace_back(name_of(row));
    return suggestion(typed, names);
}

template <class Rows>
std::string suggestion_among(std::string_view typed, const Rows& rows,
                             const Diagnostics& diagnostics) {
    return suggestion_among(
        typed, rows, [](const auto& row) -> std::string_view { return row.name; }, diagnostics);
}

}  // namespace massprop
