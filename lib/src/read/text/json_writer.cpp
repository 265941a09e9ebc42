#include "read/text/json_writer.hpp"

#include <utility>

#include <fmt/format.h>

#include "massprop/diag/text.hpp"
#include "read/text/encoding.hpp"

namespace massprop {

std::string round_trip(double value) {
    return value == 0 ? "0" : fmt::format("{}", value);
}

void JsonWriter::new_line() {
    out_ += '\n';
    out_.append(2 * levels_.size(), ' ');
}

void JsonWriter::separate() {
    if (std::exchange(after_key_, false) || levels_.empty()) return;
    Level& level = levels_.back();
    if (!std::exchange(level.is_empty, false)) out_ += level.layout == Layout::lines ? "," : ", ";
    if (level.layout == Layout::lines) new_line();
}

JsonWriter& JsonWriter::begin(char opener, char closer, Layout layout) {
    separate();
    out_ += opener;
    const bool within_line = !levels_.empty() && levels_.back().layout == Layout::one_line;
    levels_.push_back({closer, within_line ? Layout::one_line : layout});
    return *this;
}

JsonWriter& JsonWriter::begin_object(Layout layout) {
    return begin('{', '}', layout);
}

JsonWriter& JsonWriter::begin_array(Layout layout) {
    return begin('[', ']', layout);
}

JsonWriter& JsonWriter::end() {
    const Level level = levels_.back();
    levels_.pop_back();
    if (level.layout == Layout::lines && !level.is_empty) new_line();
    out_ += level.closer;
    return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    value(name);
    out_ += ": ";
    after_key_ = true;
    return *this;
}

JsonWriter& JsonWriter::raw(std::string_view json) {
    separate();
    out_ += json;
    return *this;
}

JsonWriter& JsonWriter::value(double number) {
    return raw(std::isfinite(number) ? round_trip(number) : "null");
}

JsonWriter& JsonWriter::value(std::string_view text) {
    raw("\"");
    const std::string mended = is_all_ascii(text) ? "" : valid_utf8(text);
    for (const char c : mended.empty() ? text : mended) {
        if (is_control(c)) {
            out_ += c == '\n' ? "\\n" : fmt::format("\\u{:04x}", static_cast<int>(c));
        } else {
            if (c == '"' || c == '\\') out_ += '\\';
            out_ += c;
        }
    }
    out_ += '"';
    return *this;
}

JsonWriter& JsonWriter::value(const Vec3& v) {
    return begin_array(Layout::one_line).value(v.x).value(v.y).value(v.z).end();
}

JsonWriter& JsonWriter::value(const Mat3& m) {
    return begin_array().value(m[0]).value(m[1]).value(m[2]).end();
}

JsonWriter& JsonWriter::value(const Quaternion& q) {
    return begin_object(Layout::one_line)
        .member("w", q.w)
        .member("x", q.x)
        .member("y", q.y)
        .member("z", q.z)
        .end();
}

JsonWriter& JsonWriter::value(const Node& node) {
    switch (node.kind()) {
        case NodeKind::string: return value(node.string());
        case NodeKind::folded: return value(Unfolder()(node));
        case NodeKind::array:
            begin_array(Layout::one_line);
            for (const Node item : node.items()) value(item);
            return end();
        case NodeKind::object:
            begin_object(Layout::one_line);
            for (const Member entry : node.members()) member(entry.key.string(), entry.value);
            return end();
        default: return raw(node.as_written());  // Keeps every digit of a long integer.
    }
}

}  // namespace massprop
