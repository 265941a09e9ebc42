#include <map>
#include <numbers>

#include "massprop/diag/text.hpp"
#include "massprop/math/rotation.hpp"
#include "read/mesh/collada_geometry.hpp"
#include "read/mesh/mesh_sink.hpp"
#include "read/mesh/xml_numbers.hpp"
#include "read/text/encoding.hpp"
#include "read/text/signs.hpp"

namespace massprop {
namespace {

std::string_view label_in(const pugi::xml_node& element) {
    const std::string_view name = element.attribute("name").value();
    return name.empty() ? element.attribute("id").value() : name;
}

bool is_marker(const pugi::xml_node& node) {
    return !same_name(node.attribute("type").value(), "JOINT") &&
           !node.find_child([](const pugi::xml_node& child) {
               const std::string_view kind = child.name();
               return kind == "node" || kind.starts_with("instance_");
           });
}

// The specification's "in" direction, towards the viewer, is the one that a model faces. Z_UP keeps
// massprop's own axes, since robots and CAD face +x.
Axes axes_in(const pugi::xml_node& root) {
    const std::string_view up = root.child("asset").child("up_axis").text().as_string("Y_UP");
    if (same_name(up, "Z_UP")) return {};
    return {.forward = {0, 0, 1}, .up = unit_vector(same_name(up, "X_UP") ? 0 : 1)};
}

class ColladaSceneReader {
public:
    ColladaSceneReader(const ColladaFile& file, MeshSink& sink) : file_(file), sink_(sink) {}

    void add_node(const pugi::xml_node& node, std::size_t parent, Pose file_from_node,
                  std::size_t depth) {
        sink_.enter_node(depth);
        file_.check_up_axis(node, sink_);
        for (const pugi::xml_node child : node.children())
            file_from_node = file_from_node * transform_of(child);
        const std::size_t own =
            depth == 0 ? no_piece
                       : sink_.add_node(label_in(node), parent,
                                        is_marker(node) ? std::optional(file_from_node.position)
                                                        : std::nullopt);
        for (const pugi::xml_node child : node.children()) {
            const std::string_view kind = child.name();
            if (kind == "node") add_node(child, own, file_from_node, depth + 1);
            if (kind == "instance_node")
                add_node(file_.follow(child, "url", "node"), own, file_from_node, depth + 1);
            if (kind == "instance_geometry")
                add_geometry(file_.follow(child, "url", "geometry"), child, own, file_from_node);
            if (kind == "instance_controller") add_controller(child, own, file_from_node);
        }
    }

private:
    // The identity for an element that isn't a transform.
    [[nodiscard]] Pose transform_of(const pugi::xml_node& element) const {
        const std::string_view kind = element.name();
        const auto numbers = [&](std::size_t count) {
            return numbers_in(element.child_value(), count, element, file_);
        };
        const auto vector_at = [](const std::vector<double>& values, std::size_t i) {
            return Vec3{values[i], values[i + 1], values[i + 2]};
        };
        if (kind == "translate")
            return {to_point(file_.scale_at(element) * vector_at(numbers(3), 0))};
        if (kind == "scale") return {{}, scaling(vector_at(numbers(3), 0))};
        if (kind == "rotate") {
            const std::vector<double> turn = numbers(4);
            return {{},
                    turn[3] == 0 ? Mat3{}
                                 : to_matrix(AxisAngle{vector_at(turn, 0),
                                                       turn[3] * std::numbers::pi / 180})};
        }
        if (kind == "matrix" || kind == "bind_shape_matrix") {
            const std::vector<double> m = numbers(16);
            // A last row of 0 0 0 w only divides the rest by w.
            if (m[15] == 0 || !is_affine(vector_at(m, 12), 1))
                throw damaged("the matrix's last row isn't 0 0 0 1; it may be written by columns",
                              file_.place_of(element));
            const auto row = [&](std::size_t i) { return vector_at(m, 4 * i) / m[15]; };
            return {to_point(file_.scale_at(element) * Vec3{m[3], m[7], m[11]} / m[15]),
                    from_rows(row(0), row(1), row(2))};
        }
        // These two usually aim cameras and lights, which don't matter.
        const auto places_geometry = [](const pugi::xml_node& node) {
            const std::string_view name = node.name();
            return name == "instance_geometry" || name == "instance_node" ||
                   name == "instance_controller";
        };
        if ((kind == "lookat" || kind == "skew") &&
            !element.parent().find_node(places_geometry).empty()) {
            throw Fault(Code::format_unsupported, "this kind of transform can't be read",
                        "export the transforms as matrices", file_.place_of(element));
        }
        return {};
    }

    // A primitive has only a symbol, which each instance binds to a material.
    [[nodiscard]] std::string_view material_for(const std::string& symbol,
                                                const pugi::xml_node& instance) const {
        const pugi::xml_node binding =
            instance.child("bind_material")
                .child("technique_common")
                .find_child_by_attribute("instance_material", "symbol", symbol.c_str());
        const pugi::xml_node material = file_.find(binding.attribute("target").value(), "material");
        return material.empty() ? symbol : label_in(material);
    }

    void add_geometry(const pugi::xml_node& geometry, const pugi::xml_node& instance,
                      std::size_t node, const Pose& file_from_mesh) {
        const auto [entry, is_new] = meshes_.try_emplace(geometry);
        if (is_new) entry->second = primitives_of(geometry, file_, sink_);
        for (const Primitive& primitive : entry->second) {
            sink_.begin_run(node, material_for(primitive.material, instance));
            sink_.add_instance(primitive.triangles, file_from_mesh);
        }
    }

    void add_controller(const pugi::xml_node& instance, std::size_t node,
                        const Pose& file_from_node) {
        const pugi::xml_node controller = file_.follow(instance, "url", "controller");
        sink_.warn_ignored(
            "skins and morph targets aren't applied: the mesh counts in its rest shape",
            "apply the pose before exporting");
        const pugi::xml_node skin = controller.child("skin");
        add_geometry(
            file_.follow(!skin.empty() ? skin : controller.child("morph"), "source", "geometry"),
            instance, node, file_from_node * transform_of(skin.child("bind_shape_matrix")));
    }

    const ColladaFile& file_;
    MeshSink& sink_;
    std::map<pugi::xml_node, std::vector<Primitive>> meshes_;
};

}  // namespace

void read_collada(Signs& signs, MeshSink& sink) {
    const ColladaFile collada(utf8_text(signs.file.name(), signs.file.content()));
    const pugi::xml_node root = collada.root();
    sink.declare_unit(collada.unit_at(root));
    sink.declare_axes(axes_in(root));

    const pugi::xml_node chosen = root.child("scene").child("instance_visual_scene");
    const pugi::xml_node scene = !chosen.empty()
                                     ? collada.follow(chosen, "url", "visual_scene")
                                     : root.child("library_visual_scenes").child("visual_scene");
    if (!scene)
        throw Fault(Code::mesh_invalid,
                    "the file has no COLLADA scene, so nothing says where its meshes are",
                    "export it with a scene", collada.place_of(root));
    ColladaSceneReader(collada, sink).add_node(scene, no_piece, {}, 0);
}

bool is_collada(Signs& signs) {
    return signs.text.starts_with('<') && signs.mentions("<collada");
}

}  // namespace massprop
