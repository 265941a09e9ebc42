#include "geometry/solids/quadrature.hpp"

#include <array>
#include <numbers>

// This is globally adaptive quadrature across the slices. Each stretch between two breaks starts as
// one or more panels, and the panel with the largest estimated error is halved until the estimates
// sum to less than the tolerance. A panel's estimate is the size of the last few terms in the
// Chebyshev series through its slices. Those fall off quickly where the slices change smoothly and
// slowly at a kink, so the work goes to the kinks.

namespace massprop {
namespace {

// Clenshaw–Curtis, whose nodes include a panel's ends. So no kink can hide beside one, as it can
// from a Gauss rule, and the highest Chebyshev terms show every one.
constexpr std::size_t order = 16;
constexpr std::size_t tail_terms = 4;

struct Rule {
    using Row = std::array<double, order + 1>;
    Row nodes{};  // From 0 to 1.
    Row weights{};
    std::array<Row, tail_terms> highest_terms{};
};

Rule make_rule() {
    const auto wave = [](std::size_t degree, std::size_t node) {
        return std::cos(std::numbers::pi * static_cast<double>(degree * node) / order);
    };
    const auto halved_at_ends = [](std::size_t i) { return i % order == 0 ? 0.5 : 1; };
    Rule rule;
    for (std::size_t node = 0; node <= order; ++node) {
        rule.nodes.at(node) = 2 * node == order ? 0.5 : (1 - wave(1, node)) / 2;
        for (std::size_t degree = 0; degree <= order; ++degree) {
            const double term =
                2 * halved_at_ends(node) * halved_at_ends(degree) * wave(degree, node) / order;
            if (degree % 2 == 0)
                rule.weights.at(node) += term / (1 - static_cast<double>(degree * degree));
            if (order - degree < tail_terms) rule.highest_terms.at(order - degree).at(node) = term;
        }
    }
    return rule;
}

// A part of the stretch between two breaks. Along that, w = low + height·(3x² - 2x³), which
// smooths the square roots that a tangent plane puts at its ends.
struct Panel {
    double low;
    double height;
    double first_x;
    double last_x;
    CubeMoments moments{};
};

// Over random assemblies, the true error stays under a fifth of the estimate that this gives.
constexpr double error_per_tail_term = 0.2;

Panel measured(Panel panel, const std::function<AreaMoments(double)>& slice_at) {
    static const Rule rule = make_rule();
    const double width = panel.last_x - panel.first_x;
    CubeMoments& sum = panel.moments = {};
    std::array<Vec3, tail_terms> terms{};
    for (std::size_t node = 0; node <= order; ++node) {
        const double x = panel.first_x + rule.nodes.at(node) * width;
        const double stretch = 6 * x * (1 - x) * panel.height * width;
        if (stretch <= 0) continue;
        const double level = panel.low + panel.height * x * x * (3 - 2 * x);
        const AreaMoments s = slice_at(level);
        const double w = level - 0.5;
        const double weight = stretch * rule.weights.at(node);
        sum.volume += weight * s.area;
        sum.first += weight * Vec3{s.t, s.v, w * s.area};
        sum.second += weight * Sym3{s.tt, s.vv, w * w * s.area, s.tv, w * s.t, w * s.v};
        for (std::size_t i = 0; i < tail_terms; ++i)
            terms.at(i) += stretch * rule.highest_terms.at(i).at(node) * Vec3{s.area, s.t, s.v};
    }
    for (const Vec3& term : terms) sum.error += error_per_tail_term * max_abs(term);
    return panel;
}

}  // namespace

// Below this times the root of the volume, the error is only rounding in the slices.
constexpr double slice_rounding = 1e-13;

CubeMoments stack_slices(const std::function<AreaMoments(double w)>& slice_at,
                         std::span<const double> breaks, const Refinement& refinement) {
    // The widest gap between the rule's nodes is 0.098, and the cubic stretches it by up to 1.5.
    constexpr double gap_in_panel = 0.15;
    std::vector<Panel> panels;
    double error = 0;
    const auto is_better = [](const Panel& a, const Panel& b) {
        return a.moments.error < b.moments.error;
    };
    const auto add = [&](const Panel& panel) {
        panels.push_back(measured(panel, slice_at));
        error += panels.back().moments.error;
        std::push_heap(panels.begin(), panels.end(), is_better);
    };
    for (std::size_t i = 0; i + 1 < breaks.size(); ++i) {
        const double height = breaks[i + 1] - breaks[i];
        const double count = std::ceil(height * gap_in_panel / refinement.widest_gap);
        for (int k = 0; k < count; ++k) add({breaks[i], height, k / count, (k + 1) / count});
    }
    double volume = 0;
    for (const Panel& panel : panels) volume += panel.moments.volume;
    const double noise = slice_rounding * std::sqrt(std::abs(volume));
    while (error > std::max(refinement.tolerance, noise) && !refinement.is_over()) {
        std::pop_heap(panels.begin(), panels.end(), is_better);
        const Panel worst = panels.back();
        panels.pop_back();
        error -= worst.moments.error;
        const double middle = (worst.first_x + worst.last_x) / 2;
        add({worst.low, worst.height, worst.first_x, middle});
        add({worst.low, worst.height, middle, worst.last_x});
    }
    CubeMoments sum;
    for (const Panel& panel : panels) {
        sum = {sum.volume + panel.moments.volume, sum.first + panel.moments.first,
               sum.second + panel.moments.second, sum.error + panel.moments.error};
    }
    return sum;
}

}  // namespace massprop
