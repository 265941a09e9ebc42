#include "core/diag/source.hpp"

#include <algorithm>

#include "massprop/diag/text.hpp"

namespace massprop {
namespace {

constexpr std::size_t context_bytes = 70;

std::size_t count_lines(std::string_view text) {
    std::size_t lines = 1;
    for (std::size_t at = 0; (at = text.find('\n', at)) != std::string_view::npos; ++at) ++lines;
    for (std::size_t at = 0; (at = text.find('\r', at)) != std::string_view::npos; ++at) {
        if (text.substr(at + 1, 1) != "\n") ++lines;
    }
    return lines;
}

std::string tail_of(std::string_view text) {
    if (text.size() <= context_bytes) return std::string(text);
    text.remove_prefix(text.size() - context_bytes);
    while (!text.empty() && continues_character(text.front())) text.remove_prefix(1);
    return "..." + std::string(text);
}

}  // namespace

Place place_in(std::string_view file, std::string_view text, std::size_t begin, std::size_t end) {
    begin = std::min(begin, text.size());
    const auto is_line_end = [](char c) { return c == '\n' || c == '\r'; };
    const std::string_view earlier = text.substr(0, begin);
    const std::string_view before(
        std::find_if(earlier.rbegin(), earlier.rend(), is_line_end).base(), earlier.end());
    std::string_view rest = text.substr(begin, 3 * context_bytes);
    rest = {rest.begin(), std::find_if(rest.begin(), rest.end(), is_line_end)};
    const std::string_view marked = rest.substr(0, end > begin ? end - begin : 0);
    return {.file = std::string(file),
            .line = count_lines(earlier),
            .column = count_characters(before) + 1,
            .before = tail_of(before),
            .marked = abridged(marked, context_bytes),
            .after = marked.size() > context_bytes
                         ? ""
                         : abridged(rest.substr(marked.size()), context_bytes)};
}

Place place_in(const Source& source, std::size_t begin, std::size_t end) {
    Place place = place_in(source.name, source.text, begin, end);
    if (source.sheet.empty()) return place;

    const std::string_view earlier = std::string_view(source.text).substr(0, begin);
    const std::string_view row = earlier.substr(earlier.rfind('\n') + 1);
    place.column = 1 + static_cast<std::size_t>(std::count(row.begin(), row.end(), '\t'));
    std::string letters;
    for (std::size_t column = place.column; column > 0; column = (column - 1) / 26)
        letters.insert(0, 1, static_cast<char>('A' + (column - 1) % 26));
    place.cell = source.sheet + "!" + letters + std::to_string(place.line);
    return place;
}

}  // namespace massprop
