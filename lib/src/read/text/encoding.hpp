#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/diag/source.hpp"
#include "massprop/diag/diagnostics.hpp"

namespace massprop {

/// A file's bytes as UTF-8 without a byte-order mark. Reads UTF-8, UTF-16 and UTF-32 in either
/// byte order; anything else is taken as Windows-1252, with a note.
std::optional<Source> decode_text(std::string name, std::string bytes, Diagnostics& diagnostics);

/// The same, but it throws a Fault. A file whose words nobody will see needs no `notes`.
Source utf8_text(std::string name, std::string bytes, Diagnostics* notes = nullptr);

/// With U+FFFD for whatever isn't UTF-8, as in a file's name or an argument, which can be any
/// bytes.
std::string valid_utf8(std::string_view bytes);

}  // namespace massprop
