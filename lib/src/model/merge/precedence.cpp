#include "model/merge/precedence.hpp"

#include <numeric>

#include "model/weigh.hpp"

// The tree of groups is flattened once, from the root down, into a `Standing` for each part. Most
// questions about two parts are then a comparison of their standings, with no walk through the
// tree. That works because parts are stored in the order of the file, so that the parts of a group,
// and those before a tool in its group, are each one range of indices.

namespace massprop {
namespace {

std::vector<PartRange> ranges_of_groups(const Body& body) {
    std::vector<PartRange> ranges(body.groups.size(), {no_index, 0});
    const auto widen = [&](std::uint32_t group, const PartRange& inner) {
        if (group == no_index) return;
        ranges[group] = {std::min(ranges[group].first, inner.first),
                         std::max(ranges[group].end, inner.end)};
    };
    for (PartIndex i = 0; i < body.parts.size(); ++i)
        widen(body.parts[i].instance.parent, {i, i + 1});
    for (std::size_t i = ranges.size(); i-- > 0;) widen(body.groups[i].instance.parent, ranges[i]);
    return ranges;
}

Standing standing_at_root(std::uint32_t id, Overlap overlap) {
    if (overlap == Overlap::add) return {};
    return {id, overlap == Overlap::merge ? id : no_index, id};
}

}  // namespace

Precedence::Precedence(const Body& body) : body_(body), groups_(ranges_of_groups(body)) {
    std::vector<Standing> of_groups{standing_at_root(0, overlap_in(body, no_index))};
    of_groups.reserve(body.groups.size() + 1);
    const auto around = [&](const Instance& instance) { return of_groups[instance.parent + 1]; };
    for (std::uint32_t i = 0; i < body.groups.size(); ++i) {
        const PlacedGroup& group = body.groups[i];
        of_groups.push_back(standing_within(around(group.instance), group.instance, i + 1,
                                            group.overlap, groups_[i]));
    }

    standings_.resize(body.parts.size());
    for (PartIndex i = 0; i < body.parts.size(); ++i) {
        const PlacedPart& part = body.parts[i];
        if (!weighs(part.role) || !(part.is_merged || part.volume > 0)) continue;
        const Overlap overlap =
            overlap_for_solid(*part.instance.source, overlap_in(body, part.instance.parent));
        standings_[i] =
            standing_within(around(part.instance), part.instance, no_index, overlap, {i, i + 1});
    }

    // Under `auto`, only a tool can touch a part of stated mass.
    members_.reserve(body.parts.size());
    for (PartIndex i = 0; i < body.parts.size(); ++i) {
        if (tools_.empty() && standings_[i].pool == no_index && !body.parts[i].is_merged)
            dismiss(i);
        if (!is_member(i)) continue;
        members_.push_back(i);
        if (is_matter(i) || tool_of(i).action != Action::intersect) continue;
        std::vector<std::uint32_t>& masks = masks_by_group_[tool_of(i).instance.parent];
        if (masks.empty() || masks.back() != standings_[i].tool)
            masks.push_back(standings_[i].tool);
    }
}

// A solid has no `id`, so it is in no scope or pool where a group would start its own.
Standing Precedence::standing_within(const Standing& outer, const Instance& instance,
                                     std::uint32_t id, Overlap overlap, PartRange own) {
    const Part& source = *instance.source;
    const bool is_automatic = outer.merged_group == no_index;
    const bool is_negative_mass =
        is_weighed(source) && !source.intersect && (source.subtract || outer.tool != no_index);
    if (overlap == Overlap::add || outer.scope == no_index ||
        (is_automatic && (is_stacked(source) || is_negative_mass)))
        return standing_at_root(id, overlap);

    Standing standing = outer;
    if (is_automatic && overlap == Overlap::merge) standing.merged_group = id;
    if (is_weighed(source)) standing.pool = id;
    if (source.subtract || source.intersect) {
        const bool outer_removes = outer.tool != no_index && tools_[outer.tool].removes;
        standing.tool = static_cast<std::uint32_t>(tools_.size());
        tools_.push_back({instance, source.intersect ? Action::intersect : Action::subtract, own,
                          outer.tool, !outer_removes, is_automatic});
    }
    return standing;
}

bool Precedence::is_automatic_cut_out(PartIndex part) const {
    return !is_matter(part) && tool_of(part).is_automatic &&
           tool_of(part).action == Action::subtract;
}

PartRange Precedence::parts_in(std::uint32_t group) const {
    return group == no_index ? PartRange{0, static_cast<PartIndex>(body_.parts.size())}
                             : groups_[group];
}

PartRange Precedence::parts_before(const Tool& tool) const {
    return {parts_in(tool.instance.parent).first, tool.own.first};
}

bool Precedence::are_in_one_pool(PartIndex a, PartIndex b) const {
    return standings_[a].pool != no_index && standings_[a].pool == standings_[b].pool;
}

bool Precedence::are_merged_by_request(PartIndex a, PartIndex b) const {
    return standings_[a].merged_group != no_index &&
           standings_[a].merged_group == standings_[b].merged_group;
}

bool Precedence::interact(PartIndex a, PartIndex b) const {
    return standings_[a].scope == standings_[b].scope &&
           body_.parts[a].body == body_.parts[b].body &&
           (!is_matter(a) || !is_matter(b) || are_in_one_pool(a, b) || are_merged_by_request(a, b));
}

bool Precedence::is_open_to(PartIndex tool_part, PartIndex part) const {
    return is_member(part) && interact(tool_part, part) &&
           standings_[part].tool == tool_of(tool_part).outer;
}

bool Precedence::cuts(PartIndex tool_part, PartIndex part) const {
    if (is_matter(tool_part) || tool_of(tool_part).action != Action::subtract ||
        !is_open_to(tool_part, part))
        return false;
    const auto chosen = reaches_.find(tool_part);
    if (chosen == reaches_.end()) return holds(parts_before(tool_of(tool_part)), part);
    const auto& [range, spared, spares_stated_masses] = chosen->second;
    return holds(range, part) && !std::binary_search(spared.begin(), spared.end(), part) &&
           (!spares_stated_masses || are_in_one_pool(tool_part, part));
}

bool Precedence::cuts_all_from(PartIndex tool_part, PartIndex first) const {
    const auto chosen = reaches_.find(tool_part);
    if (chosen == reaches_.end()) return parts_before(tool_of(tool_part)).first <= first;
    return chosen->second.range.first <= first && chosen->second.spared.empty();
}

bool Precedence::cuts_forward(PartIndex part) const {
    const auto chosen = reaches_.find(part);
    return chosen != reaches_.end() && chosen->second.range.end > part;
}

bool Precedence::takes(PartIndex taker, PartIndex part) const {
    return rank(taker) > rank(part) && is_matter(taker) && is_matter(part) && interact(taker, part);
}

std::vector<std::uint32_t> Precedence::masks_on(PartIndex part) const {
    std::vector<std::uint32_t> masks;
    if (!has_masks()) return masks;
    for (std::uint32_t group = body_.parts[part].instance.parent;;
         group = body_.groups[group].instance.parent) {
        if (const auto found = masks_by_group_.find(group); found != masks_by_group_.end()) {
            for (const std::uint32_t mask : found->second) {
                const Tool& tool = tools_[mask];
                if (part < tool.own.first && standings_[part].tool == tool.outer &&
                    body_.parts[part].body == body_.parts[tool.own.first].body &&
                    standings_[part].scope <= group + 1)
                    masks.push_back(mask);
            }
        }
        if (group == no_index) return masks;
    }
}

void Precedence::set_order(std::span<const PartIndex> parts) {
    ranks_.resize(body_.parts.size());
    std::iota(ranks_.begin(), ranks_.end(), 0U);
    std::vector<PartIndex> places(parts.begin(), parts.end());
    std::sort(places.begin(), places.end());
    for (std::size_t i = 0; i < parts.size(); ++i) ranks_[parts[i]] = places[i];
}

}  // namespace massprop
