#pragma once

#include <optional>

#include "massprop/model/model.hpp"
#include "read/robot/robot.hpp"
#include "read/text/splice.hpp"

namespace massprop {

struct FixOptions {
    bool is_for_all = false;          ///< Else only the inertials that `check` finds fault with.
    std::optional<double> density{};  ///< In place of each fixed link's stated mass.
    std::optional<double>
        total_mass{};                  ///< Gives all the links the one density that makes this up.
    std::vector<std::string> links{};  ///< If there are any, no other link changes.
    bool keeps_center = false;         ///< A recomputed tensor goes with the stated centre of mass.
    std::optional<Overlap> overlap{};  ///< Of the shapes that a tensor is recomputed from.
};

/// The edits to the robot's main file, in order, that undo a clear mistake in an inertial, or else
/// recompute it from geometry. It warns of each faulty one that it has to leave.
std::vector<Edit> fix_inertials(const Robot& robot, const FixOptions& options,
                                Diagnostics& diagnostics);

}  // namespace massprop
