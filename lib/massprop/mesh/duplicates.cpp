#include "massprop/mesh/duplicates.hpp"

#include "massprop/math/disjoint_sets.hpp"

namespace massprop {
namespace {

// All the faces on one set of corners.
struct Stack {
    Corners corners;  // Ascending.
    std::size_t forward = 0;
    std::size_t backward = 0;
};

std::vector<Stack> stacks_of(const IndexedMesh& mesh) {
    std::vector<std::pair<Corners, bool>> faces;
    faces.reserve(mesh.faces.size());
    for (Corners face : mesh.faces) {
        std::rotate(face.begin(), std::min_element(face.begin(), face.end()), face.end());
        faces.emplace_back(Corners{face[0], std::min(face[1], face[2]), std::max(face[1], face[2])},
                           face[1] < face[2]);
    }
    std::sort(faces.begin(), faces.end());
    std::vector<Stack> stacks;
    for (const auto& [corners, is_forward] : faces) {
        if (stacks.empty() || stacks.back().corners != corners) stacks.push_back({corners});
        ++(is_forward ? stacks.back().forward : stacks.back().backward);
    }
    return stacks;
}

// Marks the vertices of each piece that is closed, and whose every face also has a back.
std::vector<bool> on_two_sided_shells(const std::vector<Vec3>& vertices,
                                      const std::vector<Stack>& stacks) {
    DisjointSets pieces(vertices.size());
    IndexedMesh once{vertices, {}};
    for (const Stack& stack : stacks) {
        pieces.join(stack.corners[0], stack.corners[1]);
        pieces.join(stack.corners[0], stack.corners[2]);
        once.faces.push_back(stack.corners);
    }
    std::vector<bool> marked(vertices.size(), true);
    for (const EdgeUse& edge : open_edges(once)) marked[pieces.find(edge.low)] = false;
    for (const Stack& stack : stacks) {
        if (stack.forward != stack.backward) marked[pieces.find(stack.corners[0])] = false;
    }
    for (std::uint32_t vertex = 0; vertex < marked.size(); ++vertex)
        marked[vertex] = marked[pieces.find(vertex)];
    return marked;
}

}  // namespace

Duplicates drop_duplicates(IndexedMesh& mesh) {
    const std::vector<Stack> stacks = stacks_of(mesh);
    if (stacks.size() == mesh.faces.size()) return {};

    const std::vector<bool> is_two_sided = on_two_sided_shells(mesh.vertices, stacks);
    Duplicates found;
    std::vector<Corners> copies;
    mesh.faces.clear();
    for (const auto& [corners, forward, backward] : stacks) {
        const Corners face =
            forward >= backward ? corners : Corners{corners[0], corners[2], corners[1]};
        if (is_two_sided[corners[0]]) {
            mesh.faces.push_back(face);
            found.dropped += forward + backward - 1;
            found.had_two_sided_shells = true;
            continue;
        }
        found.opposed += 2 * std::min(forward, backward);
        if (forward == backward) continue;
        mesh.faces.push_back(face);
        copies.insert(copies.end(), std::max(forward, backward) - std::min(forward, backward) - 1,
                      face);
    }

    const std::size_t open_without_copies = open_edges(mesh).size();
    mesh.faces.insert(mesh.faces.end(), copies.begin(), copies.end());
    if (open_edges(mesh).size() < open_without_copies) {
        found.kept = copies.size();
    } else {
        mesh.faces.resize(mesh.faces.size() - copies.size());
        found.dropped += copies.size();
    }
    return found;
}

}  // namespace massprop
