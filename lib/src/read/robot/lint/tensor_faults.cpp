#include "read/robot/lint/tensor_faults.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "core/math/eigensystem.hpp"
#include "massprop/model/materials.hpp"

namespace massprop {
namespace {

bool is_definite(const Vec3& descending) {
    return descending.z > 4e-15 * descending.x;
}

// How unlike two tensors are, whatever their sizes.
double unlikeness(const Sym3& a, const Sym3& b) {
    const Sym3 gap = 1 / trace(a) * a - 1 / trace(b) * b;
    return std::hypot(norm(diagonal(gap)), std::numbers::sqrt2 * norm(off_diagonal(gap)));
}

struct MovedEntry {
    std::string text;
    Sym3 tensor;
};

// The smallest moves of one entry by a power of ten that make the tensor possible.
std::vector<MovedEntry> moved_entries(const Sym3& tensor) {
    std::vector<MovedEntry> moves;
    for (const double size : {10.0, 100.0, 1000.0}) {
        for (std::size_t i = 0; i < 2 * sym3_entries.size(); ++i) {
            Sym3 mended = tensor;
            double& entry = mended.*sym3_entries.at(i / 2);
            entry = i % 2 == 0 ? entry / size : entry * size;
            if (is_possible_tensor(mended))
                moves.push_back(
                    {fmt::format("{} = {:.6g}", tensor_entry_names.at(i / 2), entry), mended});
        }
        if (!moves.empty()) break;
    }
    return moves;
}

// Nearly any impossible tensor has some such repair, so one counts only if the geometry bears it
// out, or without that, if the fault is too gross to be a rough estimate.
std::optional<Inertial> if_borne_out(Inertial inertial, const Sym3& mended,
                                     const std::optional<Sym3>& expected) {
    const Vec3 moments = eigensystem(inertial.tensor).values;
    const bool is_borne_out =
        expected ? unlikeness(mended, *expected) <= 1.001 * unlikeness(inertial.tensor, *expected)
                 : moments.x > 2 * (moments.y + moments.z) || moments.z < 0;
    inertial.tensor = mended;
    return is_borne_out ? std::optional(inertial) : std::nullopt;
}

}  // namespace

bool is_possible_tensor(const Sym3& tensor) {
    const Vec3 moments = eigensystem(tensor).values;
    return is_definite(moments) && moments.x - moments.y - moments.z <= 1e-12 * moments.x;
}

bool is_nearly_possible(const Inertial& inertial) {
    const Vec3 moments = eigensystem(inertial.tensor).values;
    // Only a violation as small as this is put down to rounding, however few the digits are.
    const double allowed = std::min(inertial.rounding, 0.01 * moments.x);
    return is_possible_tensor(inertial.tensor) ||
           (is_definite(moments) && moments.x - moments.y - moments.z <= allowed);
}

std::optional<LinkFinding> find_impossible(const Inertial& inertial, const Element& link) {
    if (!(inertial.mass >= 0 && std::isfinite(inertial.mass))) {
        return {{Code::mass_invalid, mass_origin(inertial, link),
                 fmt::format("the mass is {}, but must be finite and not negative", inertial.mass),
                 "state what it weighs, in kg"}};
    }
    if (is_possible_tensor(inertial.tensor) || (inertial.mass == 0 && inertial.tensor == Sym3{}))
        return std::nullopt;
    const Vec3 m = eigensystem(inertial.tensor).values;
    const double shortfall = m.x - m.y - m.z;
    const std::string moments = fmt::format(
        "its principal moments are {:.6g}, {:.6g} and {:.6g} kg*m^2",
        std::abs(m.z) < 4e-15 * m.x ? 0 : m.z, std::abs(m.y) < 4e-15 * m.x ? 0 : m.y, m.x);
    const std::string reason =
        is_definite(m)
            ? fmt::format("the largest exceeds the sum of the others by {:.3g} ({:.2g}% of it)",
                          shortfall, 100 * shortfall / m.x)
            : "all must be positive";
    if (is_nearly_possible(inertial)) {
        return {{Code::inertia_invalid, tensor_origin(inertial, link),
                 fmt::format("the tensor is just short of possible, which the rounding of its "
                             "digits explains: {}, and {}",
                             moments, reason),
                 "simulators refuse it all the same; write more digits"}};
    }
    return {{Code::inertia_invalid, tensor_origin(inertial, link),
             fmt::format("no body has this tensor: {}, and {}", moments, reason),
             "check it against its source, or let 'massprop fix' recompute it"}};
}

std::optional<LinkFinding> find_mistake(const Inertial& inertial, const Element& link,
                                        const std::optional<Sym3>& expected) {
    const Sym3 negated = symmetric(diagonal(inertial.tensor), -off_diagonal(inertial.tensor));
    if (is_possible_tensor(negated)) {
        return {{Code::products_negated, tensor_origin(inertial, link),
                 "the tensor would be possible with its products negated",
                 "much CAD reports +∫xy dm, and this format wants -∫xy dm",
                 if_borne_out(inertial, negated, expected)}};
    }
    std::vector<MovedEntry> moves = moved_entries(inertial.tensor);
    if (moves.empty()) return std::nullopt;
    if (expected) {
        moves = {*std::min_element(moves.begin(), moves.end(), [&](const auto& a, const auto& b) {
            return max_abs(a.tensor - *expected) < max_abs(b.tensor - *expected);
        })};
    }
    const bool is_sole = moves.size() == 1;
    return {{Code::entry_misplaced, tensor_origin(inertial, link),
             "the tensor would be possible with " + moves[0].text +
                 (is_sole ? "" : " or " + moves[1].text),
             "check that entry's exponent against its source",
             is_sole ? if_borne_out(inertial, moves[0].tensor, expected) : std::nullopt}};
}

std::optional<LinkFinding> find_vanishing(const Inertial& inertial, const Element& link) {
    // Of all bodies of one mass, a ball of the densest material has the least trace.
    const double radius = std::cbrt(inertial.mass / (4 * std::numbers::pi / 3 * above_osmium));
    const double shortfall = 1.2 * inertial.mass * radius * radius / trace(inertial.tensor);
    if (!(trace(inertial.tensor) > 0) || shortfall < 30) return std::nullopt;
    return {{Code::inertia_size, tensor_origin(inertial, link),
             fmt::format("the tensor is {:.3g} times too small for {:.6g} kg of any material, in "
                         "any shape",
                         shortfall, inertial.mass),
             "check the units of the tensor and the mass; an exporter may have written only "
             "rounding noise"}};
}

}  // namespace massprop
