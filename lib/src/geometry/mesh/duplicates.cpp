#include "geometry/mesh/duplicates.hpp"

#include "core/math/disjoint_sets.hpp"

// Faces on the same three corners form a stack, in which those that face opposite ways cancel. A
// pair that cancels is either a wall between touching bodies or the two sides of one surface. The
// two are told apart for each connected piece, since touching bodies are still closed without their
// pairs, and a two-sided surface isn't. Further copies that face the same way are dropped, unless
// that would open more edges, as it does where overlapping shells share a face.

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

// A connected part of a mesh.
struct Piece {
    double area = 0;
    double paired_area = 0;    // Of the faces that have a back.
    bool needs_pairs = false;  // Without them it is open.
    bool has_rim = false;      // Even with them.
};

// A piece that is open even with its pairs is two-sided only if they make up this much of its area.
constexpr double mostly_paired_share = 0.9;

// Touching bodies have pairs too, but are closed without them.
bool is_two_sided(const Piece& piece) {
    if (piece.paired_area == 0) return false;
    return piece.paired_area == piece.area ||
           (piece.needs_pairs &&
            (!piece.has_rim || piece.paired_area > mostly_paired_share * piece.area));
}

std::vector<bool> on_two_sided_pieces(const std::vector<Vec3>& vertices,
                                      const std::vector<Stack>& stacks) {
    DisjointSets sets(vertices.size());
    IndexedMesh once{vertices, {}};
    IndexedMesh unpaired{vertices, {}};
    for (const Stack& stack : stacks) {
        sets.join(stack.corners[0], stack.corners[1]);
        sets.join(stack.corners[0], stack.corners[2]);
        once.faces.push_back(stack.corners);
        if (stack.forward != stack.backward) unpaired.faces.push_back(stack.corners);
    }
    std::vector<Piece> pieces(vertices.size());
    for (const Stack& stack : stacks) {
        Piece& piece = pieces[sets.find(stack.corners[0])];
        const double area = area_of(triangle_at(once, stack.corners));
        piece.area += area;
        if (stack.forward == stack.backward) piece.paired_area += area;
    }
    for_each_edge(edge_uses(once), [&](std::span<const EdgeUse> edge) {
        if (edge.size() == 1) pieces[sets.find(edge[0].low)].has_rim = true;
    });
    for_each_edge(edge_uses(unpaired), [&](std::span<const EdgeUse> edge) {
        if (edge.size() == 1) pieces[sets.find(edge[0].low)].needs_pairs = true;
    });
    std::vector<bool> marked;
    for (std::uint32_t vertex = 0; vertex < vertices.size(); ++vertex)
        marked.push_back(is_two_sided(pieces[sets.find(vertex)]));
    return marked;
}

}  // namespace

Duplicates drop_duplicates(IndexedMesh& mesh) {
    const std::vector<Stack> stacks = stacks_of(mesh);
    if (stacks.size() == mesh.faces.size()) return {};

    const std::vector<bool> is_on_two_sided = on_two_sided_pieces(mesh.vertices, stacks);
    Duplicates found;
    std::vector<Corners> copies;
    mesh.faces.clear();
    for (const auto& [corners, forward, backward] : stacks) {
        const Corners face =
            forward >= backward ? corners : Corners{corners[0], corners[2], corners[1]};
        if (is_on_two_sided[corners[0]]) {
            found.two_sided.push_back(triangle_at(mesh, face));
            found.dropped += forward + backward - 1;
            continue;
        }
        if (forward == backward) {
            found.opposed.push_back(triangle_at(mesh, face));
            continue;
        }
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

std::size_t drop_repeated_faces(IndexedMesh& mesh) {
    const auto sorted = [](Corners face) {
        std::sort(face.begin(), face.end());
        return face;
    };
    std::vector<Corners>& faces = mesh.faces;
    std::stable_sort(faces.begin(), faces.end(),
                     [&](const Corners& a, const Corners& b) { return sorted(a) < sorted(b); });
    const std::size_t count = faces.size();
    faces.erase(
        std::unique(faces.begin(), faces.end(),
                    [&](const Corners& a, const Corners& b) { return sorted(a) == sorted(b); }),
        faces.end());
    return count - faces.size();
}

}  // namespace massprop
