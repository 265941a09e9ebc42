#pragma once

#include <optional>
#include <string>
#include <vector>

#include "massprop/model/body.hpp"

namespace massprop {

enum class ChangeKind : std::uint8_t { changed, added, removed };
inline constexpr std::array<std::string_view, 3> change_names{"changed", "added", "removed"};

/// New less old.
struct Change {
    double mass = 0;
    Vec3 center_of_mass{};
    Sym3 inertia{};
};

/// A part's share of the change. Masses and shifts add up to the body's; the tensors are about the
/// old centre of mass, and add up to the body's but for that centre's move.
struct PartChange {
    std::string path;
    ChangeKind kind;
    Change change;
};

struct Difference {
    Change change;
    std::vector<PartChange> parts;  ///< The greatest first. A part that is only renamed isn't one.
};

Difference difference(const Body& old_body, const Body& new_body);

/// A figure for each of the three: the mass, the distance that the centre moves, and the largest
/// entry of the tensor.
struct ChangeSizes {
    double mass = 0;
    double center_of_mass = 0;
    double inertia = 0;
};

/// The names of those that are past what is allowed.
std::vector<std::string_view> exceeded_by(const Change& change, const ChangeSizes& allowed);

/// Two bodies, and what has changed between them.
struct Comparison {
    Body old_body;
    Body new_body;
    Difference difference;
    std::vector<std::string_view> exceeded;  ///< Of "mass", "center_of_mass" and "inertia".
    UnitSystem units;
};

/// What relative changes are measured against: the mass, and the largest radius of gyration and
/// moment.
ChangeSizes scales_of(const Body& body);

}  // namespace massprop
