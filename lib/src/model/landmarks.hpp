#pragma once

#include "massprop/diag/diagnostics.hpp"
#include "model/draft.hpp"

namespace massprop {

/// Gathers the named points of the model, its includes and its mesh files.
void place_points(DraftBody& body, Diagnostics& diagnostics);

/// Moves the matter of each part or group that states its centre of mass, inner ones first.
void move_to_stated_centers(DraftBody& body, Diagnostics& diagnostics);

}  // namespace massprop
