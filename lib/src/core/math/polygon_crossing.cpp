#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>

#include "massprop/math/polygon.hpp"

namespace massprop {
namespace {

inline bool is_before(const Vec2& a, const Vec2& b) {
    return std::tie(a.x, a.y) < std::tie(b.x, b.y);
}

struct Edge {
    Vec2 left;
    Vec2 right;
};

double height_over(const Edge& edge, const Vec2& point) {
    return cross(edge.right - edge.left, point - edge.left);
}

bool reaches_line_of(const Edge& edge, const Edge& line) {
    const auto [low, high] =
        std::minmax({height_over(line, edge.left), height_over(line, edge.right)});
    return low <= 0 && high >= 0;
}

bool meet(const Edge& a, const Edge& b) {
    return !is_before(a.right, b.left) && !is_before(b.right, a.left) && reaches_line_of(a, b) &&
           reaches_line_of(b, a);
}

// For two edges that one upright line cuts, and that don't cross before it.
inline bool is_below(const Edge& a, const Edge& b) {
    const bool a_is_first = !is_before(b.left, a.left);
    const Edge& first = a_is_first ? a : b;
    const Edge& second = a_is_first ? b : a;
    const double at_start = height_over(first, second.left);
    const double height = at_start != 0 ? at_start : height_over(first, second.right);
    return a_is_first ? height > 0 : height < 0;
}

// Shamos and Hoey's sweep: the leftmost crossing is between edges that are next to each other on
// some upright line before it. Edge i runs from corner i to the next.
class CrossingSweep {
public:
    explicit CrossingSweep(const Polygon& corners)
        : corners_(corners), cut_(Below{this}), places_(corners.size()) {}

    std::optional<EdgePair> run() {
        std::vector<std::size_t> order(corners_.size());
        std::iota(order.begin(), order.end(), std::size_t{0});
        std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
            return is_before(corners_[a], corners_[b]);
        });
        // The sweep can't order edges that meet at a corner twice, or that double back.
        for (std::size_t i = 0; i < order.size(); ++i) {
            if (i > 0 && corners_[order[i - 1]] == corners_[order[i]]) test(order[i - 1], order[i]);
            test(i, (i + 2) % order.size());
        }
        for (std::size_t i = 0; i < order.size() && !found_; ++i) pass(order[i]);
        return found_;
    }

private:
    struct Below {
        const CrossingSweep* sweep;
        bool operator()(std::size_t a, std::size_t b) const {
            return is_below(sweep->edge(a), sweep->edge(b));
        }
    };
    using Cut = std::multiset<std::size_t, Below>;

    [[nodiscard]] Edge edge(std::size_t i) const {
        const auto [left, right] =
            std::minmax(corners_[i], corners_[(i + 1) % corners_.size()], is_before);
        return {left, right};
    }

    void test(std::size_t a, std::size_t b) {
        const auto [low, high] = std::minmax(a, b);
        const bool are_apart = high > low + 1 && high - low + 1 < corners_.size();
        if (!found_ && are_apart && meet(edge(a), edge(b))) found_ = EdgePair{low, high};
    }

    void test_below(Cut::iterator upper) {
        if (upper != cut_.begin() && upper != cut_.end()) test(*std::prev(upper), *upper);
    }

    void pass(std::size_t corner) {
        const std::size_t before = (corner + corners_.size() - 1) % corners_.size();
        for (const std::size_t i : {before, corner}) {
            if (edge(i).right == corners_[corner]) test_below(cut_.erase(places_[i]));
        }
        for (const std::size_t i : {before, corner}) {
            if (edge(i).left != corners_[corner]) continue;
            places_[i] = cut_.insert(i);
            test_below(places_[i]);
            test_below(std::next(places_[i]));
        }
    }

    const Polygon& corners_;
    Cut cut_;
    std::vector<Cut::iterator> places_;
    std::optional<EdgePair> found_;
};

}  // namespace

std::optional<EdgePair> find_crossing(std::span<const Vec2> polygon) {
    Polygon corners;
    std::vector<std::size_t> indices;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        if (polygon[i] == polygon[(i + 1) % polygon.size()]) continue;
        corners.push_back(polygon[i]);
        indices.push_back(i);
    }
    const std::optional<EdgePair> found = CrossingSweep(corners).run();
    if (!found) return std::nullopt;
    return EdgePair{indices[found->first], indices[found->second]};
}

}  // namespace massprop
