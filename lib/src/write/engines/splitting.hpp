#pragma once

#include <map>
#include <vector>

#include "massprop/emit/emit.hpp"

namespace massprop {

/// The convex hulls that stand for each solid that is concave.
using Splitting = std::map<const Solid*, std::vector<Hull>>;

/// Reports counts that no hull or split can have.
void check_mesh_options(const MeshOptions& options, Diagnostics& diagnostics);

/// Whether they ask for other collision shapes than the default ones.
bool chooses_colliders(const MeshOptions& options);

/// Empty unless the options ask for convex pieces. It says how well each solid's fit.
Splitting split_concave(const Body& body, const MeshOptions& options, Diagnostics& diagnostics);

}  // namespace massprop
