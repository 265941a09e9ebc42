#pragma once

#include <array>
#include <string>
#include <vector>

#include "massprop/diag/diagnostics.hpp"
#include "massprop/model/body.hpp"

namespace massprop {

/// Where an engine's body frame lies in the model.
enum class Layout : std::uint8_t {
    authored,   ///< It is the model's frame.
    recentred,  ///< At the centre of mass, with the model's axes.
    principal,  ///< At the centre of mass, with the principal axes nearest to the model's.
};

inline constexpr std::array<std::string_view, 3> layout_names{"authored", "recentred", "principal"};

/// A part or group, as a renderer needs it.
struct PartFrame {
    Instance instance;
    std::string path;
    Pose body_from_part;
    /// For a mirrored copy: the axis of its own to negate, before the pose is applied.
    std::optional<Axis> mirror;
};

/// A shape that collides. Round ones lie along z, and mirrored ones are mirrored already.
struct Geom {
    std::size_t part;  ///< An index into `EngineBody::parts`.
    Shape shape;
    Pose body_from_geom;
};

/// How meshes collide.
struct MeshOptions {
    bool as_triangles = false;  ///< Where the engine has such a shape; else as convex hulls.
    /// For any hull. The default is PhysX's limit, which is the lowest among the common engines.
    std::size_t most_hull_vertices = 255;
};

/// A body in one layout. All is in the body's frame, and every rotation is proper.
struct EngineBody {
    const Body* source;
    Layout layout;
    Pose model_from_body;
    double mass;
    Vec3 center_of_mass;
    Sym3 inertia;                  ///< About the centre of mass.
    std::vector<PartFrame> parts;  ///< The body's parts in their order, then its groups.
    std::vector<Geom> geoms;
    std::vector<NamedPoint> points;
    MeshOptions meshes{};
};

/// The result refers to `body`.
EngineBody lay_out(const Body& body, Layout layout);

/// Warns of a geom, at its part, unless that allows it.
void warn_of_geom(const EngineBody& body, const Geom& geom, Code code, std::string message,
                  std::string hint, Diagnostics& diagnostics);

}  // namespace massprop
