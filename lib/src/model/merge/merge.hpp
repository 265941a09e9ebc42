#pragma once

#include "massprop/diag/diagnostics.hpp"
#include "model/draft.hpp"

namespace massprop {

/// Takes a body in which each part weighs what it would alone, and each tool without a density
/// nothing. Wherever that plain sum won't do, it reduces the parts to what is left of them, marks
/// them `is_merged`, and sets `relative_error`.
///
/// `plan_merge` chooses the parts, by the rules in `Precedence`. Slices then measure what each
/// loses, or rays do if slices would take too long, and a `Reduction` applies that.
void merge_parts(DraftBody& body, Diagnostics& diagnostics);

}  // namespace massprop
