#pragma once

#include <map>

#include "model/merge/spaces.hpp"

// Who has a point of space that lies in several parts. A part's own space is its shape, within the
// `intersect` parts that mask it, less the own spaces of the cut-outs that cut it. Matter then
// keeps what of its own space no matter of higher rank takes. This holds those rules, and no
// geometry.
namespace massprop {

inline constexpr std::uint32_t no_index = Instance::no_parent;

/// Parts that follow each other, as a group's do.
struct PartRange {
    PartIndex first = 0;
    PartIndex end = 0;
};

constexpr bool holds(const PartRange& range, PartIndex part) {
    return range.first <= part && part < range.end;
}

/// One copy of a part or a group that has `subtract` or `intersect`.
struct Tool {
    Instance instance;
    Action action;
    PartRange own;
    std::uint32_t outer;  ///< The tool that it is within, whose shape it then changes.
    bool removes;         ///< False if it gives back what an outer one removes.
    bool is_automatic;    ///< Its list is under `auto`.
};

/// Where a part stands among the others. Its groups go by their index plus one, and the model by 0.
struct Standing {
    /// The outermost group that it reaches without passing one that adds. Parts with different
    /// scopes, or in different rigid bodies, know nothing of each other.
    std::uint32_t scope = no_index;
    std::uint32_t merged_group = no_index;  ///< The outermost under `merge`.
    /// The nearest weighed group, or else its scope. It has none if it states its own mass. Under
    /// `auto`, parts take space only from those of the same pool.
    std::uint32_t pool = no_index;
    std::uint32_t tool = no_index;  ///< The nearest that it is a part of. Matter has none.
};

/// The parts that one part of a cut-out acts on.
struct CutReach {
    PartRange range;
    std::vector<PartIndex> spared{};  ///< In order.
    bool spares_stated_masses = false;
};

class Precedence {
public:
    explicit Precedence(const Body& body);

    /// The parts that may take, lose or cut space, in order.
    [[nodiscard]] const std::vector<PartIndex>& members() const { return members_; }
    [[nodiscard]] const std::vector<Tool>& tools() const { return tools_; }
    [[nodiscard]] const Standing& standing(PartIndex part) const { return standings_[part]; }
    [[nodiscard]] bool is_member(PartIndex part) const {
        return standings_[part].scope != no_index;
    }
    [[nodiscard]] bool is_matter(PartIndex part) const { return standings_[part].tool == no_index; }
    [[nodiscard]] const Tool& tool_of(PartIndex part) const {
        return tools_[standings_[part].tool];
    }

    /// Whether it is a part of a cut-out under `auto`.
    [[nodiscard]] bool is_automatic_cut_out(PartIndex part) const;

    /// Of a group, or of the model for `no_index`.
    [[nodiscard]] PartRange parts_in(std::uint32_t group) const;

    /// Whether it could matter that the two share space.
    [[nodiscard]] bool interact(PartIndex a, PartIndex b) const;
    [[nodiscard]] bool are_in_one_pool(PartIndex a, PartIndex b) const;
    [[nodiscard]] bool are_merged_by_request(PartIndex a, PartIndex b) const;

    /// Whether the part is of the kind that this part of a tool acts on, wherever it is listed.
    [[nodiscard]] bool is_open_to(PartIndex tool_part, PartIndex part) const;
    [[nodiscard]] bool cuts(PartIndex tool_part, PartIndex part) const;
    [[nodiscard]] bool takes(PartIndex taker, PartIndex part) const;

    /// Whether a part of a cut-out, which cuts some part, also cuts all of that one's pool from
    /// `first` up to it.
    [[nodiscard]] bool cuts_all_from(PartIndex tool_part, PartIndex first) const;

    /// Whether it is a part of a cut-out that acts on parts listed after it.
    [[nodiscard]] bool cuts_forward(PartIndex part) const;

    /// The `intersect` tools that act on it.
    [[nodiscard]] std::vector<std::uint32_t> masks_on(PartIndex part) const;
    [[nodiscard]] bool has_masks() const { return !masks_by_group_.empty(); }

    /// It is the part's place in the file, until `set_order` changes it.
    [[nodiscard]] std::uint32_t rank(PartIndex part) const {
        return ranks_.empty() ? part : ranks_[part];
    }

    /// Gives these parts each other's ranks, so that they ascend in this order.
    void set_order(std::span<const PartIndex> parts);

    /// In place of the parts before it in its own group.
    void set_reach(PartIndex tool_part, CutReach reach) { reaches_[tool_part] = std::move(reach); }

    /// It is then added whole, with its sign.
    void dismiss(PartIndex part) { standings_[part] = {}; }

private:
    Standing standing_within(const Standing& outer, const Instance& instance, std::uint32_t id,
                             Overlap overlap, PartRange own);
    [[nodiscard]] PartRange parts_before(const Tool& tool) const;

    const Body& body_;
    std::vector<PartRange> groups_;
    std::vector<Standing> standings_;
    std::vector<PartIndex> members_;
    std::vector<Tool> tools_;
    std::map<std::uint32_t, std::vector<std::uint32_t>> masks_by_group_;
    std::unordered_map<PartIndex, CutReach> reaches_;
    std::vector<std::uint32_t> ranks_;
};

}  // namespace massprop
