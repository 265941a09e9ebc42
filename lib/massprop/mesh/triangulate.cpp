#include "massprop/mesh/triangulate.hpp"

#include "massprop/math/bounds_tree.hpp"

namespace massprop {
namespace {

bool covers(const Triangle& t, const Vec3& point, const Vec3& normal) {
    const auto is_left = [&](const Vec3& from, const Vec3& to) {
        return dot(area_normal({from, to, point}), normal) >= 0;
    };
    return point != t.a && point != t.b && point != t.c && is_left(t.a, t.b) && is_left(t.b, t.c) &&
           is_left(t.c, t.a);
}

void clip_ears(std::span<const Vec3> polygon, const Vec3& normal,
               std::vector<Triangle>& triangles) {
    const std::size_t count = polygon.size();
    std::vector<std::size_t> next(count);
    std::vector<Bounds> boxes;
    double warp = 0;  // How far the corners are from one plane.
    for (std::size_t i = 0; i < count; ++i) {
        next[i] = (i + 1) % count;
        boxes.push_back({polygon[i], polygon[i]});
        warp = std::max(warp, std::abs(dot(polygon[i] - polygon[0], normal)) / norm(normal));
    }
    const BoundsTree corners(boxes);
    std::vector<bool> is_clipped(count);

    std::size_t at = 0;
    for (std::size_t left = count, misses = 0; left > 2; at = next[at]) {
        const std::size_t tip = next[at];
        const Triangle ear{polygon[at], polygon[tip], polygon[next[tip]]};
        const auto is_in_the_way = [&](std::size_t i) {
            return !is_clipped[i] && covers(ear, polygon[i], normal);
        };
        // A polygon that crosses itself may have no ear. Any triangles then give the same signed
        // sums.
        if (misses < left && (dot(area_normal(ear), normal) <= 0 ||
                              corners.find(widened(bounds_of(ear), 2 * warp), is_in_the_way))) {
            ++misses;
            continue;
        }
        triangles.push_back(ear);
        is_clipped[tip] = true;
        next[at] = next[tip];
        if (misses < left--) misses = 0;
    }
}

}  // namespace

void triangulate(std::span<const Vec3> polygon, std::vector<Triangle>& triangles) {
    const std::size_t before = triangles.size();
    Vec3 normal;
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        triangles.push_back({polygon[0], polygon[i - 1], polygon[i]});
        normal += area_normal(triangles.back());
    }
    const std::span<const Triangle> fan = std::span(triangles).subspan(before);
    if (std::none_of(fan.begin(), fan.end(),
                     [&](const Triangle& t) { return dot(area_normal(t), normal) < 0; }))
        return;
    triangles.resize(before);
    clip_ears(polygon, normal, triangles);
}

}  // namespace massprop
