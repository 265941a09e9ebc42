#pragma once

#include <memory>

#include "massprop/diag/diagnostics.hpp"
#include "read/text/tree.hpp"

namespace massprop {

/// Parses JSON with comments and trailing commas. Null after a syntax error. A duplicate key is an
/// error too, but leaves a tree, so that other faults can be found in the same run.
std::shared_ptr<const Tree> parse_json(Source source, Diagnostics& diagnostics);

/// Adds the value at `offset` in a source that has been parsed before.
void parse_json_value(Tree& tree, std::size_t offset);

}  // namespace massprop
