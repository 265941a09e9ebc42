#include "read/robot/mjcf/mjcf_msh.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/diag/limits.hpp"
#include "massprop/diag/text.hpp"
#include "read/text/binary.hpp"

namespace massprop {
namespace {

ListedMesh listed_mesh(const std::vector<double>& coordinates, const std::vector<double>& corners,
                       const Element& asset) {
    const std::size_t count = coordinates.size() / 3;
    const auto is_vertex = [&](double index) {
        return index >= 0 && index < static_cast<double>(count) && index == std::floor(index);
    };
    if (coordinates.size() % 3 != 0 || corners.size() % 3 != 0 ||
        !std::all_of(corners.begin(), corners.end(), is_vertex))
        throw asset.fault(Code::mesh_invalid, "the mesh's vertices and faces don't match",
                          "give three numbers for each, and count vertices from 0");
    ListedMesh mesh;
    for (std::size_t i = 0; i < coordinates.size(); i += 3) {
        mesh.vertices.push_back({coordinates[i], coordinates[i + 1], coordinates[i + 2]});
        if (!is_finite(mesh.vertices.back()))
            throw asset.fault(Code::mesh_invalid, fmt::format("vertex {} isn't finite", i / 3),
                              "export the mesh again");
    }
    const auto corner = [&](std::size_t i) { return static_cast<std::size_t>(corners[i]); };
    for (std::size_t i = 0; i < corners.size(); i += 3)
        mesh.faces.push_back({corner(i), corner(i + 1), corner(i + 2)});
    return mesh;
}

template <class Value>
std::vector<double> stored_numbers(const InputFile& file, std::size_t offset, std::size_t count) {
    std::string bytes(count * sizeof(Value), '\0');
    file.read(offset, bytes);
    std::vector<double> numbers(count);
    for (std::size_t i = 0; i < count; ++i)
        numbers[i] = static_cast<double>(load<Value>(bytes.data() + i * sizeof(Value)));
    return numbers;
}

}  // namespace

ListedMesh read_inline_mesh(const Element& asset) {
    return listed_mesh(asset.numbers("vertex"), asset.numbers("face"), asset);
}

// Four counts, and then that many vertices, normals, texture coordinates and faces.
ListedMesh read_msh(const std::string& path, const Element& asset, const Resources& resources) {
    Diagnostics failure;
    const std::optional<InputFile> file = resources.file.open_named(path, failure);
    if (!file) {
        const Fault fault = as_fault(failure);
        throw asset.fault(fault.code, fault.what(), fault.hint);
    }
    if (file->head(11) == "$MeshFormat")
        throw asset.unsupported(cited(path) + ", a Gmsh file,", "export its surface as STL or OBJ");

    const std::vector<double> counts = stored_numbers<std::uint32_t>(*file, 0, 4);
    const auto count = [&](std::size_t i) { return static_cast<std::size_t>(counts[i]); };
    constexpr std::size_t header_bytes = 16;
    const std::size_t faces_at = header_bytes + 12 * count(0) + 12 * count(1) + 8 * count(2);
    if (const std::size_t size = faces_at + 12 * count(3); size != file->size())
        throw asset.fault(Code::mesh_invalid,
                          fmt::format("{} has {}, but its header calls for {}", cited(path),
                                      counted(file->size(), "byte"), size),
                          "check that it is whole, and in MuJoCo's MSH format");
    if (std::max(count(0), count(3)) > limits::triangles_in_memory)
        throw asset.fault(Code::limit_exceeded,
                          fmt::format("{} is past the limit of {} vertices or faces", cited(path),
                                      limits::triangles_in_memory),
                          "decimate it");
    return listed_mesh(stored_numbers<float>(*file, header_bytes, 3 * count(0)),
                       stored_numbers<std::int32_t>(*file, faces_at, 3 * count(3)), asset);
}

}  // namespace massprop
