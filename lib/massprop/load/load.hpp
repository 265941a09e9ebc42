#pragma once

#include <optional>
#include <string>

#include "massprop/diag/diagnostics.hpp"
#include "massprop/model/design.hpp"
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
    std::string root{};  ///< If not empty, no file outside this folder is read.
};

/// Reads a model file or a parts table and all that it names; "-" is standard input. There is no
/// model if it reported an error, and then it has also reported what `evaluate` would find in the
/// parts.
std::optional<Model> load_model(const std::string& path, Diagnostics& diagnostics,
                                const LoadOptions& options = {});

/// The same, for a file's content. Messages cite `path`, and the paths in it start from its folder.
std::optional<Model> parse_model(std::string content, const std::string& path,
                                 Diagnostics& diagnostics, const LoadOptions& options = {});

/// The same with the parameters left open, so that any case can be built. What is wrong with the
/// parts shows when one is. A design's builds share its files, so they mustn't run at once.
std::optional<Design> load_design(const std::string& path, Diagnostics& diagnostics,
                                  const LoadOptions& options = {});
std::optional<Design> parse_design(std::string content, const std::string& path,
                                   Diagnostics& diagnostics, const LoadOptions& options = {});

}  // namespace massprop
