#pragma once

#include <vector>

#include "massprop/import/geometry.hpp"

namespace massprop {

struct LinkFinding {
    Code code;
    Origin origin;
    std::string message;
    std::string hint;
};

/// Why no body has this inertial, if none does. A link with neither mass nor inertia is only a
/// frame.
std::optional<LinkFinding> find_impossible(const Inertial& inertial, const Element& link);

/// What is likely to be wrong with each link, given its collision geometry.
std::vector<std::vector<LinkFinding>> lint(const Robot& robot,
                                           std::span<const Geometry> collisions);

/// An error for a mass, a defect for a tensor, and else as the code has it.
void report(const LinkFinding& finding, Diagnostics& diagnostics);

}  // namespace massprop
