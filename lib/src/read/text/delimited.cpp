#include "read/text/delimited.hpp"

#include <algorithm>
#include <array>

#include "core/diag/fault.hpp"
#include "massprop/diag/text.hpp"

namespace massprop {

Record RecordReader::next() {
    const std::string& text = source_->text;
    Record record;
    do {
        record.push_back(next_field());
    } while (!at_end() && text[at_++] == delimiter_);
    if (!at_end() && text[at_ - 1] == '\r' && text[at_] == '\n') ++at_;
    return record;
}

Field RecordReader::next_field() {
    const std::string_view text = source_->text;
    while (!at_end() && text[at_] == ' ') ++at_;
    const std::size_t begin = at_;
    // A quote anywhere else is a character like any other, as in 19" rack.
    std::string content = !at_end() && text[at_] == '"' ? take_quoted() : "";
    const std::array ends{delimiter_, '\n', '\r'};
    const std::size_t end =
        std::min(text.find_first_of(ends.data(), at_, ends.size()), text.size());
    content += text.substr(at_, end - at_);
    at_ = end;
    return {std::string(trimmed(content)), {begin, end}};
}

std::string RecordReader::take_quoted() {
    const std::string_view text = source_->text;
    const std::size_t opening = at_;
    std::string content;
    for (;;) {
        const std::size_t quote = text.find('"', at_ + 1);
        if (quote == std::string_view::npos) {
            throw Fault(Code::syntax, "this quote is never closed",
                        "close it; within quotes, write a quote twice",
                        place_in(*source_, {opening, opening + 1}));
        }
        content += text.substr(at_ + 1, quote - at_ - 1);
        at_ = quote + 1;
        if (at_end() || text[at_] != '"') return content;
        content += '"';
    }
}

}  // namespace massprop
