#pragma once

#include <string>
#include <string_view>

#include "massprop/diag/place.hpp"

namespace massprop {

/// Not for standard input or an option's value, whose names are in angle brackets.
inline bool is_in_file(const Place& place) {
    return !place.file.empty() && !place.file.starts_with('<');
}

/// A file's text, in UTF-8.
struct Source {
    std::string name;
    std::string text;
    /// If the text stands for a workbook's sheet, with a line for each row and tabs between the
    /// cells.
    std::string sheet{};
};

/// The place of the bytes [begin, end) of `text`. Lines end in LF, CRLF or CR.
Place place_in(std::string_view file, std::string_view text, std::size_t begin, std::size_t end);

Place place_in(const Source& source, std::size_t begin, std::size_t end);

}  // namespace massprop
