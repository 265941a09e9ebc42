#pragma once

#include <optional>
#include <string>

#include "massprop/diag/diagnostics.hpp"
#include "massprop/model/model.hpp"

namespace massprop {

/// How much to do for a mesh that is too large to be always checked in full.
enum class MeshDetail : std::uint8_t {
    totals,     ///< Streams it: enough for mass properties, but not for `emit`.
    triangles,  ///< Keeps its triangles too.
    checked,    ///< And runs every check.
};

struct LoadOptions {
    MeshDetail meshes = MeshDetail::triangles;
};

/// Reads a model file and all that it names; "-" is standard input. There is no model if it
/// reported an error, and then it has also reported what `evaluate` would find in the parts.
std::optional<Model> load_model(const std::string& path, Diagnostics& diagnostics,
                                const LoadOptions& options = {});

/// The same, for a file's content. Messages cite `path`, and the paths in it start from its folder.
std::optional<Model> parse_model(std::string content, const std::string& path,
                                 Diagnostics& diagnostics, const LoadOptions& options = {});

}  // namespace massprop
