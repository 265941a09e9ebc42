#include "geometry/mesh/simplify.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>

#include "massprop/math/bounds.hpp"

namespace massprop {
namespace {

IndexedMesh clustered(std::span<const Triangle> triangles, const Bounds& bounds, double cells) {
    const double cell = max_abs(size_of(bounds)) / cells;
    IndexedMesh mesh;
    std::vector<double> counts;
    std::unordered_map<std::uint64_t, std::uint32_t> indices;
    const auto index_of = [&](const Vec3& corner) {
        const Vec3 at = (corner - bounds.low) / cell;
        const std::uint64_t key = static_cast<std::uint64_t>(at.x) << 40U |
                                  static_cast<std::uint64_t>(at.y) << 20U |
                                  static_cast<std::uint64_t>(at.z);
        const auto [entry, is_new] = indices.try_emplace(key, mesh.vertices.size());
        if (is_new) {
            mesh.vertices.emplace_back();
            counts.push_back(0);
        }
        Vec3& mean = mesh.vertices[entry->second];
        mean += (corner - mean) / ++counts[entry->second];
        return entry->second;
    };
    std::set<Corners> faces;
    for (const Triangle& t : triangles) {
        Corners face{index_of(t.a), index_of(t.b), index_of(t.c)};
        std::rotate(face.begin(), std::min_element(face.begin(), face.end()), face.end());
        if (face[0] != face[1] && face[1] != face[2] && face[0] != face[2]) faces.insert(face);
    }
    mesh.faces.assign(faces.begin(), faces.end());
    return mesh;
}

}  // namespace

// Aims a little low, so that every try is coarser than the last.
constexpr double grid_shrink = 0.95;

IndexedMesh simplified(std::span<const Triangle> triangles, std::size_t most_triangles) {
    if (triangles.size() <= most_triangles) return welded(triangles);
    Bounds bounds;
    for (const Triangle& t : triangles) bounds = merged(bounds, bounds_of(t));
    // A surface's triangles grow with the square of the cells along a side.
    for (double cells = std::sqrt(static_cast<double>(most_triangles));;) {
        IndexedMesh mesh = clustered(triangles, bounds, cells);
        if (mesh.faces.size() <= most_triangles && mesh.vertices.size() <= 2 * most_triangles)
            return mesh;
        cells *=
            grid_shrink * std::sqrt(std::min(1.0, static_cast<double>(most_triangles) /
                                                      static_cast<double>(mesh.faces.size() + 1)));
    }
}

}  // namespace massprop
