#include "geometry/convex/slabs.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

// A line sweeps up through the heights of the corners. Between two heights, the edges that it
// crosses pair off from left to right into trapezia, which tile the polygon exactly. A trapezium
// joins the slab below it if they share their whole side and both flanks stay convex, and otherwise
// starts a new slab. This is a trapezoidal decomposition with greedy joining, so the slabs needn't
// be the fewest possible.

namespace massprop {
namespace {

struct RisingEdge {
    Vec2 low;
    Vec2 high;
};

// Exact at its ends, so that slabs which share a side agree on it.
Vec2 at_height(const RisingEdge& edge, double y) {
    if (y == edge.high.y) return edge.high;
    return {edge.low.x + (y - edge.low.y) / (edge.high.y - edge.low.y) * (edge.high.x - edge.low.x),
            y};
}

// A convex polygon that may still grow upwards, by its two sides.
struct GrowingSlab {
    Polygon left;
    Polygon right;
};

constexpr double straight_sine = 1e-9;  // A smaller turn is only rounding.

// Positive where the side, continued to `next`, turns left by more than rounding.
int turn_of(const Polygon& side, const Vec2& next) {
    const Vec2 before = side.back() - side[side.size() - 2];
    const Vec2 after = next - side.back();
    const double rounding = straight_sine * std::sqrt(dot(before, before) * dot(after, after));
    return cross(before, after) > rounding ? 1 : cross(before, after) < -rounding ? -1 : 0;
}

void extend(Polygon& side, const Vec2& next) {
    if (turn_of(side, next) == 0) side.pop_back();
    side.push_back(next);
}

Polygon outline_of(const GrowingSlab& slab) {
    Polygon outline = slab.right;
    outline.insert(outline.end(), slab.left.rbegin(), slab.left.rend());
    return outline;
}

constexpr double same_height_share = 1e-12;  // Of the largest height.

// Heights that differ by rounding become one, since a slab between them would have no direction.
std::vector<double> levelled(Polygon& polygon) {
    std::vector<double> heights;
    for (const Vec2& corner : polygon) heights.push_back(corner.y);
    std::sort(heights.begin(), heights.end());
    const double rounding = same_height_share * std::max(-heights.front(), heights.back());
    heights.erase(std::unique(heights.begin(), heights.end(),
                              [&](double a, double b) { return b - a <= rounding; }),
                  heights.end());
    for (Vec2& corner : polygon)
        corner.y = *(std::upper_bound(heights.begin(), heights.end(), corner.y) - 1);
    return heights;
}

std::vector<RisingEdge> rising_edges(const Polygon& polygon) {
    std::vector<RisingEdge> edges;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec2& a = polygon[i];
        const Vec2& b = polygon[(i + 1) % polygon.size()];
        if (a.y != b.y) edges.push_back(a.y < b.y ? RisingEdge{a, b} : RisingEdge{b, a});
    }
    std::stable_sort(edges.begin(), edges.end(),
                     [](const RisingEdge& a, const RisingEdge& b) { return a.low.y < b.low.y; });
    return edges;
}

}  // namespace

std::vector<Polygon> convex_slabs(Polygon polygon) {
    const std::vector<double> heights = levelled(polygon);
    const std::vector<RisingEdge> edges = rising_edges(polygon);
    auto next_edge = edges.begin();
    std::vector<RisingEdge> crossed;
    std::vector<GrowingSlab> slabs;
    std::map<std::pair<double, double>, std::size_t> tops;  // Of the slabs that reach this height.
    for (std::size_t level = 1; level < heights.size(); ++level) {
        const double low = heights[level - 1];
        const double high = heights[level];
        std::erase_if(crossed, [&](const RisingEdge& edge) { return edge.high.y <= low; });
        for (; next_edge != edges.end() && next_edge->low.y <= low; ++next_edge)
            crossed.push_back(*next_edge);
        const auto middle = [&](const RisingEdge& edge) {
            return at_height(edge, low).x + at_height(edge, high).x;
        };
        std::sort(crossed.begin(), crossed.end(),
                  [&](const RisingEdge& a, const RisingEdge& b) { return middle(a) < middle(b); });

        const auto below = std::exchange(tops, {});
        for (std::size_t i = 0; i + 1 < crossed.size(); i += 2) {
            const GrowingSlab own{
                {at_height(crossed[i], low), at_height(crossed[i], high)},
                {at_height(crossed[i + 1], low), at_height(crossed[i + 1], high)}};
            const auto base = below.find({own.left[0].x, own.right[0].x});
            const bool continues = base != below.end() &&
                                   turn_of(slabs[base->second].left, own.left[1]) <= 0 &&
                                   turn_of(slabs[base->second].right, own.right[1]) >= 0;
            tops[{own.left[1].x, own.right[1].x}] = continues ? base->second : slabs.size();
            if (continues) {
                extend(slabs[base->second].left, own.left[1]);
                extend(slabs[base->second].right, own.right[1]);
            } else {
                slabs.push_back(own);
            }
        }
    }
    std::vector<Polygon> outlines(slabs.size());
    std::transform(slabs.begin(), slabs.end(), outlines.begin(), outline_of);
    return outlines;
}

}  // namespace massprop
