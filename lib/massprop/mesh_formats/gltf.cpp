#include <map>

#include <fmt/format.h>

#include "massprop/math/rotation.hpp"
#include "massprop/mesh_formats/binary.hpp"
#include "massprop/mesh_formats/gltf_loader.hpp"
#include "massprop/mesh_formats/readers.hpp"

namespace massprop {
namespace {

template <class Item>
const Item& item_of(const std::vector<Item>& items, int index, std::string_view what) {
    if (static_cast<std::size_t>(index) < items.size())
        return items[static_cast<std::size_t>(index)];
    throw damaged(fmt::format("{} {} is out of range: the file has {}", what, index, items.size()));
}

struct Component {
    Scalar scalar;
    double full_scale;  // What stands for 1 where the values are normalized.
};

Component component_of(int type) {
    switch (type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE: return {scalar_of<std::int8_t>, 127};
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return {scalar_of<std::uint8_t>, 255};
        case TINYGLTF_COMPONENT_TYPE_SHORT: return {scalar_of<std::int16_t>, 32767};
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return {scalar_of<std::uint16_t>, 65535};
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return {scalar_of<std::uint32_t>, 1};
        case TINYGLTF_COMPONENT_TYPE_FLOAT: return {scalar_of<float>, 1};
        default: throw damaged(fmt::format("{} isn't a component type", type));
    }
}

// `count` elements of `width` numbers each, from a buffer view.
struct Run {
    int view;
    std::size_t offset;
    int type;
    std::size_t count;
    std::size_t width;
};

std::vector<double> read_run(const tinygltf::Model& model, const Run& run) {
    const tinygltf::BufferView& view = item_of(model.bufferViews, run.view, "buffer view");
    const std::vector<unsigned char>& buffer = item_of(model.buffers, view.buffer, "buffer").data;
    const Scalar scalar = component_of(run.type).scalar;
    const std::size_t size = run.width * scalar.size;
    const std::size_t stride = view.byteStride != 0 ? view.byteStride : size;
    if (std::max({view.byteOffset, view.byteLength, run.offset, run.count}) > buffer.size() ||
        view.byteOffset + view.byteLength > buffer.size() ||
        (run.count > 0 && run.offset + (run.count - 1) * stride + size > view.byteLength)) {
        throw damaged(
            fmt::format("buffer view {} is too short for the {} elements that an accessor counts",
                        run.view, run.count));
    }
    std::vector<double> values;
    values.reserve(run.count * run.width);
    for (std::size_t i = 0; i < run.count; ++i) {
        const char* element =
            reinterpret_cast<const char*>(&buffer[view.byteOffset + run.offset + i * stride]);
        for (std::size_t j = 0; j < run.width; ++j)
            values.push_back(scalar.read(element + j * scalar.size, std::endian::little));
    }
    return values;
}

std::size_t checked_index(double index, std::size_t count, int accessor) {
    if (index >= 0 && index < static_cast<double>(count)) return static_cast<std::size_t>(index);
    throw damaged(
        fmt::format("accessor {} has the index {}, which is out of range: there are {} vertices",
                    accessor, index, count));
}

std::vector<double> read_accessor(const tinygltf::Model& model, int index, std::size_t width) {
    const tinygltf::Accessor& accessor = item_of(model.accessors, index, "accessor");
    if (accessor.type != (width == 3 ? TINYGLTF_TYPE_VEC3 : TINYGLTF_TYPE_SCALAR))
        throw damaged(fmt::format("accessor {} has the wrong type", index));
    std::vector<double> values = read_run(model, {accessor.bufferView, accessor.byteOffset,
                                                  accessor.componentType, accessor.count, width});
    if (const auto& sparse = accessor.sparse; sparse.isSparse) {
        const auto size = [](auto value) { return static_cast<std::size_t>(value); };
        const std::vector<double> places =
            read_run(model, {sparse.indices.bufferView, size(sparse.indices.byteOffset),
                             sparse.indices.componentType, size(sparse.count), 1});
        const std::vector<double> changes =
            read_run(model, {sparse.values.bufferView, size(sparse.values.byteOffset),
                             accessor.componentType, size(sparse.count), width});
        for (std::size_t i = 0; i < changes.size(); ++i)
            values[checked_index(places[i / width], accessor.count, index) * width + i % width] =
                changes[i];
    }
    for (double& value : values) {
        if (!std::isfinite(value))
            throw damaged(fmt::format("accessor {} has a value that is NaN or infinite", index));
        if (accessor.normalized)
            value = std::max(value / component_of(accessor.componentType).full_scale, -1.0);
    }
    return values;
}

void append_primitive(const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                      std::vector<Triangle>& triangles) {
    const auto position = primitive.attributes.find("POSITION");
    if (position == primitive.attributes.end() || primitive.mode < TINYGLTF_MODE_TRIANGLES)
        return;  // Points and lines enclose nothing.
    const std::vector<double> coordinates = read_accessor(model, position->second, 3);
    const std::size_t count = coordinates.size() / 3;
    std::vector<Vec3> corners;
    const auto add_corner = [&](std::size_t i) {
        corners.push_back({coordinates[3 * i], coordinates[3 * i + 1], coordinates[3 * i + 2]});
    };
    if (primitive.indices < 0) {
        for (std::size_t i = 0; i < count; ++i) add_corner(i);
    } else {
        for (const double index : read_accessor(model, primitive.indices, 1))
            add_corner(checked_index(index, count, primitive.indices));
    }

    if (primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP) return append_strip(corners, triangles);
    if (primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN) return append_fan(corners, triangles);
    if (corners.size() % 3 != 0)
        throw damaged(fmt::format("a list of triangles has {} corners", corners.size()));
    for (std::size_t i = 0; i < corners.size(); i += 3)
        triangles.push_back({corners[i], corners[i + 1], corners[i + 2]});
}

Pose parent_from(const tinygltf::Node& node) {
    const auto has = [](const std::vector<double>& values, std::size_t size) {
        if (!values.empty() && values.size() != size)
            throw damaged(fmt::format("a node's transform has {} numbers where {} belong",
                                      values.size(), size));
        return !values.empty();
    };
    const auto vector_at = [](const std::vector<double>& values, std::size_t i) {
        return Vec3{values[i], values[i + 1], values[i + 2]};
    };
    if (const std::vector<double>& m = node.matrix; has(m, 16)) {
        return {to_point(vector_at(m, 12)),
                from_columns(vector_at(m, 0), vector_at(m, 4), vector_at(m, 8))};
    }
    Pose pose;
    if (has(node.translation, 3)) pose.position = to_point(vector_at(node.translation, 0));
    if (const std::vector<double>& q = node.rotation; has(q, 4))
        pose.rotation = to_matrix(Quaternion{q[3], q[0], q[1], q[2]});
    if (has(node.scale, 3)) pose.rotation = pose.rotation * scaling(vector_at(node.scale, 0));
    return pose;
}

class GltfScene {
public:
    GltfScene(const tinygltf::Model& model, MeshSink& sink) : model_(model), sink_(sink) {}

    void add_node(int index, const Pose& file_from_parent, std::size_t depth) {
        sink_.enter_node(depth);
        const tinygltf::Node& node = item_of(model_.nodes, index, "node");
        const Pose file_from_node = file_from_parent * parent_from(node);
        if (node.mesh >= 0) {
            const std::vector<double>& weights =
                node.weights.empty() ? item_of(model_.meshes, node.mesh, "mesh").weights
                                     : node.weights;
            if (node.skin >= 0 || std::any_of(weights.begin(), weights.end(),
                                              [](double weight) { return weight != 0; })) {
                sink_.warn_ignored(
                    "skins and morph targets aren't applied: the mesh counts in its rest shape",
                    "apply the pose before exporting");
            }
            sink_.add_instance(triangles_of(node.mesh), file_from_node);
        }
        for (const int child : node.children) add_node(child, file_from_node, depth + 1);
    }

private:
    const std::vector<Triangle>& triangles_of(int mesh) {
        const auto [entry, is_new] = meshes_.try_emplace(mesh);
        if (is_new) {
            for (const tinygltf::Primitive& primitive :
                 item_of(model_.meshes, mesh, "mesh").primitives)
                append_primitive(model_, primitive, entry->second);
        }
        return entry->second;
    }

    const tinygltf::Model& model_;
    MeshSink& sink_;
    std::map<int, std::vector<Triangle>> meshes_;
};

}  // namespace

void read_gltf(const InputFile& file, MeshSink& sink) {
    const tinygltf::Model model = load_gltf(file);
    if (model.scenes.empty())
        throw Fault(Code::mesh_invalid,
                    "the file has no scene, so nothing says where its meshes are",
                    "export it with a scene");
    if (model.defaultScene < 0 && model.scenes.size() > 1)
        sink.warn_ignored("the file names no default scene, so only its first counts",
                          "export one scene");
    sink.declare_unit(1);
    GltfScene reader(model, sink);
    for (const int root : item_of(model.scenes, std::max(model.defaultScene, 0), "scene").nodes)
        reader.add_node(root, {}, 0);
}

}  // namespace massprop
