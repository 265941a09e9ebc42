#include "read/robot/mjcf/mjcf_geom.hpp"

#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "massprop/diag/text.hpp"
#include "read/robot/geometry.hpp"
#include "read/robot/mjcf/mjcf_pose.hpp"

namespace massprop {
namespace {

// MuJoCo keeps a quaternion apart from the other four forms, and any of those overrides it.
void note_overridden_quaternion(const Styled& geom, const Mat3& rotation, const Styled& compiler,
                                Diagnostics& diagnostics) {
    const Element other = geom.with_numbers({"axisangle", "euler", "xyaxes", "zaxis"});
    if (!other || max_difference(read_mjcf_rotation(other, compiler), rotation) < 1e-6) return;
    diagnostics.report(
        Code::simulator_differs, geom.element().origin(),
        "the geom is turned by its 'quat' here; MuJoCo ignores that for the 'euler', "
        "'axisangle', 'xyaxes' or 'zaxis' of its class",
        "write both orientations in the same form");
}

void warn_of_unused_placement(const Styled& geom, std::string_view type, Diagnostics& diagnostics) {
    const auto warn = [&](std::string message, std::string hint) {
        diagnostics.report(Severity::warning, Code::conflicting_keys, geom.element().origin(),
                           std::move(message), std::move(hint));
    };
    if (type == "sphere" || type == "mesh") {
        warn(fmt::format("'fromto' gives a {} no length, and MuJoCo refuses it", type),
             "make the type capsule, cylinder, box or ellipsoid");
    } else if (geom.vector_or({}, "pos") != Vec3{}) {
        warn("the geom has both 'pos' and 'fromto', and only 'fromto' counts",
             "keep one; MuJoCo refuses the two together");
    }
}

Solid primitive_solid(const Styled& geom, const std::string& type, const Vec3& half) {
    const auto solid = [&](Shape shape, double least_size) {
        if (least_size <= 0)
            throw geom.element().fault(Code::shape_invalid,
                                       "a size of this " + type + " isn't positive",
                                       "check 'size', here and in its class");
        // No Solid is an ellipsoid's shell, so that one is only weighed as such.
        return Solid{.shape = std::move(shape),
                     .shell = geom.text("shellinertia") == "true" && type != "ellipsoid"};
    };
    if (type == "sphere") return solid(Sphere{half.x}, half.x);
    if (type == "capsule") return solid(Capsule{half.x, 2 * half.y}, std::min(half.x, half.y));
    if (type == "cylinder") return solid(Cylinder{half.x, 2 * half.y}, std::min(half.x, half.y));
    if (type == "box") return solid(Box{2 * half}, std::min({half.x, half.y, half.z}));
    if (type == "ellipsoid") return solid(Ellipsoid{half}, std::min({half.x, half.y, half.z}));
    if (type == "hfield")
        throw geom.element().unsupported("a geom of type 'hfield'", "give its body an <inertial>");
    throw geom.element().fault(
        Code::format_unsupported, "unknown type of geom " + cited(type),
        suggestion(type, split("sphere capsule cylinder box ellipsoid mesh", ' ')));
}

// As MuJoCo defines it, at unit density: the area is by Thomsen's formula, and the mass lies in the
// gap to an ellipsoid whose radii are all longer by the same small amount.
MassProperties ellipsoid_shell(const Vec3& radii) {
    constexpr double power = 1.6075;
    const double mean = (std::pow(radii.x * radii.y, power) + std::pow(radii.y * radii.z, power) +
                         std::pow(radii.z * radii.x, power)) /
                        3;
    const double area = 4 * std::numbers::pi * std::pow(mean, 1 / power);
    const double growth = 1 / radii.x + 1 / radii.y + 1 / radii.z;  // Of the volume's logarithm.
    Vec3 spread;
    for (std::size_t i = 0; i < 3; ++i) spread[i] = radii[i] * (radii[i] + 2 / growth) / 5;
    return {area, {}, area * symmetric(spread)};
}

}  // namespace

PlacedSolid read_mjcf_geom(const Styled& geom, const MjcfDocument& document, MjcfMeshes& meshes,
                           Diagnostics& diagnostics) {
    const Element& element = geom.element();
    const std::string type(geom.with({"type"}) ? geom.text("type") : "sphere");
    const Element ends = geom.with_numbers({"fromto"});
    Pose pose = read_mjcf_pose(geom, document.compiler());
    if (ends) {
        warn_of_unused_placement(geom, type, diagnostics);
    } else if (type != "sphere") {
        note_overridden_quaternion(geom, pose.rotation, document.compiler(), diagnostics);
    }
    if (type == "mesh" || type == "sdf") {
        const PlacedSolid placed = meshes.solid_for(geom, document, diagnostics);
        return {placed.solid, pose * placed.link_from_solid};
    }
    if (!geom.text("mesh").empty())
        throw element.unsupported("fitting a " + type + " to a mesh",
                                  "give it a size, or type=\"mesh\"");

    Vec3 half = geom.size();
    if (ends) {
        const std::vector<double> v = ends.numbers("fromto", 6);
        const Vec3 from{v[0], v[1], v[2]};
        const Vec3 to{v[3], v[4], v[5]};
        pose = {to_point((from + to) / 2), turn_from_z(direction_of(from - to, element))};
        half = {half.x, type == "box" || type == "ellipsoid" ? half.x : norm(to - from) / 2,
                norm(to - from) / 2};
    }
    return {primitive_solid(geom, type, half), pose};
}

std::optional<MassProperties> weigh_mjcf_geom(const Styled& geom, const LinkGeom& link_geom,
                                              Diagnostics& diagnostics) {
    const std::optional<double> mass =
        geom.with_numbers({"mass"}) ? std::optional(geom.number_or(0, "mass")) : std::nullopt;
    const double density = geom.number_or(1000, "density");
    if (mass.value_or(density) == 0) return std::nullopt;
    const PlacedSolid placed = read_geom(link_geom, diagnostics);
    const MassProperties whole = weighed(placed, mass, density, geom.element());
    const auto* ellipsoid = std::get_if<Ellipsoid>(&placed.solid.shape);
    if (ellipsoid == nullptr || geom.text("shellinertia") != "true") return whole;

    if (ellipsoid->radii != ellipsoid->radii.x * Vec3{1, 1, 1})
        diagnostics.report(
            Severity::note, Code::geom_approximated, geom.element().origin(),
            "an ellipsoid's shell is MuJoCo's, which is only nearly of even thickness",
            "for an even one, use a mesh with inertia=\"shell\"");
    const MassProperties shell = ellipsoid_shell(ellipsoid->radii);
    return placed.link_from_solid * scaled(shell, mass ? *mass / shell.mass : density);
}

}  // namespace massprop
