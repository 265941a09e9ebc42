#pragma once

#include "massprop/tables/outline.hpp"
#include "massprop/tables/parts_table.hpp"

namespace massprop {

/// Fills an empty tree, whose source is the sheet's, with the model that the rows describe.
std::vector<Subtotal> build_table_tree(const Sheet& sheet, const Outline& outline, Tree& tree,
                                       Diagnostics& diagnostics);

}  // namespace massprop
