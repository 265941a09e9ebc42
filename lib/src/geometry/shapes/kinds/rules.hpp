#pragma once

#include <concepts>
#include <numbers>

#include "core/math/scalar.hpp"
#include "geometry/shapes/kind.hpp"

// What the file of each shape is written with.
namespace massprop {

/// What every shape must say of itself, in its own frame. Its sizes are finite and not negative.
template <class Rules, class Own = typename Rules::Own>
concept ShapeRules = requires(const Own& shape, Axis axis) {
    { Rules::name } -> std::convertible_to<std::string_view>;
    { Rules::summary } -> std::convertible_to<std::string_view>;
    { Rules::fields() } -> std::same_as<std::vector<ShapeField>>;
    // Why no solid has these proportions. The functions below get only shapes without faults.
    { Rules::faults(shape) } -> std::same_as<ShapeFaults>;
    // In closed form. A zero size gives the limit as it shrinks.
    { Rules::filled(shape) } -> std::convertible_to<std::optional<Distribution>>;
    { Rules::form(shape) } -> std::convertible_to<Form>;
    // Its image through the plane on which `axis` is zero, if that is of the same kind in the same
    // frame. On some axis it must be.
    { Rules::mirrored(shape, axis) } -> std::same_as<std::optional<Own>>;
};

/// The options follow from what else the rules have: `hollow`, `cavity` and `thickest_wall` give a
/// wall and a shell, `surface` a shell alone, and `liquid` a fill. `bounds` may spare making the
/// form.
template <ShapeRules Rules>
ShapeKind kind_from(ShapeFeatures takes = {}) {
    using Own = typename Rules::Own;
    constexpr bool has_wall = requires {
        Rules::hollow;
    };
    constexpr bool has_surface = requires {
        Rules::surface;
    };
    ShapeKind kind{Rules::name, Rules::summary, Own{}, Rules::fields(), takes};
    kind.takes.wall = has_wall;
    kind.takes.shell = has_wall || has_surface;
    kind.faults = [](const Solid& solid) { return Rules::faults(std::get<Own>(solid.shape)); };
    kind.distribution = [](const Solid& solid) -> std::optional<Distribution> {
        const Own& shape = std::get<Own>(solid.shape);
        if constexpr (has_wall) {
            if (solid.wall || solid.shell) return Rules::hollow(shape, solid.wall.value_or(0));
        } else if constexpr (has_surface) {
            if (solid.shell) return Rules::surface(shape);
        }
        return Rules::filled(shape);
    };
    kind.form = [](const Shape& shape) -> Form { return Rules::form(std::get<Own>(shape)); };
    kind.bounds = [](const Shape& shape) {
        if constexpr (requires { Rules::bounds; }) {
            return Rules::bounds(std::get<Own>(shape));
        } else {
            return bounds_of_form(Rules::form(std::get<Own>(shape)));
        }
    };
    kind.mirrored = [](const Shape& shape, Axis axis) -> std::optional<Shape> {
        return Rules::mirrored(std::get<Own>(shape), axis);
    };
    if constexpr (has_wall) {
        kind.thickest_wall = [](const Shape& shape) {
            return Rules::thickest_wall(std::get<Own>(shape));
        };
        kind.cavity = [](const Shape& shape, double wall) -> Shape {
            return Rules::cavity(std::get<Own>(shape), wall);
        };
    }
    if constexpr (requires { Rules::liquid; }) {
        kind.takes.fill = true;
        kind.liquid = [](const Solid& solid, double fraction, const Vec3& up) {
            return Rules::liquid(std::get<Own>(solid.shape), solid.axis, fraction, up);
        };
    }
    return kind;
}

inline constexpr ShapeFeatures round_shape{.axis = true};
inline constexpr ShapeFeatures rod_like_shape{.axis = true, .ends = true};
inline constexpr std::string_view full_length = "The full length along the axis";

template <class Owner, class Value>
std::pair<Owner, Value> types_of(Value Owner::*);

/// The field for a member that is made of lengths.
template <auto Member>
ShapeField size_field(std::string_view name, std::string_view description, bool required = true) {
    using Owner = typename decltype(types_of(Member))::first_type;
    using Value = typename decltype(types_of(Member))::second_type;
    constexpr std::string_view type = std::is_same_v<Value, double>    ? "size"
                                      : std::is_same_v<Value, Vec3>    ? "sizes"
                                      : std::is_same_v<Value, Polygon> ? "profile"
                                                                       : "point_list";
    return {{name, type, description, required},
            [](const Shape& shape) -> Size { return std::get<Owner>(shape).*Member; },
            [](Shape& shape, Size value) {
                std::get<Owner>(shape).*Member = std::get<Value>(std::move(value));
            }};
}

inline constexpr ShapeField mesh_unit_field{
    {"unit", "unit",
     "The length of one file unit; by default the one that the file "
     "declares, or else the model's"}};
inline constexpr ShapeField mesh_scale_field{
    {"scale", "scale", "A factor, or one for each axis. A negative one mirrors"}};
inline constexpr ShapeField mesh_node_field{
    {"node", "names", "Only these nodes or materials of the file. Patterns take * and ?"}};
inline constexpr ShapeField mesh_exclude_field{
    {"exclude", "names", "Leaves out these nodes or materials of the file"}};
inline constexpr ShapeField stated_center_field{
    {"center_of_mass", "vector", "Where the centre of mass is, in the part's own frame"}};

/// `across` is the variance along x and along y, `along` that along z.
inline Distribution about_z(double volume, double across, double along, double centroid_z = 0) {
    return {volume, {0, 0, centroid_z}, {across, across, along}};
}

/// For a shape that is its own mirror image on every axis but z.
template <class Own>
std::optional<Own> unless_along_z(const Own& shape, Axis axis) {
    return axis != Axis::z ? std::optional(shape) : std::nullopt;
}

}  // namespace massprop
