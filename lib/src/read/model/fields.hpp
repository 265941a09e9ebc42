#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

#include "geometry/shapes/catalog.hpp"
#include "massprop/diag/diagnostics.hpp"
#include "read/text/tree.hpp"

namespace massprop {

/// Reports a value of the wrong form; `wanted` completes "expected ...".
void report_wrong_type(const Node& node, std::string_view wanted, std::string hint,
                       Diagnostics& diagnostics);

/// An object whose keys have been checked against the ones that it may have.
class Fields {
public:
    /// Reports unknown keys, or that `node` isn't an object. `what` names it: "a box".
    Fields(const Node& node, std::string_view what,
           std::initializer_list<std::span<const Key>> known, Diagnostics& diagnostics);

    /// Also finds a key that was reported as misspelt, so that one mistake is one error.
    [[nodiscard]] std::optional<Node> find(std::string_view key) const {
        return (marks_ & mark_of(key)) != 0 ? search(key) : std::nullopt;
    }

    /// Reports the key if it is absent.
    [[nodiscard]] std::optional<Node> require(std::string_view key) const;

    /// Reports each of `others` that is there as well as `key`. True if there were none.
    bool exclude(std::string_view key, std::initializer_list<std::string_view> others,
                 std::string_view hint) const;

    [[nodiscard]] const Node& node() const { return node_; }

private:
    // Most keys that are asked for are absent, which one bit for each mostly shows.
    static constexpr std::uint64_t mark_of(std::string_view key) {
        if (key.empty()) return 1;
        const std::size_t mix = 5 * key.size() + 3 * static_cast<unsigned char>(key.front()) +
                                static_cast<unsigned char>(key.back());
        return std::uint64_t{1} << mix % 64;
    }

    [[nodiscard]] std::optional<Node> search(std::string_view key) const;
    void report_unknown(const Member& member, std::initializer_list<std::span<const Key>> known);

    Node node_;
    std::string_view what_;
    Diagnostics& diagnostics_;
    std::vector<std::pair<std::string_view, Node>> misspelt_;
    std::uint64_t marks_ = 0;
};

/// The members of an object that maps the user's names to values, less its description and extras.
std::vector<Member> named_entries(const Node& node, std::string_view example,
                                  Diagnostics& diagnostics);

}  // namespace massprop
