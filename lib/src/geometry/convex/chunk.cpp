#include "geometry/convex/chunk.hpp"

#include <algorithm>
#include <array>

#include "geometry/mesh/integrals.hpp"

// Each triangle is clipped to the half-space as in the Sutherland-Hodgman method. The edges that
// this leaves on the plane outline the cut, and a fan from one point to all of them closes it. The
// outline may be concave or in several loops, but the fan's signed areas cancel outside it, so the
// volume is exact without a true triangulation.

namespace massprop {
namespace {

using CutEdge = std::pair<Vec3, Vec3>;

// Also gives each edge that the rest has on the plane. Those that two triangles share cancel.
void clip(const Triangle& triangle, const HalfSpace& kept, double hairline,
          std::vector<Triangle>& rest, std::vector<CutEdge>& on_plane) {
    const std::array corners{triangle.a, triangle.b, triangle.c};
    std::array<double, 3> heights{};
    std::transform(corners.begin(), corners.end(), heights.begin(), [&](const Vec3& corner) {
        const double height = dot(kept.normal, corner) - kept.offset;
        return std::abs(height) <= hairline ? 0 : height;
    });
    const auto [lowest, highest] = std::minmax({heights[0], heights[1], heights[2]});
    if (highest < 0) return rest.push_back(triangle);
    // A face in the plane goes with the matter behind it.
    if (lowest > 0 ||
        (lowest == 0 && (highest > 0 || dot(area_normal(triangle), kept.normal) <= 0)))
        return;

    std::vector<std::pair<Vec3, bool>> outline;  // With whether it is on the plane.
    for (std::size_t i = 0; i < 3; ++i) {
        const std::size_t next = (i + 1) % 3;
        const double here = heights.at(i);
        const double there = heights.at(next);
        if (here <= 0) outline.emplace_back(corners.at(i), here == 0);
        if (here * there < 0)
            outline.emplace_back(
                corners.at(i) + here / (here - there) * (corners.at(next) - corners.at(i)), true);
    }
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const auto& next = outline[(i + 1) % outline.size()];
        if (outline[i].second && next.second) on_plane.emplace_back(outline[i].first, next.first);
        if (i >= 2) rest.push_back({outline[0].first, outline[i - 1].first, outline[i].first});
    }
}

}  // namespace

Chunk clipped(const Chunk& chunk, const HalfSpace& kept, double hairline) {
    Chunk rest{.cuts = chunk.cuts};
    rest.cuts.push_back(kept);
    std::vector<CutEdge> on_plane;
    for (const Triangle& face : chunk.faces) clip(face, kept, hairline, rest.faces, on_plane);
    for (const Triangle& cap : chunk.caps) clip(cap, kept, hairline, rest.caps, on_plane);
    for (const auto& [from, to] : on_plane) rest.caps.push_back({on_plane.front().first, to, from});
    return rest;
}

double volume_of(const Chunk& chunk) {
    if (chunk.faces.empty()) return 0;
    const Vec3 apex = chunk.faces.front().a;
    double volume = 0;
    for (const std::vector<Triangle>* triangles : {&chunk.faces, &chunk.caps}) {
        for (const Triangle& t : *triangles) volume += dot(t.a - apex, area_normal(t)) / 6;
    }
    return volume;
}

constexpr double least_determinant = 1e-6;  // Below this, three planes have no clear corner.

std::vector<Vec3> corners_of_cuts(const Chunk& chunk, double hairline) {
    const std::vector<HalfSpace>& cuts = chunk.cuts;
    std::vector<Vec3> corners;
    const auto add = [&](const HalfSpace& a, const HalfSpace& b, const HalfSpace& c) {
        const Mat3 normals = from_rows(a.normal, b.normal, c.normal);
        if (std::abs(determinant(normals)) < least_determinant) return;
        const Vec3 corner = transposed(cofactors(normals)) * Vec3{a.offset, b.offset, c.offset} /
                            determinant(normals);
        if (std::all_of(cuts.begin(), cuts.end(), [&](const HalfSpace& cut) {
                return dot(cut.normal, corner) <= cut.offset + hairline;
            }))
            corners.push_back(corner);
    };
    for (std::size_t i = 0; i < cuts.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            for (std::size_t k = 0; k < j; ++k) add(cuts[i], cuts[j], cuts[k]);
        }
    }
    return corners;
}

}  // namespace massprop
