#pragma once

#include "read/robot/element.hpp"

namespace massprop {

/// Reports what is misspelt, misplaced, doubled or at odds in one MJCF file. `holder` is the tag of
/// the element that includes it, or "mujoco" for a main file.
void report_mjcf_mistakes(const Element& root, std::string_view holder, Diagnostics& diagnostics);

}  // namespace massprop
