#pragma once

#include "massprop/emit/layout.hpp"
#include "massprop/mesh/convex_hull.hpp"

namespace massprop {

/// The shapes that an engine has, besides boxes, spheres, cylinders, capsules and convex hulls.
struct EngineShapes {
    std::string_view engine;
    bool has_cone = false;
    Axis round_axis = Axis::z;  ///< Where its cylinders, capsules and cones lie.
};

/// A geom in a form that the engine has.
struct Collider {
    const Geom* geom;
    std::variant<Box, Sphere, Cylinder, Capsule, Cone, Polyhedron>
        shape;  ///< A polyhedron's origin is its centroid.
    Pose body_from_collider;
};

/// A shape that the engine lacks becomes its convex hull, with a warning if that differs.
std::vector<Collider> colliders_of(const EngineBody& body, const EngineShapes& shapes,
                                   Diagnostics& diagnostics);

}  // namespace massprop
