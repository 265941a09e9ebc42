#pragma once

#include "massprop/load/load.hpp"
#include "read/robot/lint/fix.hpp"

namespace massprop {

/// A URDF, SDF or MJCF file with its inertials recomputed. It writes nothing.
std::optional<FixedFile> fix_file(const std::string& path, const FixOptions& options,
                                  const LoadOptions& load, Diagnostics& diagnostics);

}  // namespace massprop
