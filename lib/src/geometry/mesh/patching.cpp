#include "geometry/mesh/patching.hpp"

#include "core/math/disjoint_sets.hpp"
#include "geometry/mesh/cracks.hpp"
#include "geometry/mesh/duplicates.hpp"
#include "geometry/mesh/enclosure.hpp"
#include "geometry/mesh/integrals.hpp"
#include "geometry/mesh/winding.hpp"

// This prepares an open surface for `wrapped_solid`. It has no volume whose sign could tell its
// outside, so lines through it vote: the first and last faces that a line meets should point away
// from the rest. Each hole then gets a cap. A flat hole in a body that is mostly there has one
// natural cap, which is called firm and counts as surface. All other caps are loose, and only serve
// to make the integrals exact.

namespace massprop {
namespace {

IndexedMesh one_sided(std::span<const Triangle> triangles) {
    IndexedMesh mesh = welded(triangles);
    if (mesh.faces.empty()) return mesh;
    const double hairline = hairline_of(mesh);
    const Duplicates duplicates = drop_duplicates(mesh);
    if (!duplicates.two_sided.empty()) {
        std::vector<Triangle> kept = triangles_of(mesh);
        kept.insert(kept.end(), duplicates.two_sided.begin(), duplicates.two_sided.end());
        mesh = welded(kept);
    }
    close_cracks(mesh, hairline);
    unify_winding(mesh);
    return mesh;
}

constexpr int most_stray_votes = 2;  // One or two lines may have come in through a gap.

// Turns round each surface that shows its back to the outside more often than its front. One that
// is hidden goes with the rest, so that a cavity stays one.
void face_outward(IndexedMesh& mesh) {
    DisjointSets surfaces(mesh.faces.size());
    for_each_edge(edge_uses(mesh), [&](std::span<const EdgeUse> edge) {
        if (edge.size() == 2) surfaces.join(edge[0].face, edge[1].face);
    });
    const std::vector<Triangle> triangles = triangles_of(mesh);
    const Enclosure indexed(triangles);
    const Bounds bounds = bounds_of(triangles);
    std::vector<int> fronts(triangles.size());
    int all_fronts = 0;
    const auto vote = [&](const LineHit& hit, int side) {
        fronts[surfaces.find(static_cast<std::uint32_t>(hit.triangle))] += side * hit.facing;
        all_fronts += side * hit.facing;
    };
    constexpr std::size_t lines = 3 * std::size_t{2048};
    for (std::size_t i = 0; i < lines; ++i) {
        const std::vector<LineHit> hits =
            hits_along(indexed, i % 3, line_start(bounds, i % 3, i / 3));
        if (hits.size() < 2) continue;
        vote(hits.front(), -1);
        vote(hits.back(), 1);
    }
    for (std::uint32_t f = 0; f < mesh.faces.size(); ++f) {
        const int own = fronts[surfaces.find(f)];
        if ((std::abs(own) > most_stray_votes ? own : all_fronts) < 0)
            std::swap(mesh.faces[f][1], mesh.faces[f][2]);
    }
}

std::vector<bool> firm_among(const std::vector<Hole>& holes, const IndexedMesh& mesh) {
    DisjointSets bodies(mesh.vertices.size());
    for (const Corners& face : mesh.faces) {
        bodies.join(face[0], face[1]);
        bodies.join(face[0], face[2]);
    }
    std::vector<double> spare_area(mesh.vertices.size());
    for (const Corners& face : mesh.faces)
        spare_area[bodies.find(face[0])] += panel_share * area_of(triangle_at(mesh, face));
    for (const Hole& hole : holes) spare_area[bodies.find(hole.rim[0])] -= hole.area;
    std::vector<bool> is_firm;
    is_firm.reserve(holes.size());
    for (const Hole& hole : holes)
        is_firm.push_back(is_flat(hole) && spare_area[bodies.find(hole.rim[0])] > 0);
    return is_firm;
}

}  // namespace

// The volume of a dome two thirds as high as a hemisphere, over its base's area to the power 1.5.
constexpr double dome_volume_ratio = 0.2;

Patched patched(std::span<const Triangle> triangles) {
    IndexedMesh mesh = one_sided(triangles);
    if (mesh.faces.empty()) return {};
    face_outward(mesh);
    const std::vector<Hole> holes = holes_of(mesh);
    const std::vector<bool> is_firm = firm_among(holes, mesh);
    Patched result{.faces = triangles_of(mesh), .holes = holes.size()};
    std::size_t next = mesh.faces.size();
    cap_holes(mesh, holes);
    for (std::size_t i = 0; i < holes.size(); ++i) {
        for (const std::size_t end = next + holes[i].rim.size(); next < end; ++next)
            (is_firm[i] ? result.firm_caps : result.loose_caps)
                .push_back(triangle_at(mesh, mesh.faces[next]));
        if (is_firm[i]) result.firm_doubt += dome_volume_ratio * std::pow(holes[i].area, 1.5);
    }
    return result;
}

}  // namespace massprop
