#include "geometry/solids/curve.hpp"

// Two lines cross at a point that has a closed form. Where a conic is involved, squaring away the
// square roots gives a polynomial whose roots include the crossings, but rounding may lose roots
// that are close together. So only its turning points are used. By Rolle's theorem there is at most
// one crossing between two of them, and that is then found on the curves themselves.

namespace massprop {
namespace {

// A crossing that is off by d misplaces an area of about d², so this is as good as exact.
constexpr double root_resolution = 1e-9;
constexpr int most_root_steps = 60;  // Only a guard; `root_resolution` normally ends it.

// By false position, with the Illinois rule against a stuck end.
template <class Function>
double root_between(const Function& function, double a, double at_a, double b, double at_b) {
    for (int step = 0; step < most_root_steps; ++step) {
        const double x = b - at_b * (b - a) / (at_b - at_a);
        const double value = function(x);
        if (value == 0 || std::abs(b - a) < root_resolution) return x;
        if ((value < 0) == (at_b < 0)) {
            at_a /= 2;
        } else {
            a = b;
            at_a = at_b;
        }
        b = x;
        at_b = value;
    }
    return b;
}

// Replaces the values from `start` on, between each two of which the function has at most one root,
// by those roots.
template <class Function>
void separators_to_roots(const Function& function, double low, double high, std::size_t start,
                         std::vector<double>& values) {
    values.push_back(high);
    std::size_t kept = start;
    double at_low = function(low);
    for (std::size_t i = start; i < values.size(); ++i) {
        const double next = values[i];
        const double at_next = function(next);
        if ((at_low < 0) != (at_next < 0))
            values[kept++] = root_between(function, low, at_low, next, at_next);
        low = next;
        at_low = at_next;
    }
    values.resize(kept);
}

Quadratic shifted(const Quadratic& q, double origin) {
    return {q.at(origin), q.c1 + 2 * origin * q.c2, q.c2};
}

// Squaring twice gives a quartic. The roots of its second derivative separate those of its first,
// which separate the crossings.
void add_conic_crossings(const Curve& a, const Curve& b, double low, double high,
                         std::vector<double>& crossings) {
    const double middle = (low + high) / 2;
    const double reach = (high - low) / 2;
    const Quadratic p = shifted(a.spread, middle);
    const Quadratic q = shifted(b.spread, middle);
    const double l1 = a.slope - b.slope;
    const double l0 = a.offset - b.offset + l1 * middle;
    // With gap l, the quartic is (p - q - l²)² - 4 l² q.
    const Quadratic l{l0 * l0, 2 * l0 * l1, l1 * l1};
    const Quadratic s{p.c0 - q.c0 - l.c0, p.c1 - q.c1 - l.c1, p.c2 - q.c2 - l.c2};
    const double f1 = 2 * s.c0 * s.c1 - 4 * (l.c0 * q.c1 + l.c1 * q.c0);
    const double f2 = 2 * s.c0 * s.c2 + s.c1 * s.c1 - 4 * (l.c0 * q.c2 + l.c1 * q.c1 + l.c2 * q.c0);
    const double f3 = 2 * s.c1 * s.c2 - 4 * (l.c1 * q.c2 + l.c2 * q.c1);
    const double f4 = s.c2 * s.c2 - 4 * l.c2 * q.c2;

    const std::size_t start = crossings.size();
    add_roots({2 * f2, 6 * f3, 12 * f4}, -reach, reach, crossings);
    separators_to_roots([&](double x) { return f1 + x * (2 * f2 + x * (3 * f3 + x * 4 * f4)); },
                        -reach, reach, start, crossings);
    for (std::size_t i = start; i < crossings.size(); ++i) crossings[i] += middle;
    separators_to_roots([&](double v) { return a.at(v) - b.at(v); }, low, high, start, crossings);
}

}  // namespace

void add_roots(const Quadratic& quadratic, double low, double high, std::vector<double>& roots) {
    const auto [c0, c1, c2] = quadratic;
    const double discriminant = c1 * c1 - 4 * c2 * c0;
    if (!(discriminant >= 0)) return;
    const double sum = -(c1 + std::copysign(std::sqrt(discriminant), c1)) / 2;
    const std::size_t start = roots.size();
    if (c2 != 0 && sum / c2 > low && sum / c2 < high) roots.push_back(sum / c2);
    if (sum != 0 && c0 / sum > low && c0 / sum < high) roots.push_back(c0 / sum);
    if (roots.size() == start + 2 && roots[start] > roots.back())
        std::swap(roots[start], roots.back());
}

void add_crossings(const Curve& a, const Curve& b, double low, double high,
                   std::vector<double>& crossings) {
    const double offset = a.offset - b.offset;
    const double slope = a.slope - b.slope;
    if (a.branch == 0 && b.branch == 0) {
        if ((offset + slope * low < 0) != (offset + slope * high < 0))
            crossings.push_back(std::clamp(-offset / slope, low, high));
        return;
    }

    if (a.branch != 0 && b.branch != 0) return add_conic_crossings(a, b, low, high, crossings);

    // Squaring once leaves a quadratic, with one turning point.
    const Quadratic& spread = a.branch != 0 ? a.spread : b.spread;
    const std::size_t start = crossings.size();
    add_roots({spread.c1 - 2 * offset * slope, 2 * (spread.c2 - slope * slope)}, low, high,
              crossings);
    separators_to_roots([&](double v) { return a.at(v) - b.at(v); }, low, high, start, crossings);
}

}  // namespace massprop
