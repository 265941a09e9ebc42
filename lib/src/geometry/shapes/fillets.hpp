#pragma once

#include <array>
#include <vector>

#include "massprop/shapes/shape.hpp"

namespace massprop {

/// A corner of a beam's section, rounded by a quarter circle. A sharp one is all at one point.
struct Fillet {
    Vec2 start;
    Vec2 end;
    Vec2 center;
    double radius;
    Vec2 quadrant;   ///< The signs of x and y from the centre to the arc.
    bool is_convex;  ///< Then rounding removes matter, and else it adds some.
};

inline bool has_fillets(const Extrusion& extrusion) {
    return !extrusion.corner_radii.empty();
}

/// One for each corner, of an extrusion that has any.
std::vector<Fillet> fillets_of(const Extrusion& extrusion);

/// To the section with sharp corners. Negative for a convex one.
double area_added_by(const Fillet& fillet);

struct AreaPoint {
    Vec2 point;
    double area;
};

/// Points that integrate every quadratic exactly over that area.
std::array<AreaPoint, 4> rule_for(const Fillet& fillet);

/// The profile as it is drawn, with chords for its arcs.
Polygon drawn_profile(const Extrusion& extrusion);

}  // namespace massprop
