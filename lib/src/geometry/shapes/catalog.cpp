#include "geometry/shapes/catalog.hpp"

#include "geometry/mesh/indexed_mesh.hpp"
#include "geometry/shapes/section.hpp"
#include "massprop/diag/text.hpp"
#include "massprop/math/rotation.hpp"

namespace massprop {

// Each is in its file under kinds/. An alternative of Shape that has none here fails to compile.
ShapeKind kind_for(const Box& blank);
ShapeKind kind_for(const Sphere& blank);
ShapeKind kind_for(const Hemisphere& blank);
ShapeKind kind_for(const Ellipsoid& blank);
ShapeKind kind_for(const Cylinder& blank);
ShapeKind kind_for(const Tube& blank);
ShapeKind kind_for(const Capsule& blank);
ShapeKind kind_for(const Cone& blank);
ShapeKind kind_for(const Torus& blank);
ShapeKind kind_for(const Extrusion& blank);
ShapeKind kind_for(const Revolution& blank);
ShapeKind kind_for(const Hull& blank);
ShapeKind kind_for(const Mesh& blank);
ShapeKind kind_for(const PointMass& blank);
ShapeKind kind_for(const StatedInertia& blank);

std::span<const ShapeKind> shape_kinds() {
    static const std::vector<ShapeKind> kinds =
        []<class... Shapes>(const std::variant<Shapes...>& /*any*/) {
            return std::vector{kind_for(Shapes{})..., beam_kind()};
        }(Shape{});
    return kinds;
}

std::optional<Distribution> distribution_of(const Solid& solid) {
    const std::optional<Distribution> upright = kind_of(solid.shape).distribution(solid);
    if (!upright || solid.axis == Axis::z) return upright;
    const Mat3 part_from_shape = z_to(solid.axis);
    return Distribution{upright->volume, part_from_shape * upright->centroid,
                        transformed(part_from_shape, upright->covariance)};
}

Liquid settled(const Solid& solid, double fraction, const Vec3& up) {
    return kind_of(solid.shape).liquid(solid, fraction, up);
}

Bounds bounds_of(const Solid& solid) {
    const Bounds upright = kind_of(solid.shape).bounds(solid.shape);
    if (solid.axis == Axis::z) return upright;
    return {z_to(solid.axis) * upright.low, z_to(solid.axis) * upright.high};
}

std::optional<Polyhedron> convex_outline(const Shape& shape, std::size_t most_vertices) {
    constexpr int facets = 16;  // A sphere then has 114 corners, which every engine takes.
    return convex_hull(welded(tessellate(shape, facets)).vertices, most_vertices);
}

std::string_view name_of(const Shape& shape) {
    if (const auto* extrusion = std::get_if<Extrusion>(&shape);
        extrusion != nullptr && extrusion->is_beam)
        return "beam";
    const auto* mesh = std::get_if<Mesh>(&shape);
    return mesh != nullptr && mesh->data && mesh->data->is_hull ? "hull" : kind_of(shape).name;
}

Shape scaled(Shape shape, double factor) {
    if (auto* mesh = std::get_if<Mesh>(&shape)) mesh->scale = factor * mesh->scale;
    if (auto* extrusion = std::get_if<Extrusion>(&shape)) {
        for (double& radius : extrusion->corner_radii) radius *= factor;
    }
    for (const ShapeField& field : kind_of(shape).fields) {
        if (field.get == nullptr || factor == 1) continue;
        Size size = field.get(shape);
        std::visit(Overloaded{[factor](double& length) { length *= factor; },
                              [factor](Vec3& lengths) { lengths = factor * lengths; },
                              [factor](auto& points) {
                                  for (auto& point : points) point = factor * point;
                              }},
                   size);
        field.set(shape, std::move(size));
    }
    return shape;
}

std::vector<Key> stand_ins_for(const Key& key, const ShapeKind& kind) {
    static constexpr auto diameters = std::to_array<std::pair<std::string_view, Key>>({
        {"radius", {"diameter", "size", "In place of the radius"}},
        {"inner_radius", {"inner_diameter", "size", "In place of the inner radius"}},
        {"top_radius", {"top_diameter", "size", "In place of the top radius"}},
        {"major_radius", {"major_diameter", "size", "In place of the major radius"}},
        {"minor_radius", {"minor_diameter", "size", "In place of the minor radius"}},
        {"radii", {"diameters", "sizes", "In place of the radii"}},
    });
    std::vector<Key> others;
    for (const auto& [radius, diameter] : diameters) {
        if (radius == key.name) others.push_back(diameter);
    }
    if (key.name == "inner_radius" && std::holds_alternative<Tube>(kind.blank))
        others.push_back({"wall", "size", "The wall's thickness, in place of the inner radius"});
    return others;
}

std::vector<Key> keys_of(const ShapeKind& kind) {
    std::vector<Key> keys;
    for (const ShapeField& field : kind.fields) keys.push_back(field.key);
    for (const ShapeField& field : kind.fields) {
        for (const Key& other : stand_ins_for(field.key, kind)) keys.push_back(other);
    }
    if (kind.takes.axis)
        keys.push_back({"axis", "axis", "The axis that the shape lies along; z by default"});
    if (kind.takes.ends) {
        keys.push_back({"from", "place",
                        "One end of the axis, or a point's name. With 'to', replaces length, axis, "
                        "position and rotation"});
        keys.push_back({"to", "place", "The other end of the axis"});
    }
    if (kind.takes.wall)
        keys.push_back({"wall", "size",
                        "Hollows the shape to a closed wall this thick, keeping its outer size"});
    if (kind.takes.shell)
        keys.push_back({"shell", "flag", "Spreads the stated mass evenly over the surface"});
    if (kind.takes.fill)
        keys.push_back(
            {"fill", "fill",
             "Makes the shape a tank of settled liquid: a fraction, a volume or a mass"});
    return keys;
}

std::vector<Key> keys_of_any_shape() {
    std::vector<Key> keys;
    for (const ShapeKind& kind : shape_kinds()) {
        for (const Key& key : keys_of(kind)) {
            if (find_named(keys, key.name) == nullptr) keys.push_back(key);
        }
    }
    return keys;
}

}  // namespace massprop
