#pragma once

#include <span>
#include <string>
#include <vector>

#include "massprop/analysis/reconcile.hpp"
#include "write/text/table.hpp"

namespace massprop {

std::vector<Table> weighing_tables(std::span<const Reconciled> weighings, const UnitSystem& units);

std::string weighings_json(std::span<const Reconciled> weighings, const UnitSystem& units,
                           std::span<const Diagnostic> diagnostics);

}  // namespace massprop
