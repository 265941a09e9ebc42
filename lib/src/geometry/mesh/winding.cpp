#include "geometry/mesh/winding.hpp"

#include <algorithm>
#include <map>
#include <numeric>

// Two faces agree in winding if they run along their shared edge in opposite directions. Each face
// has two sides, and union-find joins those that continue each other across an edge. That leaves
// two sets for each surface, one for each way that it could face, or one set if it has only one
// side. Edges with more than two faces say nothing of which belong together, so they don't join any
// sides.

namespace massprop {

Rewinding unify_winding(IndexedMesh& mesh) {
    // Face f has the sides 2f and 2f + 1.
    DisjointSets sides(2 * mesh.faces.size());
    Rewinding result;
    for_each_edge(edge_uses(mesh), [&](std::span<const EdgeUse> edge) {
        result.has_branches |= edge.size() > 2;
        if (edge.size() != 2) return;
        const std::uint32_t disagree = edge[0].direction == edge[1].direction ? 1 : 0;
        sides.join(2 * edge[0].face, 2 * edge[1].face + disagree);
        sides.join(2 * edge[0].face + 1, 2 * edge[1].face + 1 - disagree);
    });

    std::vector<double> front_area(2 * mesh.faces.size());
    for (std::uint32_t f = 0; f < mesh.faces.size(); ++f)
        front_area[sides.find(2 * f)] += area_of(triangle_at(mesh, mesh.faces[f]));

    for (std::uint32_t f = 0; f < mesh.faces.size(); ++f) {
        const std::uint32_t front = sides.find(2 * f);
        const std::uint32_t back = sides.find(2 * f + 1);
        const Triangle t = triangle_at(mesh, mesh.faces[f]);
        if (front == back) result.twist = t.a;
        if (std::pair(front_area[front], back) >= std::pair(front_area[back], front)) continue;
        std::swap(mesh.faces[f][1], mesh.faces[f][2]);
        if (result.turned++ == 0) result.first_turned = (t.a + t.b + t.c) / 3;
    }
    return result;
}

std::vector<std::vector<Triangle>> shells_of(const IndexedMesh& mesh) {
    const std::vector<EdgeUse> uses = edge_uses(mesh);
    DisjointSets shells(mesh.faces.size());
    for_each_edge(uses, [&](std::span<const EdgeUse> edge) {
        if (edge.size() == 2) shells.join(edge[0].face, edge[1].face);
    });
    // Where more faces meet, only the surfaces that end there need one another.
    for_each_edge(uses, [&](std::span<const EdgeUse> edge) {
        if (edge.size() == 2) return;
        std::map<std::uint32_t, int> balances;
        for (const EdgeUse& use : edge) balances[shells.find(use.face)] += use.direction;
        std::erase_if(balances, [](const auto& entry) { return entry.second == 0; });
        for (const auto& entry : balances) shells.join(entry.first, balances.begin()->first);
    });

    return triangles_by_shell(mesh, std::move(shells));
}

std::optional<DisjointSets> sound_shells_of(const IndexedMesh& mesh) {
    // Corner 3f + i starts an edge of face f. They are listed by their vertices.
    const auto vertex_after = [&](std::uint32_t corner, std::uint32_t steps) {
        return mesh.faces[corner / 3][(corner + steps) % 3];
    };
    std::vector<std::uint32_t> corners(3 * mesh.faces.size());
    std::vector<std::uint32_t> starts(mesh.vertices.size() + 1);
    for (const Corners& face : mesh.faces) {
        for (const std::uint32_t vertex : face) ++starts[vertex];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (std::uint32_t corner = 0; corner < corners.size(); ++corner)
        corners[--starts[vertex_after(corner, 0)]] = corner;

    // Around a vertex, each edge that leaves must come back once, in another face.
    DisjointSets shells(mesh.faces.size());
    std::vector<std::uint64_t> leaving;
    std::vector<std::uint64_t> arriving;
    for (std::size_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
        leaving.clear();
        arriving.clear();
        for (std::uint32_t i = starts[vertex]; i < starts[vertex + 1]; ++i) {
            leaving.push_back(std::uint64_t{vertex_after(corners[i], 1)} << 32U | corners[i]);
            arriving.push_back(std::uint64_t{vertex_after(corners[i], 2)} << 32U | corners[i]);
        }
        std::sort(leaving.begin(), leaving.end());
        std::sort(arriving.begin(), arriving.end());
        for (std::size_t i = 0; i < leaving.size(); ++i) {
            const auto one = static_cast<std::uint32_t>(leaving[i]);
            const auto other = static_cast<std::uint32_t>(arriving[i]);
            const std::uint64_t neighbor = leaving[i] >> 32U;
            if (neighbor != arriving[i] >> 32U || (i > 0 && neighbor == leaving[i - 1] >> 32U) ||
                vertex_after(one, 2) == vertex_after(other, 1))
                return std::nullopt;
            if (neighbor > vertex) shells.join(one / 3, other / 3);
        }
    }
    return shells;
}

std::vector<std::vector<Triangle>> triangles_by_shell(const IndexedMesh& mesh,
                                                      DisjointSets shells) {
    std::vector<std::uint32_t> index_of(mesh.faces.size());
    std::vector<std::size_t> counts;
    for (std::uint32_t f = 0; f < mesh.faces.size(); ++f) {
        const std::uint32_t first = shells.find(f);
        index_of[f] = first == f ? static_cast<std::uint32_t>(counts.size()) : index_of[first];
        if (first == f) counts.push_back(0);
        ++counts[index_of[f]];
    }
    std::vector<std::vector<Triangle>> result(counts.size());
    for (std::size_t i = 0; i < counts.size(); ++i) result[i].reserve(counts[i]);
    for (std::size_t f = 0; f < mesh.faces.size(); ++f)
        result[index_of[f]].push_back(triangle_at(mesh, mesh.faces[f]));
    return result;
}

}  // namespace massprop
