#pragma once

#include <span>

#include "massprop/analysis/diff.hpp"
#include "write/text/table.hpp"

namespace massprop {

// What `massprop diff` prints.

std::vector<Table> comparison_tables(const Comparison& comparison);

std::string comparison_json(const Comparison& comparison, std::span<const Diagnostic> diagnostics);

}  // namespace massprop
