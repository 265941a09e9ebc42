#pragma once

#include "read/sources.hpp"

namespace massprop {

/// The design at a node of a tree, which stands at `path`. Its models are named `name` unless it
/// says otherwise.
Design design_of(const Node& root, const std::string& path, const std::string& name,
                 std::shared_ptr<Sources> sources, bool is_table = false);

/// The design in the file at `path`. None for a mesh, or for a file that couldn't be parsed.
std::optional<Design> design_in(const Parsed& parsed, const std::string& path,
                                std::shared_ptr<Sources> sources, Diagnostics& diagnostics);

}  // namespace massprop
