#pragma once

#include "geometry/shapes/kind.hpp"
#include "model/recipe.hpp"
#include "read/sources.hpp"

// A model of one part, whose keys are `LoadOptions::part`. They are read by the same code as a
// file's, so that they mean the same. The key `unit` is that of all its bare lengths.
namespace massprop {

/// Every shape's, the mass sources and the pose.
std::vector<Key> one_part_keys();

inline bool is_repeatable(const Key& key) {
    return key.type == "names" || key.type == "assign";
}

/// Whether the options say what a mesh weighs.
bool states_mass(const LoadOptions& options);

std::optional<Recipe> recipe_for_shape(const std::string& shape, const LoadOptions& options,
                                       Diagnostics& diagnostics);

std::optional<Recipe> recipe_for_mesh(const InputFile& file,
                                      const std::shared_ptr<Sources>& sources,
                                      Diagnostics& diagnostics);

}  // namespace massprop
