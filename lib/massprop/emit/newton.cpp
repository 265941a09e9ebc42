#include "massprop/emit/newton.hpp"

#include <fmt/core.h>

namespace massprop {
namespace {

constexpr double least_mass = 1e-5;
constexpr double least_half_size = 1.0 / 128;

// The least distance from a hull's centroid to a face.
double least_half_size_of(const Polyhedron& hull) {
    double least = std::numeric_limits<double>::infinity();
    for (const auto& face : hull.faces)
        least = std::min(least, dot(normal_of(hull, face), hull.vertices[face[0]]));
    return least;
}

double least_half_size_of(const Collider& collider) {
    return std::visit(
        Overloaded{
            [](const Box& box) {
                return std::min({box.size.x, box.size.y, box.size.z}) / 2;
            },
            [](const Sphere& sphere) { return sphere.radius; },
            [](const Cylinder& cylinder) { return std::min(cylinder.radius, cylinder.length / 2); },
            [](const Capsule& capsule) { return std::min(capsule.radius, capsule.length); },
            [](const Cone& cone) {
                const double narrow = std::min(cone.radius, cone.top_radius);
                return std::min(narrow > 0 ? narrow : std::max(cone.radius, cone.top_radius),
                                cone.length / 2);
            },
            [](const Polyhedron& hull) { return least_half_size_of(hull); },
            [](const IndexedMesh&) { return least_half_size; }},
        collider.shape);
}

void warn_of_mass(const EngineBody& body, const NewtonVersion& version, Diagnostics& diagnostics) {
    const Origin origin = field_of(body.source->model->origin, "parts");
    if (body.mass < least_mass) {
        diagnostics.report(
            Code::engine_clamps, origin,
            fmt::format("{} makes a body of {:.3g} kg static, since it is under {} kg",
                        version.name, body.mass, least_mass),
            "simulate at a larger scale");
    }
    const Vec3& moments = body.source->principal.moments;
    for (const double moment : {moments.x, moments.y, moments.z}) {
        const double clamped =
            std::clamp(moment, body.mass / version.moment_range, body.mass * version.moment_range);
        if (clamped == moment) continue;
        diagnostics.report(
            Code::engine_clamps, origin,
            fmt::format("{} changes the principal moment {:.4g} to {:.4g} kg*m^2: it keeps radii "
                        "of gyration between {:.3g} and {:.3g} m",
                        version.name, moment, clamped, 1 / std::sqrt(version.moment_range),
                        std::sqrt(version.moment_range)),
            clamped > moment ? "simulate at a larger scale" : "simulate at a smaller scale");
    }
}

}  // namespace

std::vector<Collider> newton_colliders(const EngineBody& body, const NewtonVersion& version,
                                       Diagnostics& diagnostics) {
    warn_of_mass(body, version, diagnostics);
    std::vector<Collider> colliders = colliders_of(
        body, {.engine = version.name, .has_cone = true, .round_axis = Axis::x}, diagnostics);
    for (Collider& collider : colliders) {
        // Newton's cone has its apex at +x.
        if (auto* cone = std::get_if<Cone>(&collider.shape); cone != nullptr && cone->radius == 0) {
            std::swap(cone->radius, cone->top_radius);
            collider.body_from_collider.rotation =
                collider.body_from_collider.rotation * scaling({-1, -1, 1});
        }
        const double half_size = least_half_size_of(collider);
        if (half_size >= least_half_size) continue;
        warn_of_geom(
            body, *collider.geom, Code::engine_clamps,
            std::holds_alternative<Polyhedron>(collider.shape)
                ? fmt::format("{} may lose corners of a hull that is only {:.3g} mm from its "
                              "centre to a face",
                              version.name, 1e3 * half_size)
                : fmt::format(
                      "{} raises a radius or half size of {:.3g} mm to 7.8 mm for collisions",
                      version.name, 1e3 * half_size),
            R"(simulate at a larger scale, or give the part "role": "mass")", diagnostics);
    }
    return colliders;
}

std::optional<NewtonPrimitive> newton_primitive(const Collider& collider) {
    using Result = std::optional<NewtonPrimitive>;
    return std::visit(
        Overloaded{[](const Box& box) {
                       return Result({"Box", {box.size.x, box.size.y, box.size.z}});
                   },
                   [](const Sphere& sphere) {
                       return Result({"Sphere", {sphere.radius}});
                   },
                   [](const Cylinder& c) {
                       return Result({"Cylinder", {c.radius, c.radius, c.length}});
                   },
                   [](const Capsule& c) {
                       return Result({"Capsule", {c.radius, c.radius, c.length}});
                   },
                   [](const Cone& c) {
                       return c.top_radius == 0
                                  ? Result({"Cone", {c.radius, c.length}})
                                  : Result({"Cylinder", {c.radius, c.top_radius, c.length}});
                   },
                   [](const auto&) { return Result(); }},
        collider.shape);
}

}  // namespace massprop
