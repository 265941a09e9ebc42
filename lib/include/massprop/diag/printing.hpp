#pragma once

#include "massprop/diag/diagnostics.hpp"

namespace massprop {

/// As a compiler prints them: the place, the line with a caret, the part and the remedy.
std::string diagnostics_as_text(std::span<const Diagnostic> diagnostics, bool color);

/// The whole JSON output when there is no answer.
std::string refusal_as_json(std::span<const Diagnostic> diagnostics);

}  // namespace massprop
