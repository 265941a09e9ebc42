#include "massprop/emit/collider.hpp"

#include <fmt/core.h>

#include "massprop/shapes/catalog.hpp"
#include "massprop/shapes/distribution.hpp"
#include "massprop/shapes/outline.hpp"

namespace massprop {
namespace {

constexpr std::string_view remedy =
    R"(the mass properties stay exact; to choose the shape, set "role": "mass" here and add parts with "role": "collision")";

class Fitter {
public:
    Fitter(const EngineBody& body, const EngineShapes& shapes, Diagnostics& diagnostics)
        : body_(body), shapes_(shapes), diagnostics_(diagnostics) {}

    std::optional<Collider> fit(const Geom& geom) {
        using Result = std::optional<Collider>;
        const Pose along_axis =
            geom.body_from_geom * Pose{{}, transposed(z_to(shapes_.round_axis))};
        return std::visit(
            Overloaded{
                [&](const Box& box) -> Result {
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
                             "it collides as a cylinder, with its bore filled");
                    return Collider{&geom, Cylinder{tube.radius, tube.length}, along_axis};
                },
                [&](const Cone& cone) -> Result {
                    if (cone.radius == cone.top_radius)
                        return Collider{&geom, Cylinder{cone.radius, cone.length}, along_axis};
                    return shapes_.has_cone ? Collider{&geom, cone, along_axis} : as_hull(geom);
                },
                [&](const auto&) { return as_hull(geom); }},
            geom.shape);
    }

private:
    void warn(const Geom& geom, Code code, std::string_view consequence) {
        warn_of_geom(body_, geom, code,
                     fmt::format("{} has no {}, so {}", shapes_.engine, kind_of(geom.shape).name,
                                 consequence),
                     std::string(remedy), diagnostics_);
    }

    std::optional<Collider> as_hull(const Geom& geom) {
        std::optional<Polyhedron> hull = convex_outline(geom.shape);
        if (!hull) {
            warn(geom, Code::geom_omitted,
                 "this one, being too flat for a convex hull, doesn't collide");
            return std::nullopt;
        }
        const MassProperties inside = solid_properties(*hull);
        const double volume = distribution_of({geom.shape})->volume;
        constexpr double rounding = 1e-9;
        if (std::abs(inside.mass - volume) > rounding * volume) {
            warn(geom, Code::geom_approximated,
                 fmt::format("it collides as a convex hull of {} points{}", hull->vertices.size(),
                             volume > 0 ? fmt::format(", with {:.0f}% of its volume",
                                                      100 * inside.mass / volume)
                                        : ""));
        }
        // ODE needs the origin inside, and floats keep more digits near it.
        for (Vec3& vertex : hull->vertices) vertex = to_point(vertex) - inside.center_of_mass;
        return Collider{&geom, std::move(*hull), geom.body_from_geom * Pose{inside.center_of_mass}};
    }

    const EngineBody& body_;
    const EngineShapes& shapes_;
    Diagnostics& diagnostics_;
};

}  // namespace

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
