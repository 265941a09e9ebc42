#pragma once

#include "massprop/model/model.hpp"
#include "massprop/tables/parts_table.hpp"

namespace massprop {

/// Warns of each that is over 0.5% off what the table's model weighs there.
void check_subtotals(const PartsTable& table, const Model& model, Diagnostics& diagnostics);

}  // namespace massprop
