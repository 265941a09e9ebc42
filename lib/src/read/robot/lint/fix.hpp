#pragma once

#include <optional>

#include "massprop/model/fix.hpp"
#include "massprop/model/model.hpp"
#include "read/robot/robot.hpp"
#include "read/text/splice.hpp"

namespace massprop {

/// The edits to the robot's main file, in order, that undo a clear mistake in an inertial, or else
/// recompute it from geometry. It warns of each faulty one that it has to leave.
std::vector<Edit> fix_inertials(const Robot& robot, const FixOptions& options,
                                Diagnostics& diagnostics);

}  // namespace massprop
