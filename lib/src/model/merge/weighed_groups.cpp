#include "model/merge/weighed_groups.hpp"

// A group that states its mass must still have it after its parts have lost space, so its contents
// are scaled by their mass before over their mass after. Groups are stored after their parents. A
// pass backwards therefore settles inner groups first, and a weighed one passes no change on to its
// parent. A pass forwards then multiplies each scale by those around it.

namespace massprop {

// Less than this is only rounding, so the group is empty.
constexpr double least_share_left = 1e-13;

GroupScales scales_to_keep_masses(const Body& body, std::span<const MassProperties> before) {
    struct MassChange {
        double before = 0;
        double after = 0;
    };
    std::vector<MassChange> changes(body.groups.size());
    const auto add_to_parent = [&](const Instance& instance, const MassChange& change) {
        if (instance.parent == Instance::no_parent) return;
        changes[instance.parent].before += change.before;
        changes[instance.parent].after += change.after;
    };
    for (std::size_t i = 0; i < body.parts.size(); ++i)
        add_to_parent(body.parts[i].instance, {before[i].mass, body.masses[i].in_part.mass});

    GroupScales result{std::vector<double>(body.groups.size(), 1), {}};
    for (std::size_t i = body.groups.size(); i-- > 0;) {
        const Instance& instance = body.groups[i].instance;
        MassChange change = changes[i];
        if ((instance.source->mass || instance.source->share) && change.before != 0) {
            if (change.after / change.before > least_share_left) {
                result.scales[i] = change.before / change.after;
            } else {
                result.emptied.push_back(i);
            }
            change.after = change.before;
        }
        add_to_parent(instance, change);
    }
    for (std::size_t i = 0; i < body.groups.size(); ++i)
        result.scales[i] *= result.of(body.groups[i].instance);
    return result;
}

}  // namespace massprop
