#pragma once

#include <optional>
#include <string>

#include "massprop/diag/diagnostics.hpp"
#include "massprop/model/model.hpp"

namespace massprop {

/// Reads a model file and all that it includes; "-" is standard input. There is no model if it
/// reported an error, and then it has also reported what `evaluate` would find in the parts.
std::optional<Model> load_model(const std::string& path, Diagnostics& diagnostics);

/// The same, for a file's content. Messages cite `path`, and includes start from its folder.
std::optional<Model> parse_model(std::string content, const std::string& path,
                                 Diagnostics& diagnostics);

}  // namespace massprop
