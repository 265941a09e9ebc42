#include "write/text/terminal.hpp"

#include <algorithm>
#include <array>

#include "massprop/diag/text.hpp"

namespace massprop {

std::string styled(std::string_view text, Style style, bool color) {
    constexpr std::array<const char*, 6> codes{"1", "2", "1;31", "1;33", "1;36", "1;32"};
    if (!color) return std::string(text);
    return std::string("\033[") + codes.at(static_cast<std::size_t>(style)) + "m" +
           std::string(text) + "\033[0m";
}

std::size_t display_width(std::string_view text) {
    // The first byte of a character is enough to tell these blocks apart.
    std::size_t width = 0;
    for (const char c : text) {
        const auto lead = static_cast<unsigned char>(c);
        if (continues_character(c) || lead == 0xcc) continue;
        width += (lead >= 0xe3 && lead <= 0xed) || lead >= 0xf0 ? 2 : 1;
    }
    return width;
}

}  // namespace massprop
