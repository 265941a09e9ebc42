#pragma once

#include "model/merge/precedence.hpp"

namespace massprop {

/// Warns of each cut-out that is subtracted whole, because it states its mass or is under `add`,
/// though it removes matter that isn't there.
void warn_of_stray_cut_outs(const Body& body, const Precedence& precedence, const Spaces& spaces,
                            Diagnostics& diagnostics);

}  // namespace massprop
