#include "read/text/tree.hpp"

#include <fast_float/fast_float.h>

namespace massprop {

Node Tree::root() const {
    return {*this, 0};
}

Place Tree::locate(std::uint32_t node, std::string_view field) const {
    const Node object(*this, node);
    const Entry& entry =
        entries_[(field.empty() ? object : object.find(field).value_or(object)).index_];
    return place_in(source_, entry.begin, entry.end);
}

Node Tree::last() const {
    return {*this, static_cast<std::uint32_t>(entries_.size() - 1)};
}

void Tree::add_number(double value, Span span) {
    add(NodeKind::number, numbers_.size(), span);
    numbers_.push_back(value);
}

void Tree::add_string(std::string_view value, Span span) {
    add(NodeKind::string, string_ends_.size(), span);
    strings_ += value;
    string_ends_.push_back(strings_.size());
}

void Tree::open(NodeKind container, std::size_t begin) {
    open_.push_back(static_cast<std::uint32_t>(entries_.size()));
    add(container, 0, {begin, begin});
}

Node Tree::close(std::size_t end) {
    const std::uint32_t container = open_.back();
    open_.pop_back();
    entries_[container].slot = static_cast<std::uint32_t>(entries_.size());
    entries_[container].end = static_cast<std::uint32_t>(end);
    return {*this, container};
}

// Flattened, so that fast_float's options are constants.
[[gnu::flatten]] double Node::number() const {
    if (entry().slot != 0) return tree_->numbers_[entry().slot];
    const std::string_view text = as_written();
    double value = 0;
    fast_float::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

std::size_t Node::size() const {
    std::size_t children = 0;
    for ([[maybe_unused]] const Node child : items()) ++children;
    return is(NodeKind::object) ? children / 2 : children;
}

std::optional<Node> Node::find(std::string_view key) const {
    if (!is(NodeKind::object)) return std::nullopt;
    for (const Member member : members()) {
        if (is_same_key(member.key.string(), key)) return member.value;
    }
    return std::nullopt;
}

std::string_view Node::as_written() const {
    return std::string_view(tree_->source_.text).substr(entry().begin, entry().end - entry().begin);
}

std::string describe(const Node& node) {
    switch (node.kind()) {
        case NodeKind::null: return "null";
        case NodeKind::boolean: return node.boolean() ? "true" : "false";
        case NodeKind::number: return "a number";
        case NodeKind::string: return "a string";
        case NodeKind::array: return "a list of " + std::to_string(node.size());
        case NodeKind::object: break;
    }
    return "an object";
}

}  // namespace massprop
