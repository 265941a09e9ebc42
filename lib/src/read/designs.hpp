#pragma once

#include "model/recipe.hpp"
#include "read/sources.hpp"

namespace massprop {

/// The recipe at a node of a tree, which stands at `path`. Its models are named `name` unless it
/// says otherwise.
Recipe recipe_for(const Node& root, const std::string& path, const std::string& name,
                  std::shared_ptr<Sources> sources, bool is_table = false);

/// The recipe in the file at `path`. None for a mesh, or for a file that couldn't be parsed.
std::optional<Recipe> recipe_in(const Parsed& parsed, const std::string& path,
                                std::shared_ptr<Sources> sources, Diagnostics& diagnostics);

}  // namespace massprop
