#include "massprop/emit/collider.hpp"

#include <fmt/core.h>

#include "massprop/shapes/catalog.hpp"
#include "massprop/shapes/mesh_shape.hpp"
#include "massprop/shapes/outline.hpp"

namespace massprop {
std::optional<Collider> Fitter::fit(const Geom& geom) {
    using Result = std::optional<Collider>;
    const Pose along_axis = geom.body_from_geom * Pose{{}, transposed(z_to(shapes_.round_axis))};
    return std::visit(
        Overloaded{[&](const Box& box) -> Result {
                       return Collider{&geom, box, geom.body_from_geom};
                   },
                   [&](const Sphere& sphere) -> Result {
                       return Collider{&geom, sphere, geom.body_from_geom};
                   },
                   [&](const Cylinder& cylinder) -> Result {
                       return Collider{&geom, cylinder, along_axis};
                   },
                   [&](const Capsule& capsule) -> Result {
                       return Collider{&geom, capsule, along_axis};
                   },
                   [&](const Tube& tube) -> Result {
                       if (tube.inner_radius > 0)
                           warn(geom, Code::geom_approximated,
                                "collides as a cylinder, with its bore filled");
                       return Collider{&geom, Cylinder{tube.radius, tube.length}, along_axis};
                   },
                   [&](const Cone& cone) -> Result {
                       if (cone.radius == cone.top_radius)
                           return Collider{&geom, Cylinder{cone.radius, cone.length}, along_axis};
                       return shapes_.has_cone ? Collider{&geom, cone, along_axis} : as_hull(geom);
                   },
                   [&](const Mesh& mesh) { return fit_mesh(geom, mesh); },
                   [&](const auto&) { return as_hull(geom); }},
        geom.shape);
}

void Fitter::warn(const Geom& geom, Code code, const std::string& message) {
    const bool could_be_triangles = name_of(geom.shape) == "mesh" && shapes_.has_triangle_mesh;
    warn_of_geom(
        body_, geom, code,
        fmt::format("in {}, this {} {}", shapes_.engine, name_of(geom.shape), message),
        could_be_triangles
            ? "the mass properties stay exact; --meshes triangles keeps its shape too"
            : R"(the mass properties stay exact; to choose the shape, set "role": "mass" here and add parts with "role": "collision")",
        diagnostics_);
}

std::optional<Polyhedron> Fitter::outline_of(const Shape& shape) {
    const std::size_t most_vertices = body_.meshes.most_hull_vertices;
    const auto* mesh = std::get_if<Mesh>(&shape);
    if (mesh == nullptr) return convex_outline(shape, most_vertices);
    // Scaling a hull gives the hull of the scaled mesh, so all the parts that use one can share it.
    const auto [entry, is_new] = mesh_outlines_.try_emplace(mesh->data.get());
    if (is_new) {
        diagnostics_.progress("finding the hull of " + mesh->data->file);
        entry->second = convex_outline(Mesh{mesh->data}, most_vertices);
    }
    if (!entry->second) return std::nullopt;
    std::vector<Vec3> corners = entry->second->vertices;
    for (Vec3& corner : corners) corner = scaling(mesh->scale) * corner;
    return convex_hull(corners);
}

std::optional<Collider> Fitter::as_hull(const Geom& geom) {
    std::optional<Polyhedron> hull = outline_of(geom.shape);
    if (!hull) {
        warn(geom, Code::geom_omitted, "doesn't collide: it is too flat for a convex hull");
        return std::nullopt;
    }
    const MassProperties inside = solid_properties(*hull);
    const auto* mesh = std::get_if<Mesh>(&geom.shape);
    const double volume =
        mesh != nullptr ? volume_of(*mesh) : distribution_of({geom.shape})->volume;
    constexpr double rounding = 1e-6;  // A convex mesh in floats has dents of this order.
    if (std::abs(inside.mass - volume) > rounding * volume) {
        warn(geom, Code::geom_approximated,
             fmt::format("collides as a convex hull of {} points{}", hull->vertices.size(),
                         volume > 0 ? fmt::format(", with {:.1f}% of its volume",
                                                  100 * inside.mass / volume)
                                    : ""));
    }
    // ODE needs the origin inside, and floats keep more digits near it.
    for (Vec3& vertex : hull->vertices) vertex = to_point(vertex) - inside.center_of_mass;
    return Collider{&geom, std::move(*hull), geom.body_from_geom * Pose{inside.center_of_mass}};
}

std::optional<Collider> Fitter::fit_mesh(const Geom& geom, const Mesh& mesh) {
    if (!body_.meshes.as_triangles || mesh.data->is_hull) return as_hull(geom);
    if (!shapes_.has_triangle_mesh) {
        warn(geom, Code::geom_approximated,
             "can't be a triangle mesh, which only a static body can have");
        return as_hull(geom);
    }
    IndexedMesh triangles = welded(triangles_of(mesh));
    const Vec3 middle = center_of(bounds_of(mesh));
    for (Vec3& vertex : triangles.vertices) vertex = vertex - middle;
    return Collider{&geom, std::move(triangles), geom.body_from_geom * Pose{to_point(middle)}};
}

std::vector<Collider> colliders_of(const EngineBody& body, const EngineShapes& shapes,
                                   Diagnostics& diagnostics) {
    Fitter fitter(body, shapes, diagnostics);
    std::vector<Collider> colliders;
    for (const Geom& geom : body.geoms) {
        if (std::optional<Collider> collider = fitter.fit(geom))
            colliders.push_back(std::move(*collider));
    }
    return colliders;
}

}  // namespace massprop
