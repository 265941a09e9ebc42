#include "read/robot/sdf/sdf_frames.hpp"

#include <numbers>

#include "core/diag/limits.hpp"
#include "massprop/diag/text.hpp"
#include "massprop/math/rotation.hpp"

namespace massprop {

Pose read_sdf_pose(const Element& pose) {
    if (pose.text().empty()) return {};
    const std::string_view format = pose.text("rotation_format");
    if (!format.empty() && format != "euler_rpy" && format != "quat_xyzw")
        throw pose.fault(Code::unknown_name, "unknown rotation_format " + cited(format),
                         "use euler_rpy or quat_xyzw");
    const std::vector<double> v = pose.numbers(nullptr, format == "quat_xyzw" ? 7 : 6);
    const Vec3 turn{v[3], v[4], v[5]};
    if (v.size() == 6)
        return {{v[0], v[1], v[2]},
                from_roll_pitch_yaw(pose.flag("degrees") ? std::numbers::pi / 180 * turn : turn)};
    if (turn == Vec3{} && v[6] == 0)
        throw pose.fault(Code::rotation_invalid, "the quaternion is zero",
                         "no rotation is 0 0 0 1");
    return {{v[0], v[1], v[2]}, to_matrix(Quaternion{v[6], v[3], v[4], v[5]})};
}

void FrameGraph::add(const std::string& name, const Frame& frame) {
    // Older files may give a joint its link's name, and then the name means the link.
    if (frames_.try_emplace(name, frame).second || frame.element.tag() == "joint") return;
    throw frame.element.fault(Code::duplicate_key,
                              "two links, frames or models are named " + cited(name), "rename one");
}

const FrameGraph::Frame& FrameGraph::find(const std::string& name, const Element& reference) const {
    if (const auto found = frames_.find(name); found != frames_.end()) return found->second;
    std::vector<std::string_view> names;
    for (const auto& entry : frames_) names.emplace_back(entry.first);
    throw reference.fault(Code::unknown_name, "unknown link or frame " + cited(name),
                          suggestion(name, names));
}

Pose FrameGraph::pose_of(const std::string& name, const Element& reference) {
    return pose_in("__model__", name, reference, 0);
}

Pose FrameGraph::pose_in(const std::string& base, const std::string& name, const Element& reference,
                         std::size_t depth) {
    if (name == base) return {};
    if (const auto known = known_.find({base, name}); known != known_.end()) return known->second;
    const Frame& frame = find(name, reference);
    if (depth > limits::xml_depth || frame.relative_to.empty())
        throw frame.element.fault(
            Code::robot_invalid,
            "the pose of " + cited(name) + " is relative to itself, in a cycle",
            "check each relative_to and attached_to");
    Pose pose = pose_in(base, frame.relative_to, frame.element, depth + 1) * frame.pose;
    if (!frame.placed_by.empty())
        pose = pose * inverse(pose_in(name, frame.placed_by, frame.element, depth + 1));
    return known_[{base, name}] = pose;
}

std::string FrameGraph::link_of(std::string name, const Element& reference) const {
    for (std::size_t steps = 0; steps <= frames_.size(); ++steps) {
        const Frame& frame = find(name, reference);
        if (frame.attached_to.empty()) return name;
        name = frame.attached_to;
    }
    throw reference.fault(Code::robot_invalid, cited(name) + " is attached to itself, in a cycle",
                          "check each attached_to");
}

}  // namespace massprop
