#include "model/joints/loads.hpp"

#include "model/part_report.hpp"

namespace massprop {
namespace {

void check_moving_body(const Body& body, std::size_t joint, Diagnostics& diagnostics) {
    const Instance& instance = body.joints[joint].instance;
    const double mass = body.bodies[joint + 1].own.mass;
    if (mass > 0 || instance.source->mount->is_imported) return;
    report_on(body, instance, Code::mass_invalid,
              mass < 0 ? "the body that this joint moves has a negative mass"
                       : "the body that this joint moves has no mass",
              "give it a part that weighs something, or remove the joint", diagnostics);
}

}  // namespace

Vec3 load_per_moment(const Joint& joint, const Axes& axes) {
    return standard_gravity * cross(axes.up, joint.axis);
}

void weigh_bodies(DraftBody& body, Diagnostics& diagnostics) {
    if (body.joints.empty()) {
        body.bodies.front().own = body.bodies.front().carried = body.total;
        return;
    }
    std::vector<std::vector<PlacedMass>> pieces(body.bodies.size());
    for (std::size_t i = 0; i < body.parts.size(); ++i)
        pieces[body.parts[i].body].push_back(body.masses[i]);
    for (std::size_t i = 0; i < pieces.size(); ++i) body.bodies[i].own = combine(pieces[i]);
    for (std::size_t i = 0; i < body.joints.size(); ++i) check_moving_body(body, i, diagnostics);
    if (body.bodies.front().own.mass < 0)
        diagnostics.report(Code::mass_invalid, field_of(body.model->origin, "parts"),
                           "the parts that no joint moves have a negative mass",
                           "put each cut-out in the body that it cuts");

    const Axes& axes = body.model->axes;
    for (std::size_t i = body.joints.size(); i-- > 0;) {
        PlacedJoint& placed = body.joints[i];
        const Joint& joint = placed.joint;
        const MassProperties& carried = body.bodies[i + 1].carried = combine(pieces[i + 1]);
        const bool slides = joint.type == JointType::slide;
        placed.inertia =
            slides ? carried.mass : moment_about_axis(pieces[i + 1], joint.at, joint.axis);
        placed.load = carried.mass * (slides ? standard_gravity * dot(axes.up, joint.axis)
                                             : dot(load_per_moment(joint, axes),
                                                   carried.center_of_mass - joint.at));
        pieces[placed.parent].push_back({{}, carried});
    }
    body.bodies.front().carried = body.total;
}

void note_what_is_mounted(DraftBody& body, std::span<const Placed> in_file_order,
                          std::span<const std::optional<std::size_t>> hosts) {
    std::vector<double> held(body.groups.size());
    std::vector<double> carried(hosts.size());
    std::vector<std::size_t> unsummed(hosts.size());
    for (std::size_t i = hosts.size(); i-- > 0;) {
        const Placed placed = in_file_order[i];
        if (!placed.is_group) carried[i] = body.masses[placed.index].in_part.mass;
        const double mass = placed.is_group ? held[placed.index] : carried[i];
        if (const std::uint32_t group = instance_of(body, placed).parent;
            group != Instance::no_parent)
            held[group] += mass;
        (placed.is_group ? body.carried_by_groups : body.carried_by_parts)[placed.index] -= mass;
        if (const auto host = hosts[i]) ++unsummed[*host];
    }
    // From each end of the tree inwards, as far as all that a host carries is known.
    std::vector<bool> is_done(hosts.size());
    for (std::size_t start = 0; start < hosts.size(); ++start) {
        for (std::size_t i = start; unsummed[i] == 0 && !is_done[i];) {
            is_done[i] = true;
            const Placed placed = in_file_order[i];
            (placed.is_group ? body.carried_by_groups : body.carried_by_parts)[placed.index] +=
                carried[i];
            const std::optional<std::size_t> host = hosts[i];
            if (!host) break;
            carried[*host] += carried[i];
            --unsummed[i = *host];
        }
    }
}

}  // namespace massprop
