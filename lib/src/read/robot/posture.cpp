#include "read/robot/posture.hpp"

#include <set>

#include <fmt/format.h>

#include "massprop/diag/text.hpp"
#include "read/robot/settings.hpp"

namespace massprop {
namespace {

void warn_of_setting(const Parameter& joint, const Setting& setting, const Robot& robot,
                     Diagnostics& diagnostics) {
    if (joint.min && (joint.value < *joint.min - 1e-9 || joint.value > *joint.max + 1e-9)) {
        diagnostics.report(
            Severity::warning, Code::out_of_range, setting.value_at,
            fmt::format("{} is outside its limits, {} to {}", cited(joint.name),
                        describe(*joint.min, joint.unit), describe(*joint.max, joint.unit)),
            "a bare value is in radians or metres; write \"30 deg\" for degrees");
    }
    if (robot.has_loops) {
        diagnostics.report(
            Severity::warning, Code::simulator_differs, setting.name_at,
            "the robot has closed loops or constraints, which this pose doesn't keep",
            "set the joints that depend on this one too");
    }
}

}  // namespace

Posture posture_of(const Robot& robot, std::span<const Setting> settings,
                   Diagnostics& diagnostics) {
    Posture posture;
    std::set<std::string_view> names;
    for (const Link& link : robot.links) {
        for (const LinkJoint& joint : link.joints) {
            if (!can_move(joint) || joint.name.empty() || !names.insert(joint.name).second)
                continue;
            const Unit unit = joint.kind == LinkJoint::hinge ? Unit{"rad", dimension::angle}
                                                             : Unit{"m", dimension::length};
            posture.joints.push_back({joint.name, unit, joint.rest, joint.min, joint.max, true});
        }
    }
    const std::vector<const Setting*> applied =
        apply_settings(posture.joints, settings, "hinge or sliding joint", diagnostics);
    JointValues values;
    for (std::size_t i = 0; i < applied.size(); ++i) {
        if (applied[i] == nullptr) continue;
        warn_of_setting(posture.joints[i], *applied[i], robot, diagnostics);
        values[posture.joints[i].name] = posture.joints[i].value;
    }
    posture.values = completed(std::move(values), joint_tree_of(robot));
    for (Parameter& joint : posture.joints) joint.value = posture.values[joint.name];
    return posture;
}

}  // namespace massprop
