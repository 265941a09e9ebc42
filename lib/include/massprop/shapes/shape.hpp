#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "massprop/math/polygon.hpp"
#include "massprop/math/rare.hpp"
#include "massprop/math/sym3.hpp"
#include "massprop/mesh/mesh_data.hpp"

// Sizes are full lengths, in metres. Round shapes lie along z. The origin is the middle of the
// bounding box unless noted.
namespace massprop {

struct Box {
    Vec3 size;
};

struct Sphere {
    double radius = 0;
};

/// The origin is on the flat face, and the dome towards +z.
struct Hemisphere {
    double radius = 0;
};

struct Ellipsoid {
    Vec3 radii;
};

struct Cylinder {
    double radius = 0;
    double length = 0;
};

struct Tube {
    double radius = 0;
    double inner_radius = 0;
    double length = 0;
};

struct Capsule {
    double radius = 0;
    double length = 0;  ///< Of the straight section.
};

struct Cone {
    double radius = 0;  ///< At -z.
    double top_radius = 0;
    double length = 0;
};

struct Torus {
    double major_radius = 0;
    double minor_radius = 0;
};

/// The profile keeps its x and y; the length is centred on z = 0.
struct Extrusion {
    Polygon profile;
    double length = 0;
    /// A stock section's, which may reach a hole by a cut of no width.
    bool is_beam = false;
    /// Empty, or one for each corner of a beam. A rounded corner's edges run along x and y, and the
    /// profile runs anticlockwise.
    std::vector<double> corner_radii{};
};

/// The profile's corners are (r, z), as given.
struct Revolution {
    Polygon profile;
};

/// The convex hull of the points, as given.
struct Hull {
    std::vector<Vec3> points;
};

/// Triangles from a file, or from `solid_mesh`, `surface_mesh` or `hull_mesh`, as given.
struct Mesh {
    MeshRef data;
    Vec3 scale{1, 1, 1};  ///< From the data's units to metres. A negative one mirrors.
};

struct PointMass {};

enum class InertiaAbout : std::uint8_t { center_of_mass, origin };

/// A tensor from a data sheet or CAD, for the mass that its part states.
struct StatedInertia {
    Sym3 inertia;  ///< With Ixy = -∫xy dm.
    Vec3 center_of_mass{};
    InertiaAbout about = InertiaAbout::center_of_mass;
    bool is_unchecked = false;  ///< It is summed as written, even if no body can have it.
};

using Shape = std::variant<Box, Sphere, Hemisphere, Ellipsoid, Cylinder, Tube, Capsule, Cone, Torus,
                           Extrusion, Revolution, Hull, Mesh, PointMass, StatedInertia>;

/// How much liquid has settled in a shape.
struct Fill {
    enum Measure : std::uint8_t { fraction, volume, mass };
    double amount = 1;
    Measure measure = fraction;
};

/// A shape, and how matter fills it. `ShapeKind` tells which options each shape takes.
struct Solid {
    Shape shape;
    Axis axis = Axis::z;  ///< Where a round shape's z lies in its part.
    bool shell = false;   ///< All the mass is on the surface.
    Rare<double> wall{};  ///< Hollow, with a closed wall this thick inside the outer size.
    Rare<Fill> fill{};
    /// Makes a mesh's `shell` a sheet, whose area times this is what a density fills.
    Rare<double> thickness{};
};

/// Builds a visitor from one lambda for each alternative.
template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace massprop
