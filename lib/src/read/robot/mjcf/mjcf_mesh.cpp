#include "read/robot/mjcf/mjcf_mesh.hpp"

#include <cmath>

#include <fmt/format.h>

#include "core/system/paths.hpp"
#include "geometry/mesh/convex_hull.hpp"
#include "geometry/mesh/mending.hpp"
#include "geometry/shapes/mesh_shape.hpp"
#include "massprop/diag/text.hpp"
#include "read/robot/geometry.hpp"
#include "read/robot/mjcf/mjcf_msh.hpp"
#include "read/robot/mjcf/mjcf_pose.hpp"

namespace massprop {
namespace {

// MuJoCo's default adds up the cones from a centre to each face, without their signs: first from
// the surface's centre, and then again from the centre that this gives.
double legacy_volume(const Mesh& mesh) {
    const std::vector<Triangle> triangles = triangles_of(mesh);
    Vec3 apex = to_vector(surface_distribution(mesh).centroid);
    double volume = 0;
    for (int pass = 0; pass < 2; ++pass) {
        Vec3 moment;
        volume = 0;
        for (const Triangle& t : triangles) {
            const double cone = std::abs(dot(t.a - apex, area_normal(t))) / 6;
            volume += cone;
            moment = moment + cone / 4 * (t.a + t.b + t.c + apex);
        }
        apex = moment / volume;
    }
    return volume;
}

void note_other_rules(const Mesh& mesh, const Styled& asset, bool is_legacy,
                      Diagnostics& diagnostics) {
    const Origin origin = asset.element().origin();
    if (const double most = asset.number_or(-1, "maxhullvert"); mesh.data->is_hull) {
        // A hull of n corners has 2n - 4 triangles.
        if (most > 0 && static_cast<double>(mesh.data->triangles.size()) > 2 * most - 4)
            diagnostics.report(
                Code::simulator_differs, origin,
                fmt::format("this is the whole convex hull; MuJoCo keeps {} of its corners", most),
                "to make them agree, remove 'maxhullvert'");
    } else if (const double excess = is_legacy ? legacy_volume(mesh) / volume_of(mesh) - 1 : 0;
               excess > 0.001) {
        diagnostics.report(
            Code::simulator_differs, origin,
            fmt::format(
                "this is the true solid; by its default rule MuJoCo counts {:.1f}% more volume",
                100 * excess),
            "to make them agree, give the mesh inertia=\"exact\"");
    }
}

Mesh mesh_of_list(const ListedMesh& listed, const std::string& file, MeshUse use,
                  const Element& asset, Diagnostics& diagnostics) {
    std::vector<Triangle> triangles;
    const bool is_hull = listed.faces.empty() || use == MeshUse::hull;
    if (is_hull) {
        const std::optional<Polyhedron> hull = convex_hull(listed.vertices);
        if (!hull)
            throw asset.fault(Code::shape_invalid, "the vertices lie in one plane",
                              "give the mesh a thickness");
        triangles = triangles_of(*hull);
    } else {
        for (const auto& [a, b, c] : listed.faces)
            triangles.push_back({listed.vertices[a], listed.vertices[b], listed.vertices[c]});
    }
    const TriangleSoup soup{triangles, file};
    Diagnostics own;
    const MeshRef data =
        is_hull ? hull_mesh(soup, own)
        : use == MeshUse::surface
            ? surface_mesh(soup, own)
            : settle_overlap(summed_mesh(soup, Holes::cap, own), Shells::added, own);
    if (!data) {
        const Fault fault = as_fault(own);
        throw asset.fault(fault.code, fault.what(), fault.hint);
    }
    for (const Diagnostic& found : own.list()) report_for_link(found, asset.origin(), diagnostics);
    return {data};
}

Mesh mesh_of_file(const std::string& path, MeshUse use, const Element& asset,
                  const Resources& resources, Diagnostics& diagnostics) {
    const auto loaded_as = [&](MeshUse kind) {
        Diagnostics unheard;
        return resources.meshes.load(path, asset.origin(), {kind, true, Shells::added}, unheard);
    };
    try {
        Mesh mesh = read_mesh_file(path, {1, 1, 1}, use, asset, resources, diagnostics);
        if (const std::size_t objects = loaded_as(use).objects; objects > 1 && use != MeshUse::hull)
            diagnostics.report(
                Code::simulator_differs, asset.origin(),
                fmt::format(
                    "all {} objects of the OBJ count here; MuJoCo takes only the first's faces",
                    objects),
                "join them into one object, or give each a file and a geom");
        return mesh;
    } catch (const Fault&) {
        // A file with only vertices stands for their hull.
        const MeshRef hull = loaded_as(MeshUse::hull).data;
        if (!hull || hull->triangle_count > 0) throw;
        return {hull};
    }
}

Mesh unscaled_mesh(const Element& asset, MeshUse use, const MjcfDocument& document,
                   Diagnostics& diagnostics) {
    if (!asset.has("file")) {
        if (!asset.has("vertex"))
            throw asset.unsupported("a mesh that MuJoCo generates", "save it as a file");
        return mesh_of_list(read_inline_mesh(asset), asset.file().source().name, use, asset,
                            diagnostics);
    }
    const std::string path = document.path_of_mesh(asset);
    if (same_name(extension_of(path), "msh") ||
        asset.text("content_type") == "model/vnd.mujoco.msh")
        return mesh_of_list(read_msh(path, asset, document.resources()), path, use, asset,
                            diagnostics);
    return mesh_of_file(path, use, asset, document.resources(), diagnostics);
}

MeshRef turned_mesh(MeshData data, const Mat3& rotation) {
    for (Triangle& t : data.triangles) t = {rotation * t.a, rotation * t.b, rotation * t.c};
    data.origin = rotation * data.origin;
    data.bounds = bounds_of(corners_of(data.triangles));
    data.solid = Pose{{}, rotation} * data.solid;
    return std::make_shared<const MeshData>(std::move(data));
}

// The vertices are moved by -refpos, turned back by refquat, and only then scaled.
PlacedSolid read_mesh_asset(const Styled& asset, bool is_shell, const MjcfDocument& document,
                            Diagnostics& diagnostics) {
    const Element& element = asset.element();
    const std::string_view rule = asset.text("inertia");
    const MeshUse use = is_shell           ? MeshUse::surface
                        : rule == "convex" ? MeshUse::hull
                                           : MeshUse::capped_solid;
    const Vec3 scale = asset.vector_or({1, 1, 1}, "scale");
    const Mat3 back = transposed(read_mjcf_quaternion(element, "refquat"));
    Pose geom_from_mesh{to_point(scaling(scale) * back * -element.vector_or({}, "refpos")), back};

    Mesh mesh = unscaled_mesh(element, use, document, diagnostics);
    mesh.scale = scaling(scale) * mesh.scale;
    if (back != Mat3{} && scale != scale.x * Vec3{1, 1, 1}) {
        mesh.data = turned_mesh(*mesh.data, back);
        geom_from_mesh.rotation = {};
    }
    note_other_rules(
        mesh, asset,
        !is_shell && rule != "exact" && document.compiler().text("exactmeshinertia") != "true",
        diagnostics);
    return {{.shape = mesh, .shell = is_shell}, geom_from_mesh};
}

}  // namespace

PlacedSolid MjcfMeshes::solid_for(const Styled& geom, const MjcfDocument& document,
                                  Diagnostics& diagnostics) {
    const Styled asset = document.mesh_named(geom.text("mesh"), geom.element(), diagnostics);
    const bool is_shell = geom.text("shellinertia") == "true" || asset.text("inertia") == "shell";
    const auto [known, is_new] = known_.try_emplace({asset.element().node(), is_shell});
    if (is_new) {
        try {
            known->second = read_mesh_asset(asset, is_shell, document, diagnostics);
        } catch (const Fault& fault) {
            known->second = fault;
        }
    }
    if (const auto* fault = std::get_if<Fault>(&known->second)) throw Fault(*fault);
    return std::get<PlacedSolid>(known->second);
}

}  // namespace massprop
