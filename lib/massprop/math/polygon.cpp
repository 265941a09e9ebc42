#include "massprop/math/polygon.hpp"

#include "massprop/math/bounds_tree.hpp"
#include "massprop/math/sum.hpp"

namespace massprop {
namespace {

struct Edge {
    Vec2 from;
    Vec2 to;
    std::size_t corner;
};

bool reaches_line_of(const Edge& edge, const Edge& line) {
    const double from = cross(line.to - line.from, edge.from - line.from);
    const double to = cross(line.to - line.from, edge.to - line.from);
    return std::min(from, to) <= 0 && std::max(from, to) >= 0;
}

Vec3 in_space(const Vec2& p) {
    return {p.x, p.y, 0};
}

}  // namespace

double signed_area(std::span<const Vec2> polygon) {
    Sum<double> twice;
    for (std::size_t i = 2; i < polygon.size(); ++i)
        twice += cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
    return twice.value() / 2;
}

bool has_area(std::span<const Vec2> polygon) {
    Bounds bounds;
    for (const Vec2& corner : polygon) bounds = merged(bounds, in_space(corner));
    constexpr double rounding = 1e-14;
    return std::abs(signed_area(polygon)) > rounding * size_of(bounds).x * size_of(bounds).y;
}

std::optional<EdgePair> find_crossing(std::span<const Vec2> polygon) {
    std::vector<Edge> edges;
    std::vector<Bounds> boxes;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Edge edge{polygon[i], polygon[(i + 1) % polygon.size()], i};
        if (edge.from == edge.to) continue;
        edges.push_back(edge);
        boxes.push_back(merged(merged({}, in_space(edge.from)), in_space(edge.to)));
    }

    const BoundsTree tree(boxes);
    std::optional<EdgePair> crossing;
    for (std::size_t i = 0; i < edges.size() && !crossing; ++i) {
        tree.find(boxes[i], [&](std::size_t j) {
            const bool apart = j > i + 1 && j - i + 1 < edges.size();
            if (apart && reaches_line_of(edges[i], edges[j]) &&
                reaches_line_of(edges[j], edges[i])) {
                crossing = EdgePair{edges[i].corner, edges[j].corner};
            }
            return crossing.has_value();
        });
    }
    return crossing;
}

}  // namespace massprop
