#include <set>

#include <fmt/format.h>

#include "massprop/diag/text.hpp"
#include "read/robot/mistakes.hpp"
#include "read/robot/vocabulary.hpp"

namespace massprop {
namespace {

// Extensions are listed only where their names or contents could be taken for mistakes.
const Vocabulary& urdf_vocabulary() {
    static const Vocabulary vocabulary{
        {"robot", "~name ~version",
         "link* joint* ~material* ~gazebo* ~transmission* ~sensor* ~frame* ~mujoco* ~ros2_control* "
         "~loop_joint* ~deformable* ~reduced_deformable*"},
        {"link", "~name ~type",
         "inertial ~visual* ~collision* ~contact* ~material* ~gravity* ~kinematic* ~sensor*"},
        {"inertial", "",
         "origin|pose|com|cog|cg|center_of_mass|centre_of_mass|position mass|weight inertia"},
        {"origin",
         "xyz|pos|position|translation rpy|ypr|pry|euler|rot|rotation|orientation "
         "quat_xyzw|quaternion|xyzw|wxyz"},
        {"mass", "value"},
        {"inertia", "ixx ixy|iyx ixz|izx iyy iyz|izy izz"},
        {"visual collision", "~name", "origin|pose geometry ~material* ~contact*"},
        {"geometry", "", "box sphere cylinder capsule mesh ~plane"},
        {"mesh", "filename scale"},
        {"joint", "~name type",
         "origin|pose parent child axis mimic ~limit ~dynamics ~calibration ~safety_controller"},
        {"parent child", "link"},
        {"axis", "xyz ~rpy"},
        {"limit", "lower|min upper|max ~effort ~velocity"},
        {"mimic", "joint multiplier|ratio|factor offset"},
    };
    return vocabulary;
}

void check_urdf_origin(const Element& origin, Diagnostics& diagnostics) {
    for (const char* attribute : {"xyz", "rpy"})
        report_if_empty(origin, attribute, "0 0 0", diagnostics);
    if (!origin.text().empty() && !origin.has("xyz"))
        diagnostics.report(Code::element_unknown, origin.origin(),
                           "the text in <origin> means nothing, and is ignored",
                           R"(write <origin xyz="X Y Z" rpy="ROLL PITCH YAW"/>)");
    if (!origin.has("quat_xyzw")) return;
    if (origin.has("rpy")) {
        diagnostics.report(
            Code::element_repeated, origin.origin(),
            "<origin> has both 'rpy' and 'quat_xyzw', and only the quaternion counts",
            "remove one");
    } else {
        diagnostics.report(Code::simulator_differs, origin.origin(),
                           "older releases of urdfdom ignore 'quat_xyzw', and so this rotation",
                           "write it as 'rpy'");
    }
}

// What other programs turn into links.
void check_urdf_extras(const Element& root, Diagnostics& diagnostics) {
    for (const Element& element : root.children()) {
        if (local_name(element.node()) == "include" || element.tag() == "macro")
            diagnostics.report(Code::element_unknown, element.origin(),
                               element.subject(nullptr) +
                                   " means nothing in URDF, so any links that it adds are missing",
                               "expand the file first, as with xacro");
        if (element.tag() != "gazebo" || element.has("reference")) continue;
        for (const char* tag : {"link", "include", "model"}) {
            if (const Element added = element.child(tag))
                diagnostics.report(Code::simulator_differs, added.origin(),
                                   fmt::format("Gazebo adds the mass of this <{}>, which isn't "
                                               "part of the URDF and is left out",
                                               tag),
                                   "to count it, convert the file with 'gz sdf -p'");
        }
    }
}

}  // namespace

void report_urdf_mistakes(const Element& root, Diagnostics& diagnostics) {
    check_vocabulary(root, urdf_vocabulary(), diagnostics);
    check_urdf_extras(root, diagnostics);
    for (const Element& link : root.children("link")) {
        const Element inertial = link.child("inertial");
        check_urdf_origin(inertial.child("origin"), diagnostics);
        if (link.text("name") == "world" && inertial)
            diagnostics.report(
                Code::simulator_differs, inertial.origin(),
                "simulators take the link 'world' for the ground, but its mass is counted here",
                "remove its inertial, or rename it");
    }
    const std::vector<std::string_view> names = joint_names_in(root);
    std::set<std::string_view> seen;
    for (const Element& joint : root.children("joint")) {
        check_urdf_origin(joint.child("origin"), diagnostics);
        report_if_leaderless(joint.child("mimic"), names, diagnostics);
        if (!seen.insert(joint.text("name")).second)
            diagnostics.report(Code::simulator_differs, joint.origin(),
                               "two joints are named " + cited(joint.text("name")) +
                                   ", which urdfdom refuses; here they move together",
                               "rename one");
    }
}

}  // namespace massprop
