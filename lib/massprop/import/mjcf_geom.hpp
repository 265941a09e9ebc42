#pragma once

#include "massprop/import/mjcf_document.hpp"
#include "massprop/import/robot.hpp"

namespace massprop {

/// In the frame of the element around it. Throws a Fault.
PlacedSolid read_mjcf_geom(const Styled& geom, const MjcfDocument& document,
                           Diagnostics& diagnostics);

}  // namespace massprop
