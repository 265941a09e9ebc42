#include <map>
#include <set>

#include <fmt/format.h>

#include "massprop/math/rotation.hpp"
#include "read/mesh/draco.hpp"
#include "read/mesh/gltf_document.hpp"
#include "read/mesh/mesh_sink.hpp"
#include "read/text/signs.hpp"

namespace massprop {
namespace {

std::vector<Vec3> corners_of(const Node& primitive, const Node& position, GltfDocument& gltf) {
    const std::vector<double> coordinates = gltf.numbers_of(gltf.follow(position, "accessors"), 3);
    std::vector<Vec3> vertices;
    for (std::size_t i = 0; i < coordinates.size(); i += 3)
        vertices.push_back({coordinates[i], coordinates[i + 1], coordinates[i + 2]});
    const std::optional<Node> indices = gltf_member(primitive, "indices", NodeKind::number);
    if (!indices) return vertices;
    std::vector<Vec3> corners;
    for (const double index : gltf.numbers_of(gltf.follow(*indices, "accessors"), 1)) {
        if (index < 0 || index >= static_cast<double>(vertices.size()))
            throw damaged(
                fmt::format(
                    "the accessor has the index {}, which is out of range: there are {} vertices",
                    index, vertices.size()),
                indices->origin());
        corners.push_back(vertices[static_cast<std::size_t>(index)]);
    }
    return corners;
}

std::string name_in(const Node& object) {
    const std::optional<Node> name = object.find("name");
    return std::string(name && name->is(NodeKind::string) ? name->string() : "");
}

// A name changes no figure, so a material that is missing is no fault.
std::string material_of(const Node& primitive, GltfDocument& gltf) {
    if (!primitive.find("material")) return {};
    Diagnostics unheard;
    return reporting(Place{}, unheard,
                     [&] {
                         const Node index = gltf_required(primitive, "material", NodeKind::number);
                         const std::string name = name_in(gltf.follow(index, "materials"));
                         return name.empty() ? fmt::format("material{}", gltf_count(index) + 1)
                                             : name;
                     })
        .value_or("");
}

void append_primitive(const Node& primitive, GltfDocument& gltf, std::vector<Triangle>& triangles) {
    enum Mode : std::uint8_t { list = 4, strip, fan };  // Points and lines come before these.
    const std::optional<Node> stated = gltf_member(primitive, "mode", NodeKind::number);
    const std::size_t mode = stated ? gltf_count(*stated) : std::size_t{list};
    if (mode > fan) throw damaged(fmt::format("{} isn't a mode", mode), stated->origin());
    const std::optional<Node> position = gltf_member(
        gltf_required(primitive, "attributes", NodeKind::object), "POSITION", NodeKind::number);
    if (!position || mode < list) return;
    const std::vector<Vec3> corners = corners_of(primitive, *position, gltf);
    if (mode == strip) return append_strip(corners, triangles);
    if (mode == fan) return append_fan(corners, triangles);
    if (corners.size() % 3 != 0)
        throw damaged(fmt::format("a list of triangles has {} corners", corners.size()),
                      primitive.origin());
    for (std::size_t i = 0; i < corners.size(); i += 3)
        triangles.push_back({corners[i], corners[i + 1], corners[i + 2]});
}

// None, or else `size` of them.
std::vector<double> numbers_under(const Node& node, std::string_view key, std::size_t size) {
    std::vector<double> values;
    for (const Node& item : gltf_items(node, key, NodeKind::number))
        values.push_back(item.number());
    if (values.empty() || values.size() == size) return values;
    throw damaged(fmt::format("'{}' has {} numbers where {} belong", key, values.size(), size),
                  node.find(key)->origin());
}

Pose parent_from(const Node& node, MeshSink& sink) {
    const auto vector_at = [](const std::vector<double>& values, std::size_t i) {
        return Vec3{values[i], values[i + 1], values[i + 2]};
    };
    Pose pose;
    if (const auto t = numbers_under(node, "translation", 3); !t.empty())
        pose.position = to_point(vector_at(t, 0));
    if (const auto q = numbers_under(node, "rotation", 4); !q.empty())
        pose.rotation = to_matrix(Quaternion{q[3], q[0], q[1], q[2]});
    if (const auto s = numbers_under(node, "scale", 3); !s.empty())
        pose.rotation = pose.rotation * scaling(vector_at(s, 0));

    const std::vector<double> m = numbers_under(node, "matrix", 16);
    if (m.empty()) return pose;
    if (!is_affine({m[3], m[7], m[11]}, m[15]))
        throw damaged(
            "the matrix doesn't end its columns with 0, 0, 0 and 1; it may be written by rows",
            node.find("matrix")->origin());
    const Pose matrix{to_point(vector_at(m, 12)),
                      from_columns(vector_at(m, 0), vector_at(m, 4), vector_at(m, 8))};
    if ((pose.position != Point{} || pose.rotation != Mat3{}) &&
        max_abs(pose.position - matrix.position) + max_difference(pose.rotation, matrix.rotation) >
            1e-5)
        sink.warn_ignored(
            "the node has a matrix, so its translation, rotation and scale don't count",
            "keep one form", node.origin());
    return matrix;
}

bool is_deformed(const Node& node, const Node& mesh) {
    const std::vector<Node> weights =
        gltf_items(node.find("weights") ? node : mesh, "weights", NodeKind::number);
    return node.find("skin") || std::any_of(weights.begin(), weights.end(), [](const Node& weight) {
               return weight.number() != 0;
           });
}

// Without its compressed copy, a Draco primitive's positions have no view.
std::optional<Node> draco_extension_of(const Node& primitive, GltfDocument& gltf) {
    const std::optional<Node> extensions = primitive.find("extensions");
    const std::optional<Node> draco =
        extensions ? extensions->find("KHR_draco_mesh_compression") : std::nullopt;
    if (!draco) return std::nullopt;
    const Node position = gltf_required(gltf_required(primitive, "attributes", NodeKind::object),
                                        "POSITION", NodeKind::number);
    return gltf.follow(position, "accessors").find("bufferView") ? std::nullopt : draco;
}

// A primitive, with the step that its corners are rounded to, if they are.
struct GltfPrimitive : Primitive {
    double step = 0;
};

GltfPrimitive read_primitive(const Node& primitive, GltfDocument& gltf) {
    GltfPrimitive read{{.material = material_of(primitive, gltf)}};
    const std::optional<Node> draco = draco_extension_of(primitive, gltf);
    if (!draco) {
        append_primitive(primitive, gltf, read.triangles);
        return read;
    }
    const Node id = gltf_required(gltf_required(*draco, "attributes", NodeKind::object), "POSITION",
                                  NodeKind::number);
    DracoMesh unpacked = unpack_draco(gltf.view_of(*draco), gltf_count(id), draco->origin());
    read.triangles = std::move(unpacked.triangles);
    read.step = unpacked.step;
    return read;
}

class GltfScene {
public:
    GltfScene(GltfDocument& gltf, MeshSink& sink) : gltf_(gltf), sink_(sink) {
        for (const Node& skin : items_if_any(gltf.root(), "skins")) {
            for (const Node& joint : items_if_any(skin, "joints"))
                bones_.insert(joint.as_written());
        }
    }

    void add_node(const Node& index, std::size_t parent, const Pose& file_from_parent,
                  std::size_t depth) {
        sink_.enter_node(depth);
        const Node node = gltf_.follow(index, "nodes");
        const Pose file_from_node = file_from_parent * parent_from(node, sink_);
        const std::optional<Node> mesh = gltf_member(node, "mesh", NodeKind::number);
        const std::vector<Node> children = gltf_items(node, "children", NodeKind::number);

        std::string name = name_in(node);
        if (name.empty() && mesh) name = name_in(gltf_.follow(*mesh, "meshes"));
        const bool is_marker =
            !mesh && children.empty() && !is_scenery(node) && !bones_.contains(index.as_written());
        const std::size_t own = sink_.add_node(
            name, parent, is_marker ? std::optional(file_from_node.position) : std::nullopt);
        if (mesh) add_mesh(*mesh, node, own, file_from_node);
        for (const Node& child : children) add_node(child, own, file_from_node, depth + 1);
    }

    [[nodiscard]] double coarsest_step() const { return coarsest_step_; }

private:
    static std::vector<Node> items_if_any(const Node& object, std::string_view key) {
        std::vector<Node> items;
        if (const std::optional<Node> list = object.find(key); list && list->is(NodeKind::array)) {
            for (const Node item : list->items()) items.push_back(item);
        }
        return items;
    }

    static bool is_scenery(const Node& node) {
        const std::optional<Node> extensions = node.find("extensions");
        return node.find("camera") || (extensions && extensions->find("KHR_lights_punctual"));
    }

    void add_mesh(const Node& index, const Node& node, std::size_t own,
                  const Pose& file_from_node) {
        const Node mesh = gltf_.follow(index, "meshes");
        if (is_deformed(node, mesh))
            sink_.warn_ignored(
                "skins and morph targets aren't applied: the mesh counts in its rest shape",
                "apply the pose before exporting");
        const auto [entry, is_new] = meshes_.try_emplace(gltf_count(index));
        if (is_new) {
            for (const Node& primitive : gltf_items(mesh, "primitives", NodeKind::object))
                entry->second.push_back(read_primitive(primitive, gltf_));
        }
        for (const GltfPrimitive& primitive : entry->second) {
            sink_.begin_run(own, primitive.material);
            sink_.declare_origin({entry->first,
                                  static_cast<std::size_t>(&primitive - entry->second.data()),
                                  file_from_node, name_in(node)});
            sink_.add_instance(primitive.triangles, file_from_node);
            for (const Vec3& row : file_from_node.rotation.rows)
                coarsest_step_ = std::max(coarsest_step_, norm(row) * primitive.step);
        }
    }

    GltfDocument& gltf_;
    MeshSink& sink_;
    std::map<std::size_t, std::vector<GltfPrimitive>> meshes_;
    std::set<std::string_view> bones_;
    double coarsest_step_ = 0;
};

}  // namespace

void read_gltf(Signs& signs, MeshSink& sink) {
    GltfDocument gltf(signs.file, sink);
    const std::vector<Node>& scenes = gltf.list("scenes");
    if (scenes.empty())
        throw Fault(Code::mesh_invalid,
                    "the file has no scene, so nothing says where its meshes are",
                    "export it with a scene");
    const std::optional<Node> chosen = gltf_member(gltf.root(), "scene", NodeKind::number);
    if (!chosen && scenes.size() > 1)
        sink.warn_ignored("the file names no default scene, so only its first counts",
                          "export one scene");
    sink.declare_unit(1);
    sink.declare_axes({.forward = {0, 0, 1}, .up = {0, 1, 0}});
    for (const Node& buffer : gltf.list("buffers")) {
        if (gltf.is_outside_project(buffer)) sink.declare_data_outside_project();
    }
    GltfScene reader(gltf, sink);
    for (const Node& root : gltf_items(chosen ? gltf.follow(*chosen, "scenes") : scenes.front(),
                                       "nodes", NodeKind::number))
        reader.add_node(root, no_piece, {}, 0);
    if (reader.coarsest_step() > 0) sink.note_quantized(reader.coarsest_step());
}

bool is_gltf(Signs& signs) {
    return signs.bytes.starts_with("glTF") ||
           (signs.text.starts_with('{') && signs.extension != "json" &&
            signs.mentions("\"asset\"") && !signs.mentions("\"parts\""));
}

}  // namespace massprop
