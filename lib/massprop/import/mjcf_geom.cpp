#include "massprop/import/mjcf_geom.hpp"

#include <cmath>

#include <fmt/format.h>

#include "massprop/diag/text.hpp"
#include "massprop/import/geometry.hpp"
#include "massprop/shapes/mesh_shape.hpp"

namespace massprop {
namespace {

// MuJoCo's default adds up the cones from each face to the surface's centre, without their signs.
void note_legacy_rule(const Mesh& mesh, const Element& asset, Diagnostics& diagnostics) {
    const Vec3 center = to_vector(surface_distribution(mesh).centroid);
    double volume = 0;
    for (const Triangle& t : triangles_of(mesh))
        volume += std::abs(dot(t.a - center, area_normal(t))) / 6;
    if (volume <= 1.001 * volume_of(mesh)) return;
    diagnostics.report(
        Code::simulator_differs, asset.origin(),
        fmt::format("this is the true solid; by its default rule MuJoCo counts {:.1f}% more volume",
                    100 * (volume / volume_of(mesh) - 1)),
        "to make them agree, give the mesh inertia=\"exact\"");
}

Shape inline_mesh(const Element& asset, const Vec3& scale, MeshUse use, Diagnostics& diagnostics) {
    const std::vector<double> numbers = asset.numbers("vertex");
    const std::vector<double> corners = asset.numbers("face");
    Hull hull;
    for (std::size_t i = 0; i + 2 < numbers.size(); i += 3)
        hull.points.push_back(scaling(scale) * Vec3{numbers[i], numbers[i + 1], numbers[i + 2]});
    const auto is_vertex = [&](double index) {
        return index >= 0 && index < static_cast<double>(hull.points.size());
    };
    if (numbers.size() % 3 != 0 || corners.size() % 3 != 0 ||
        !std::all_of(corners.begin(), corners.end(), is_vertex))
        throw asset.fault(Code::mesh_invalid, "the mesh's vertices and faces don't match",
                          "give three numbers for each, and count vertices from 0");
    if (corners.empty() || use == MeshUse::hull) return hull;

    std::vector<Triangle> triangles;
    const auto vertex = [&](std::size_t i) {
        return hull.points[static_cast<std::size_t>(corners[i])];
    };
    for (std::size_t i = 0; i < corners.size(); i += 3)
        triangles.push_back({vertex(i), vertex(i + 1), vertex(i + 2)});
    const TriangleSoup soup{triangles, asset.file().source().name};
    const MeshRef data = use == MeshUse::surface ? surface_mesh(soup, diagnostics)
                                                 : solid_mesh(soup, Holes::cap, diagnostics);
    if (!data) throw as_fault(diagnostics);
    return Mesh{data};
}

PlacedSolid mesh_geom(const Styled& geom, const MjcfDocument& document, Diagnostics& diagnostics) {
    const Styled asset = document.mesh_named(geom.text("mesh"), geom.element());
    const Element& element = asset.element();
    const std::string_view rule =
        geom.text("shellinertia") == "true" ? "shell" : asset.text("inertia");
    const MeshUse use = rule == "shell"    ? MeshUse::surface
                        : rule == "convex" ? MeshUse::hull
                                           : MeshUse::capped_solid;
    const Vec3 scale = asset.vector_or({1, 1, 1}, "scale");
    const Mat3 back = transposed(read_mjcf_quaternion(element, "refquat"));
    if (back != Mat3{} && scale != scale.x * Vec3{1, 1, 1})
        throw element.unsupported("refquat with an uneven scale", "apply them to the mesh itself");
    if (!element.has("file") && !element.has("vertex"))
        throw element.unsupported("a mesh that MuJoCo generates", "save it as a file");

    const Shape shape = element.has("file")
                            ? read_mesh_file(document.path_of_mesh(asset), scale, use, element,
                                             document.resources(), diagnostics)
                            : inline_mesh(element, scale, use, diagnostics);
    const bool is_legacy = (rule.empty() || rule == "legacy") &&
                           document.compiler().text("exactmeshinertia") != "true";
    if (const auto* mesh = std::get_if<Mesh>(&shape); mesh != nullptr && is_legacy)
        note_legacy_rule(*mesh, element, diagnostics);
    return {{.shape = shape, .shell = use == MeshUse::surface},
            document.pose_of(geom) *
                Pose{to_point(back * scaling(scale) * -element.vector_or({}, "refpos")), back}};
}

}  // namespace

PlacedSolid read_mjcf_geom(const Styled& geom, const MjcfDocument& document,
                           Diagnostics& diagnostics) {
    const Element& element = geom.element();
    const std::string type(geom.with({"type"}) ? geom.text("type") : "sphere");
    if (type == "mesh") return mesh_geom(geom, document, diagnostics);
    if (!geom.text("mesh").empty())
        throw element.unsupported("fitting a " + type + " to a mesh",
                                  "give it a size, or type=\"mesh\"");

    Vec3 half = geom.size();
    Pose pose = document.pose_of(geom);
    if (const Element ends = geom.with({"fromto"})) {
        const std::vector<double> v = ends.numbers("fromto", 6);
        const Vec3 from{v[0], v[1], v[2]};
        const Vec3 to{v[3], v[4], v[5]};
        pose = {to_point((from + to) / 2), turn_from_z(direction_of(from - to, element))};
        half = {half.x, type == "box" || type == "ellipsoid" ? half.x : norm(to - from) / 2,
                norm(to - from) / 2};
    }
    const auto solid = [&](Shape shape, double least_size) {
        if (least_size <= 0)
            throw element.fault(Code::shape_invalid, "a size of this " + type + " isn't positive",
                                "check 'size', here and in its class");
        return PlacedSolid{
            {.shape = std::move(shape), .shell = geom.text("shellinertia") == "true"}, pose};
    };
    if (type == "sphere") return solid(Sphere{half.x}, half.x);
    if (type == "capsule") return solid(Capsule{half.x, 2 * half.y}, std::min(half.x, half.y));
    if (type == "cylinder") return solid(Cylinder{half.x, 2 * half.y}, std::min(half.x, half.y));
    if (type == "box") return solid(Box{2 * half}, std::min({half.x, half.y, half.z}));
    if (type == "ellipsoid") return solid(Ellipsoid{half}, std::min({half.x, half.y, half.z}));
    throw element.unsupported("a geom of type " + cited(type), "give its body an <inertial>");
}

}  // namespace massprop
