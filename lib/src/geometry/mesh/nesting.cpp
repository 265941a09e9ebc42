#include "geometry/mesh/nesting.hpp"

#include <optional>

#include "geometry/mesh/enclosure.hpp"
#include "massprop/mass/combine.hpp"

// Closed shells go in, and one solid comes out, in which each shell is either matter or a cavity. A
// shell can lie only inside a larger one, so taking them by falling volume settles all that are
// around a shell before the shell itself. One with no matter around it must be matter. Any other is
// compared with the smallest shell that holds it: it is of the same kind if the file winds the two
// alike, and otherwise of the other kind. So a hollow body that is inside out as a whole keeps its
// cavity.

namespace massprop {
namespace {

struct Shell {
    std::vector<Triangle> triangles;  // Outward, until the end.
    MassProperties within;
    Bounds bounds;
    int stated_sign;
    int sign = 0;  // 1 for matter, -1 for a cavity.
    std::optional<Enclosure> index{};

    const Enclosure& enclosure() { return index ? *index : index.emplace(triangles); }
};

// Largest first, without those that enclose nothing.
std::vector<Shell> measured(std::vector<std::vector<Triangle>> surfaces) {
    std::vector<Shell> shells;
    for (std::vector<Triangle>& triangles : surfaces) {
        const MassProperties within = solid_properties(triangles);
        const Bounds bounds = bounds_of(triangles);
        if (!is_volume(within.mass, area_of(triangles), bounds)) continue;
        const int sign = within.mass > 0 ? 1 : -1;
        if (sign < 0)
            std::transform(triangles.begin(), triangles.end(), triangles.begin(), reversed);
        shells.push_back({std::move(triangles), scaled(within, sign), bounds, sign});
    }
    std::stable_sort(shells.begin(), shells.end(),
                     [](const Shell& a, const Shell& b) { return a.within.mass > b.within.mass; });
    return shells;
}

struct Surroundings {
    int layers = 0;  // Of matter around the shell.
    std::optional<std::size_t> holder;
    bool is_crossed = false;
};

Surroundings surroundings_of(std::size_t own, std::vector<Shell>& shells, const BoundsTree& tree,
                             double hairline) {
    Surroundings around;
    tree.find(shells[own].bounds, [&](std::size_t other) {
        if (other >= own) return false;
        const Relation relation =
            relation_of(shells[own].enclosure(), shells[other].enclosure(), hairline);
        around.is_crossed |= relation == Relation::crossing;
        if (relation == Relation::inside) {
            around.layers += shells[other].sign;
            around.holder = std::max(other, around.holder.value_or(0));
        }
        return false;
    });
    return around;
}

}  // namespace

Nesting nest_shells(std::vector<std::vector<Triangle>> shells, double hairline,
                    bool trust_winding) {
    std::vector<Shell> sorted = measured(std::move(shells));
    std::vector<Bounds> boxes;
    for (const Shell& shell : sorted) boxes.push_back(shell.bounds);
    const BoundsTree tree(boxes);

    Nesting nesting{.shells = sorted.size()};
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        Shell& shell = sorted[i];
        const Surroundings around = surroundings_of(i, sorted, tree, hairline);
        shell.sign = 1;
        if (around.layers > 0) {
            const Shell& holder = sorted[*around.holder];
            shell.sign = trust_winding ? shell.stated_sign * holder.stated_sign * holder.sign : -1;
        }
        const Vec3 center = to_vector(shell.within.center_of_mass);
        if (trust_winding && shell.sign != shell.stated_sign) nesting.turned.push_back(center);
        nesting.overlaps_itself |= around.is_crossed || around.layers + shell.sign > 1;
    }

    // Each shell was integrated about its own middle, so bodies far apart cost no digits.
    std::vector<PlacedMass> pieces;
    for (Shell& shell : sorted) {
        pieces.push_back({{}, scaled(shell.within, shell.sign)});
        if (nesting.triangles.empty() && shell.sign > 0) {
            nesting.triangles = std::move(shell.triangles);
            continue;
        }
        for (const Triangle& t : shell.triangles)
            nesting.triangles.push_back(shell.sign > 0 ? t : reversed(t));
    }
    nesting.solid = combine(pieces);
    return nesting;
}

}  // namespace massprop
