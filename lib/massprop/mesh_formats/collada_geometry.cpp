#include "massprop/mesh_formats/collada_geometry.hpp"

#include <fmt/format.h>

#include "massprop/diag/text.hpp"
#include "massprop/mesh/triangulate.hpp"
#include "massprop/mesh_formats/mesh_sink.hpp"
#include "massprop/mesh_formats/xml_numbers.hpp"

namespace massprop {
namespace {

std::vector<Vec3> positions_of(const pugi::xml_node& mesh, const ColladaFile& file) {
    const pugi::xml_node input =
        mesh.child("vertices").find_child_by_attribute("input", "semantic", "POSITION");
    if (!input) throw damaged("the mesh has no positions", file.place_of(mesh));
    const pugi::xml_node source = file.follow(input, "source", "source");
    const pugi::xml_node array = source.child("float_array");
    const pugi::xml_node accessor = source.child("technique_common").child("accessor");
    const std::vector<double> numbers = numbers_in(array.child_value(), array, file);
    const std::size_t stride = accessor.attribute("stride").as_uint(3);
    const std::size_t offset = accessor.attribute("offset").as_uint();
    std::vector<Vec3> positions;
    for (std::size_t i = offset; stride >= 3 && i + 3 <= numbers.size(); i += stride)
        positions.push_back({numbers[i], numbers[i + 1], numbers[i + 2]});
    if (accessor.attribute("count").as_ullong() > positions.size()) {
        throw damaged(fmt::format("the accessor counts more than the {} positions in its array",
                                  positions.size()),
                      file.place_of(accessor));
    }
    return positions;
}

// A <p> interleaves the indices of all the primitive's inputs.
std::vector<Vec3> corners_in(const pugi::xml_node& p, const std::vector<Vec3>& positions,
                             const ColladaFile& file) {
    const pugi::xml_node primitive = p.parent();
    std::size_t stride = 1;
    for (const pugi::xml_node input : primitive.children("input"))
        stride = std::max(stride, std::size_t{input.attribute("offset").as_uint()} + 1);
    const std::size_t offset = primitive.find_child_by_attribute("input", "semantic", "VERTEX")
                                   .attribute("offset")
                                   .as_uint();
    const std::vector<double> indices = numbers_in(p.child_value(), p, file);
    if (indices.size() % stride != 0)
        throw damaged("the list of indices ends within a corner", file.place_of(p));
    std::vector<Vec3> corners;
    for (std::size_t i = offset; i < indices.size(); i += stride)
        corners.push_back(positions[vertex_index(indices[i], positions.size(), p, file)]);
    return corners;
}

void append_list(const pugi::xml_node& primitive, std::span<const Vec3> corners,
                 const ColladaFile& file, std::vector<Triangle>& triangles) {
    const pugi::xml_node vcount = primitive.child("vcount");
    for (const double size : !vcount.empty() ? numbers_in(vcount.child_value(), vcount, file)
                                             : std::vector<double>(corners.size() / 3, 3)) {
        if (size < 0 || size > static_cast<double>(corners.size()))
            throw damaged("the polygons have more corners than are listed",
                          file.place_of(primitive));
        triangulate(corners.first(static_cast<std::size_t>(size)), triangles);
        corners = corners.subspan(static_cast<std::size_t>(size));
    }
    if (!corners.empty())
        throw damaged(
            fmt::format("{} left over after the last polygon", counted(corners.size(), "corner")),
            file.place_of(primitive));
}

}  // namespace

ColladaFile::ColladaFile(Source source) : XmlFile(std::move(source)) {
    // find_node visits every element without recursion.
    root().find_node([this](const pugi::xml_node& node) {
        if (const pugi::xml_attribute id = node.attribute("id"))
            elements_.emplace(fmt::format("{}#{}", node.name(), id.value()), node);
        return false;
    });
}

pugi::xml_node ColladaFile::follow(const pugi::xml_node& from, const char* attribute,
                                   std::string_view kind) const {
    const std::string_view url = from.attribute(attribute).value();
    const auto found = elements_.find(
        fmt::format("{}{}{}", kind, url.find('#') == std::string_view::npos ? "#" : "", url));
    if (found != elements_.end()) return found->second;
    throw Fault(Code::mesh_invalid, fmt::format("the file has no <{}> {}", kind, cited(url)),
                "export the whole scene to one file", place_of(from));
}

std::vector<Triangle> triangles_of(const pugi::xml_node& geometry, const ColladaFile& file) {
    const pugi::xml_node mesh = geometry.child("mesh");
    const auto refuse = [&](const pugi::xml_node& node, const char* what) {
        return Fault(Code::format_unsupported, what, "export it as triangles", file.place_of(node));
    };
    if (!mesh && !geometry.child("spline"))
        throw refuse(geometry, "this geometry isn't a polygon mesh");
    std::vector<Triangle> triangles;
    const std::vector<Vec3> positions =
        !mesh.empty() ? positions_of(mesh, file) : std::vector<Vec3>();
    for (const pugi::xml_node primitive : mesh.children()) {
        const std::string_view kind = primitive.name();
        if (const pugi::xml_node holed = primitive.child("ph"))
            throw refuse(holed, "this polygon has holes");
        if (kind == "lines" || kind == "linestrips") continue;
        for (const pugi::xml_node p : primitive.children("p")) {
            const std::vector<Vec3> corners = corners_in(p, positions, file);
            if (kind == "triangles" || kind == "polylist")
                append_list(primitive, corners, file, triangles);
            if (kind == "polygons") triangulate(corners, triangles);
            if (kind == "tristrips") append_strip(corners, triangles);
            if (kind == "trifans") append_fan(corners, triangles);
        }
    }
    return triangles;
}

}  // namespace massprop
