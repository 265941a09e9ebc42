#include "read/text/encoding.hpp"

#include <algorithm>
#include <bit>

#include <iconv.h>
#include <utf8.h>

#include "core/diag/fault.hpp"
#include "massprop/diag/text.hpp"

namespace massprop {
namespace {

struct Encoding {
    const char* name;
    std::size_t unit_bytes;
};

// What a file may be in if it isn't UTF-8.
constexpr auto other_encodings = std::to_array<Encoding>(
    {{"CP1252", 1}, {"UTF-32LE", 4}, {"UTF-32BE", 4}, {"UTF-16LE", 2}, {"UTF-16BE", 2}});

constexpr std::string_view byte_order_mark = "\ufeff";

// A unit that means nothing becomes U+FFFD.
std::string as_utf8(std::string bytes, const Encoding& encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding.name);
    if (std::bit_cast<std::intptr_t>(converter) == -1)
        throw Fault(Code::encoding_invalid,
                    std::string("this system can't convert ") + encoding.name,
                    "save the file as UTF-8");
    std::string text(3 * bytes.size() / encoding.unit_bytes + bytes.size(), '\0');
    char* in = bytes.data();
    char* out = text.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = text.size();
    while (iconv(converter, &in, &in_left, &out, &out_left), in_left >= encoding.unit_bytes) {
        in += encoding.unit_bytes;
        in_left -= encoding.unit_bytes;
        out = std::copy_n("\ufffd", 3, out);
        out_left -= 3;
    }
    iconv_close(converter);
    text.resize(text.size() - out_left);
    return text;
}

// A wrong encoding gives nulls, or else a first character that none of our formats starts with.
bool is_text(std::string_view utf8, const Encoding& encoding) {
    return utf8.find('\0') == std::string::npos &&
           (encoding.unit_bytes == 1 || utf8.starts_with(byte_order_mark) ||
            (!utf8.empty() && is_ascii(utf8[0])));
}

Source without_mark(std::string name, std::string text) {
    if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
    return {std::move(name), std::move(text)};
}

}  // namespace

std::string valid_utf8(std::string_view bytes) {
    return is_all_ascii(bytes) ? std::string(bytes) : utf8::replace_invalid(bytes);
}

std::optional<Source> decode_text(std::string name, std::string bytes, Diagnostics& diagnostics) {
    const std::size_t null = bytes.find('\0');
    const std::size_t invalid = is_all_ascii(bytes) ? std::string::npos : utf8::find_invalid(bytes);
    if (null == std::string::npos && invalid == std::string::npos)
        return without_mark(std::move(name), std::move(bytes));

    if (bytes.starts_with(byte_order_mark))
        return decode_text(std::move(name), bytes.substr(byte_order_mark.size()), diagnostics);
    for (const Encoding& encoding : other_encodings) {
        std::string text = as_utf8(bytes, encoding);
        if (!is_text(text, encoding)) continue;
        if (encoding.unit_bytes == 1) {
            const std::size_t at = as_utf8(bytes.substr(0, invalid), encoding).size();
            diagnostics.report(Code::encoding_assumed, place_in(name, text, at, at),
                               "the file isn't UTF-8, so it was read as Windows-1252",
                               "save it as UTF-8 if names look wrong");
        }
        return without_mark(std::move(name), std::move(text));
    }
    const Place place = place_in(name, bytes, null, null);
    diagnostics.report(Code::encoding_invalid, Place{name, place.line, place.column},
                       "this isn't text: it holds a zero byte",
                       "check that it is the right file, and save it as UTF-8");
    return std::nullopt;
}

Source utf8_text(std::string name, std::string bytes, Diagnostics* notes) {
    Diagnostics diagnostics;
    std::optional<Source> source = decode_text(std::move(name), std::move(bytes), diagnostics);
    if (!source) throw as_fault(diagnostics);
    for (const Diagnostic& note : notes != nullptr ? diagnostics.list() : std::vector<Diagnostic>())
        notes->report(note.code, note.place, note.message, note.hint);
    return std::move(*source);
}

}  // namespace massprop
