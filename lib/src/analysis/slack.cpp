#include "analysis/slack.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace massprop {
namespace {

// What a group holds, while its slack is being put together.
struct Contents {
    Load load;
    Sym3 second_moment;  // About the body's centre of mass.
    std::vector<Slack> slacks;
};

Slack slack_for(const Body& body, const Instance& instance, const MassProperties& own,
                double carried_mass, std::vector<Slack> inner) {
    const double mass = own.mass;
    const Tolerance& tolerance = *instance.source->tolerance;
    const Mat3 model_from_parent = instance.parent == Instance::no_parent
                                       ? Mat3{}
                                       : body.groups[instance.parent].model_from_group.rotation;
    double inner_mass_slack = 0;
    for (const Slack& slack : inner) inner_mass_slack += slack.mass_slack + slack.inner_mass_slack;
    return {instance,
            own.center_of_mass,
            mass != 0 ? 1 / mass * own.second_moment : Sym3{},
            mass + carried_mass,
            tolerance.mass * (tolerance.mass_is_relative ? std::abs(mass) : 1),
            inner_mass_slack,
            scaling(tolerance.position) * transposed(model_from_parent),
            model_from_parent,
            std::move(inner)};
}

Load furthest_change(std::span<const Slack> slacks, const Point& center, const Linear& direction);

// With the part moved by `shift`. Moving the centre the other way is the same, and takes its
// contents along.
Load change_with(const Slack& slack, const Vec3& shift, const Point& center,
                 const Linear& direction) {
    const Vec3 arm = slack.center - center + shift;
    const double added = std::copysign(slack.mass_slack, direction.change_for({1, arm}));
    const Load own{added, added * arm + slack.mass * shift};
    return slack.inner.empty() ? own
                               : own + furthest_change(slack.inner, center + -shift, direction);
}

Load furthest_change(std::span<const Slack> slacks, const Point& center, const Linear& direction) {
    Load change;
    for (const Slack& slack : slacks) {
        Vec3 shift;
        for (const Vec3& move : slack.shifts.rows)
            shift += dot(move, direction.per_moment) < 0 ? -move : move;
        if (slack.mass < 0) shift = -shift;
        Load best = change_with(slack, shift, center, direction);
        // A mass that may have either sign may gain by going either way.
        if (shift != Vec3{} && slack.mass_slack + slack.inner_mass_slack > std::abs(slack.mass)) {
            const Load other = change_with(slack, -shift, center, direction);
            if (direction.change_for(other) > direction.change_for(best)) best = other;
        }
        change = change + best;
    }
    return change;
}

Sym3 tensor_effect(const Slack& slack, double Sym3::*entry) {
    Sym3 in_parent;
    in_parent.*entry = slack.instance.source->tolerance->inertia.*entry;
    return in_parent == Sym3{} ? in_parent : transformed(slack.model_from_parent, in_parent);
}

Sym3 absolute(const Sym3& s) {
    return symmetric(absolute(diagonal(s)), absolute(off_diagonal(s)));
}

// Bounds on the sizes of the changes, entry by entry.
struct Reach {
    Vec3 moment;
    Sym3 second_moment;
    Sym3 own_inertia;
};

void add_reach(std::span<const Slack> slacks, const Point& center, const Vec3& outer_play,
               Reach& reach) {
    for (const Slack& slack : slacks) {
        Vec3 play;
        for (const Vec3& move : slack.shifts.rows) play += absolute(move);
        const Vec3 arm = absolute(slack.center - center) + outer_play;
        reach.moment += slack.mass_slack * (arm + play) + std::abs(slack.mass) * play;
        reach.own_inertia += slack.mass_slack * absolute(inertia_from_second_moment(slack.spread));
        reach.second_moment += slack.mass_slack * outer(arm + play) +
                               std::abs(slack.mass) * (both_outers(arm, play) + outer(play));
        for (const auto entry : sym3_entries)
            reach.own_inertia += absolute(tensor_effect(slack, entry));
        add_reach(slack.inner, center, outer_play + play, reach);
    }
}

}  // namespace

std::vector<Slack> slacks_of(const Body& body, const Varying* skipped) {
    const auto is_exact = [](const auto& placed) { return !placed.instance.source->tolerance; };
    if (std::all_of(body.parts.begin(), body.parts.end(), is_exact) &&
        std::all_of(body.groups.begin(), body.groups.end(), is_exact))
        return {};
    const Point& center = body.total.center_of_mass;
    std::vector<Contents> groups(body.groups.size());
    Contents root;
    const auto around = [&](const Instance& instance) -> Contents& {
        return instance.parent == Instance::no_parent ? root : groups[instance.parent];
    };
    for (std::size_t i = 0; i < body.parts.size(); ++i) {
        const Instance& instance = body.parts[i].instance;
        if (!weighs(body.parts[i].role) || (skipped != nullptr && skipped->parts[i])) continue;
        const MassProperties own = in_model(body.masses[i]);
        const Vec3 arm = own.center_of_mass - center;
        Contents& around_it = around(instance);
        around_it.load = around_it.load + Load{own.mass, own.mass * arm};
        around_it.second_moment += own.second_moment + own.mass * outer(arm);
        if (!instance.source->tolerance) continue;
        around_it.slacks.push_back(slack_for(body, instance, own, body.parts[i].carried_mass, {}));
        // A stated tensor is a figure of its own, with a tolerance of its own.
        if (std::holds_alternative<StatedInertia>(solid_of(body.parts[i]).shape))
            around_it.slacks.back().spread = {};
    }
    for (std::size_t i = groups.size(); i-- > 0;) {
        const PlacedGroup& group = body.groups[i];
        const Load load = groups[i].load;
        Contents& outer = around(group.instance);
        outer.load = outer.load + load;
        outer.second_moment += groups[i].second_moment;
        if (!group.instance.source->tolerance || group.body == Instance::no_parent ||
            (skipped != nullptr && skipped->groups[i])) {
            std::move(groups[i].slacks.begin(), groups[i].slacks.end(),
                      std::back_inserter(outer.slacks));
            continue;
        }
        MassProperties own{0, group.model_from_group.position};
        if (load.mass != 0) {
            const Vec3 arm = load.moment / load.mass;
            own = {load.mass, center + arm,
                   groups[i].second_moment - load.mass * massprop::outer(arm)};
        }
        outer.slacks.push_back(
            slack_for(body, group.instance, own, group.carried_mass, std::move(groups[i].slacks)));
    }
    return std::move(root.slacks);
}

Load furthest_load(const Body& body, std::span<const Slack> slacks, const Linear& direction) {
    return Load{body.total.mass} + furthest_change(slacks, body.total.center_of_mass, direction);
}

void for_each_effect(const Body& body, std::span<const Slack> slacks,
                     const std::function<void(const Slack&, const Effect&)>& visit) {
    for (const Slack& slack : slacks) {
        const Vec3 arm = slack.center - body.total.center_of_mass;
        visit(slack, {{slack.mass_slack, slack.mass_slack * arm},
                      inertia_from_second_moment(slack.mass_slack * (slack.spread + outer(arm)))});
        for (const Vec3& move : slack.shifts.rows) {
            if (move != Vec3{})
                visit(slack, {{0, slack.mass * move},
                              inertia_from_second_moment(slack.mass * both_outers(arm, move))});
        }
        for (const auto entry : sym3_entries) {
            if (const Sym3 inertia = tensor_effect(slack, entry); inertia != Sym3{})
                visit(slack, {{}, inertia});
        }
        for_each_effect(body, slack.inner, visit);
    }
}

Sym3 inertia_reach(const Body& body, std::span<const Slack> slacks, double least_mass) {
    Reach reach;
    add_reach(slacks, body.total.center_of_mass, {}, reach);
    // The tensor is about the centre of mass, which moves too.
    const Sym3 second_moment = reach.second_moment + 1 / least_mass * outer(reach.moment);
    return absolute(inertia_from_second_moment(second_moment)) + reach.own_inertia;
}

}  // namespace massprop
