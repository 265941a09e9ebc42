#pragma once

#include "model/merge/precedence.hpp"

namespace massprop {

using PartPairs = std::vector<std::pair<PartIndex, PartIndex>>;

/// For each part, those that it is paired with.
class Neighbours {
public:
    Neighbours() = default;

    /// The pairs are in order, each with its earlier part first.
    Neighbours(std::size_t parts, const PartPairs& pairs);

    /// In order.
    [[nodiscard]] std::span<const PartIndex> of(PartIndex part) const;
    [[nodiscard]] std::vector<PartIndex> of_both(PartIndex a, PartIndex b) const;

private:
    std::vector<std::uint32_t> starts_;
    std::vector<PartIndex> all_;
};

/// The members that interact and whose boxes share space, in order. There are none at all if they
/// crowd each other past the limits, since even listing them would then take too long.
std::optional<PartPairs> near_pairs(const Body& body, const Precedence& precedence,
                                    const Spaces& spaces);

/// Whether the model's repeats plainly keep every solid clear of every other. It looks at each
/// group once however often that is copied, and says no as soon as that would save little.
bool is_spread_out(const Body& body);

}  // namespace massprop
