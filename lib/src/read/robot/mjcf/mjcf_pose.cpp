#include "read/robot/mjcf/mjcf_pose.hpp"

#include <numbers>

#include "massprop/diag/text.hpp"
#include "massprop/math/rotation.hpp"
#include "read/robot/robot.hpp"

namespace massprop {

double mjcf_radians(double angle, const Styled& compiler) {
    return compiler.text("angle") == "radian" ? angle : angle * std::numbers::pi / 180;
}

// A lower-case letter turns about an axis that has moved, and a capital about a fixed one.
Mat3 mjcf_euler_rotation(const Vec3& angles, const Styled& compiler) {
    const Element setting = compiler.with({"eulerseq"});
    const std::string_view sequence = setting ? setting.text("eulerseq") : "xyz";
    if (sequence.size() != 3 || sequence.find_first_not_of("xyzXYZ") != std::string_view::npos)
        throw setting.fault(Code::unknown_name, "unknown eulerseq " + cited(sequence),
                            "use three of x, y, z, X, Y and Z");
    Mat3 rotation;
    for (std::size_t i = 0; i < 3; ++i) {
        const Mat3 turn =
            to_matrix(AxisAngle{unit_vector(static_cast<std::size_t>(to_lower(sequence[i]) - 'x')),
                                mjcf_radians(angles[i], compiler)});
        rotation = sequence[i] == to_lower(sequence[i]) ? rotation * turn : turn * rotation;
    }
    return rotation;
}

Mat3 read_mjcf_quaternion(const Element& element, const char* attribute) {
    if (element.text(attribute).empty()) return {};
    const std::vector<double> q = element.numbers(attribute, 4);
    if (q == std::vector<double>(4))
        throw element.fault(Code::rotation_invalid, "the quaternion is zero",
                            "no rotation is 1 0 0 0");
    return to_matrix(Quaternion{q[0], q[1], q[2], q[3]});
}

Mat3 read_mjcf_rotation(const Element& element, const Styled& compiler) {
    const auto states = [&](const char* attribute) { return !element.text(attribute).empty(); };
    if (states("axisangle")) {
        const std::vector<double> v = element.numbers("axisangle", 4);
        return to_matrix(
            AxisAngle{direction_of({v[0], v[1], v[2]}, element), mjcf_radians(v[3], compiler)});
    }
    if (states("xyaxes")) {
        const std::vector<double> v = element.numbers("xyaxes", 6);
        const Vec3 x = direction_of({v[0], v[1], v[2]}, element);
        const Vec3 z = direction_of(cross(x, {v[3], v[4], v[5]}), element);
        return from_columns(x, cross(z, x), z);
    }
    if (states("zaxis")) return turn_from_z(direction_of(element.vector_or({}, "zaxis"), element));
    return states("euler") ? mjcf_euler_rotation(element.vector_or({}, "euler"), compiler)
                           : read_mjcf_quaternion(element, "quat");
}

Pose read_mjcf_pose(const Styled& styled, const Styled& compiler) {
    return {to_point(styled.vector_or({}, "pos")),
            read_mjcf_rotation(
                styled.with_numbers({"quat", "axisangle", "euler", "xyaxes", "zaxis"}), compiler)};
}

Mat3 turn_from_z(const Vec3& axis) {
    return axis == Vec3{0, 0, -1} ? scaling({1, -1, -1}) : rotation_between({0, 0, 1}, axis);
}

}  // namespace massprop
