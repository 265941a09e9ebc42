#pragma once

#include "massprop/diag/diagnostics.hpp"
#include "massprop/model/body.hpp"

namespace massprop {

/// Warns of a vehicle that would fall over, or lift a wheel.
void look_for_warnings(const Body& body, Diagnostics& diagnostics);

/// Notes a wheel whose load is negative. It is cheap, and qualifies the wheel loads wherever they
/// are shown.
void note_lifting_wheels(const Body& body, Diagnostics& diagnostics);

}  // namespace massprop
