#pragma once

#include "read/robot/lint/link_finding.hpp"

namespace massprop {

// What an inertial's own numbers show.

bool is_possible_tensor(const Sym3& tensor);

/// Whether the tensor is possible, or would be with more digits.
bool is_nearly_possible(const Inertial& inertial);

/// Why no body has this inertial, if none does. A link with neither mass nor inertia is only a
/// frame.
std::optional<LinkFinding> find_impossible(const Inertial& inertial, const Element& link);

/// The mistake that would explain an impossible tensor. `expected` is the geometry's, in the same
/// frame.
std::optional<LinkFinding> find_mistake(const Inertial& inertial, const Element& link,
                                        const std::optional<Sym3>& expected);

/// A tensor so small that no material could have it with this mass, whatever its shape.
std::optional<LinkFinding> find_vanishing(const Inertial& inertial, const Element& link);

}  // namespace massprop
