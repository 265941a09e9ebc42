#pragma once

#include <span>
#include <string>

#include "massprop/diag/diagnostics.hpp"
#include "massprop/diag/printing.hpp"
#include "read/text/json_writer.hpp"

namespace massprop {

/// The version of every JSON output.
inline constexpr std::size_t output_version = 1;

/// Adds the member "diagnostics".
void write_diagnostics(JsonWriter& json, std::span<const Diagnostic> diagnostics);

/// "file:line:column", or as much of that as is known.
std::string location_of(const Place& place);

}  // namespace massprop
