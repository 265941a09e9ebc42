#include "massprop/syntax/tree.hpp"

#include <bit>

namespace massprop {
namespace {

// Sources are limited to a size at which every offset and count fits.
std::uint32_t narrow(std::size_t value) {
    return static_cast<std::uint32_t>(value);
}

}  // namespace

Node Tree::root() const {
    return {*this, 0};
}

Place Tree::locate(std::uint32_t node, std::string_view field) const {
    const Node object(*this, node);
    const Entry& entry =
        entries_[(field.empty() ? object : object.find(field).value_or(object)).index_];
    return place_in(source_.name, source_.text, entry.begin, entry.end);
}

void Tree::reserve(std::size_t nodes) {
    entries_.reserve(nodes);
    kinds_.reserve(nodes);
}

void Tree::add(NodeKind kind, std::uint64_t value, Span span) {
    if (!open_.empty()) ++open_.back().size;
    entries_.push_back({value, narrow(span.begin), narrow(span.end)});
    kinds_.push_back(kind);
}

void Tree::add_null(Span span) {
    add(NodeKind::null, 0, span);
}

void Tree::add_boolean(bool value, Span span) {
    add(NodeKind::boolean, value ? 1 : 0, span);
}

void Tree::add_number(double value, Span span) {
    add(NodeKind::number, std::bit_cast<std::uint64_t>(value), span);
}

void Tree::add_string(std::string_view value, Span span) {
    add(NodeKind::string,
        std::bit_cast<std::uint64_t>(Extent{narrow(strings_.size()), narrow(value.size())}), span);
    strings_ += value;
}

void Tree::open(NodeKind container, std::size_t begin) {
    add(container, 0, {begin, begin});
    open_.push_back({narrow(entries_.size() - 1), 0});
}

Node Tree::close(std::size_t end) {
    const Extent container = open_.back();
    open_.pop_back();
    entries_[container.at].value =
        std::bit_cast<std::uint64_t>(Extent{narrow(entries_.size()), container.size});
    entries_[container.at].end = narrow(end);
    return {*this, container.at};
}

Tree::Extent Node::extent() const {
    return std::bit_cast<Tree::Extent>(tree_->entries_[index_].value);
}

bool Node::boolean() const {
    return tree_->entries_[index_].value != 0;
}

double Node::number() const {
    return std::bit_cast<double>(tree_->entries_[index_].value);
}

std::string_view Node::string() const {
    return std::string_view(tree_->strings_).substr(extent().at, extent().size);
}

std::size_t Node::size() const {
    return is(NodeKind::object) ? extent().size / 2 : extent().size;
}

Children<Node> Node::items() const {
    return {{*tree_, index_ + 1}, next()};
}

Children<Member> Node::members() const {
    return {{*tree_, index_ + 1}, next()};
}

std::optional<Node> Node::find(std::string_view key) const {
    if (!is(NodeKind::object)) return std::nullopt;
    for (const Member member : members()) {
        if (member.key.string() == key) return member.value;
    }
    return std::nullopt;
}

std::string_view Node::as_written() const {
    const Tree::Entry& entry = tree_->entries_[index_];
    return std::string_view(tree_->source_.text).substr(entry.begin, entry.end - entry.begin);
}

Node Node::next() const {
    return {*tree_, is(NodeKind::array) || is(NodeKind::object) ? extent().at : index_ + 1};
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
