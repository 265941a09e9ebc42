#include "read/text/splice.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "massprop/diag/text.hpp"

namespace massprop {
namespace {

// How a file's bytes stand to its UTF-8 text.
struct Coding {
    std::size_t width = 0;  // Of a code unit; 0 for UTF-8.
    bool is_big_endian = false;

    [[nodiscard]] std::size_t size_of(std::string_view utf8) const {
        const auto pairs = std::count_if(
            utf8.begin(), utf8.end(), [](char c) { return static_cast<unsigned char>(c) >= 0xf0; });
        return width == 0 ? utf8.size()
                          : width * (count_characters(utf8) +
                                     (width == 2 ? static_cast<std::size_t>(pairs) : 0));
    }

    [[nodiscard]] std::string encoded(std::string_view ascii) const {
        std::string bytes;
        const std::size_t zeros = width > 1 ? width - 1 : 0;
        for (const char c : ascii)
            bytes.append(is_big_endian ? zeros : 0, '\0')
                .append(1, c)
                .append(is_big_endian ? 0 : zeros, '\0');
        return bytes;
    }
};

// Whatever the encoding, the text's last character is ASCII: XML ends in a bracket or a space.
Coding coding_of(std::string_view bytes, std::string_view text) {
    if (bytes.ends_with(text)) return {};
    const std::size_t ratio = bytes.size() / count_characters(text);
    return {ratio >= 4 ? 4 : ratio >= 2 ? 2U : 1U, bytes.back() != '\0'};
}

std::size_t line_start(std::string_view text, std::size_t at, int lines_back) {
    at = at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
    return lines_back == 0 || at == 0 ? at : line_start(text, at - 1, lines_back - 1);
}

std::size_t line_end(std::string_view text, std::size_t at, int lines_on) {
    at = std::min(text.find('\n', at), text.size() - 1) + 1;
    return lines_on == 0 || at == text.size() ? at : line_end(text, at, lines_on - 1);
}

// Appends the lines of `text`, each after `mark`, and returns their number.
std::size_t add_lines(std::string& hunk, char mark, std::string_view text) {
    std::size_t count = 0;
    for (; !text.empty(); ++count) {
        const std::string_view line = text.substr(0, line_end(text, 0, 0));
        hunk += fmt::format("{}{}{}", mark, line,
                            line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
        text.remove_prefix(line.size());
    }
    return count;
}

// The same edits, each widened to whole lines; those that then share a line become one.
std::vector<Edit> by_lines(std::string_view text, std::span<const Edit> edits) {
    std::vector<Edit> whole;
    std::size_t copied = 0;
    for (const Edit& edit : edits) {
        if (whole.empty() || edit.span.begin >= whole.back().span.end) {
            if (!whole.empty())
                whole.back().text += text.substr(copied, whole.back().span.end - copied);
            whole.push_back({{copied = line_start(text, edit.span.begin, 0), 0}, ""});
        }
        whole.back().text.append(text.substr(copied, edit.span.begin - copied)).append(edit.text);
        whole.back().span.end = line_end(text, copied = edit.span.end, 0);
    }
    if (!whole.empty()) whole.back().text += text.substr(copied, whole.back().span.end - copied);
    return whole;
}

}  // namespace

std::string spliced(std::string_view bytes, const Source& source, std::span<const Edit> edits) {
    const std::string_view text = source.text;
    const Coding coding = coding_of(bytes, text);
    std::size_t at = bytes.size() - coding.size_of(text);  // After any byte-order mark.
    std::string result(bytes.substr(0, at));
    std::size_t done = 0;
    for (const Edit& edit : edits) {
        const std::size_t kept = coding.size_of(text.substr(done, edit.span.begin - done));
        result.append(bytes.substr(at, kept)).append(coding.encoded(edit.text));
        at += kept + coding.size_of(text.substr(edit.span.begin, edit.span.end - edit.span.begin));
        done = edit.span.end;
    }
    return result.append(bytes.substr(at));
}

std::string unified_diff(const Source& source, std::span<const Edit> edits) {
    const std::string_view text = source.text;
    const auto between = [&](std::size_t begin, std::size_t end) {
        return text.substr(begin, end - begin);
    };
    const auto context_end = [&](const Edit& edit) {
        return edit.span.end == text.size() ? text.size() : line_end(text, edit.span.end, 2);
    };
    const std::vector<Edit> changes = by_lines(text, edits);
    std::string diff = changes.empty() ? "" : fmt::format("--- {0}\n+++ {0}\n", source.name);
    std::size_t old_line = 1;
    std::size_t new_line = 1;
    std::size_t at = 0;
    for (auto change = changes.begin(); change != changes.end();) {
        const std::size_t start = line_start(text, change->span.begin, 3);
        const auto skipped =
            static_cast<std::size_t>(std::count(text.data() + at, text.data() + start, '\n'));
        std::string hunk;
        std::size_t same = 0;
        std::size_t removed = 0;
        std::size_t added = 0;
        at = start;
        do {
            same += add_lines(hunk, ' ', between(at, change->span.begin));
            removed += add_lines(hunk, '-', between(change->span.begin, at = change->span.end));
            added += add_lines(hunk, '+', change->text);
        } while (++change != changes.end() &&
                 line_start(text, change->span.begin, 3) <= context_end(change[-1]));
        same += add_lines(hunk, ' ', between(at, context_end(change[-1])));
        at = context_end(change[-1]);
        diff += fmt::format("@@ -{},{} +{},{} @@\n{}", old_line + skipped, same + removed,
                            new_line + skipped, same + added, hunk);
        old_line += skipped + same + removed;
        new_line += skipped + same + added;
    }
    return diff;
}

}  // namespace massprop
