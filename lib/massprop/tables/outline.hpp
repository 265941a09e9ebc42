#pragma once

#include <optional>
#include <vector>

#include "massprop/diag/diagnostics.hpp"
#include "massprop/tables/sheet.hpp"

namespace massprop {

/// Which of a sheet's rows hold which, by index.
struct Outline {
    std::vector<std::size_t> roots;
    std::vector<std::vector<std::size_t>> children;
    std::optional<std::size_t> total{};  ///< A closing row, which is no part.
};

std::optional<Outline> outline_of(const Sheet& sheet, const Source& source,
                                  Diagnostics& diagnostics);

/// Without the apostrophe that keeps a spreadsheet from running it.
std::string_view name_in(const Sheet& sheet, const Record& row);

}  // namespace massprop
