#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "massprop/diag/text.hpp"

namespace massprop {

enum class Style : std::uint8_t { bold, faint, red, yellow, cyan, green };

std::string styled(std::string_view text, Style style, bool color);

/// How many columns UTF-8 text takes: two for East Asian characters, none for combining accents.
std::size_t display_width(std::string_view text);

}  // namespace massprop
