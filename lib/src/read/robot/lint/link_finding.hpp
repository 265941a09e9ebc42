#pragma once

#include "read/robot/robot.hpp"

namespace massprop {

struct LinkFinding {
    Code code;
    Where where;
    std::string message;
    std::string hint;
    std::optional<Inertial> mended{};  ///< With the mistake undone, if it is clear what that was.
    bool doubts_mass = false;          ///< The tensor may be right, and the mass or geometry wrong.
};

/// Where the tensor is stated, or else the nearest element to that.
inline Origin tensor_origin(const Inertial& inertial, const Element& link) {
    const Element tensor = inertial.element.child("inertia");
    return (tensor ? tensor : inertial.element ? inertial.element : link).origin();
}

inline Origin mass_origin(const Inertial& inertial, const Element& link) {
    const Element mass = inertial.element.child("mass");
    return mass ? mass.origin() : tensor_origin(inertial, link);
}

}  // namespace massprop
