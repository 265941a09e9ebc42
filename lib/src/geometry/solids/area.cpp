#include "geometry/solids/area.hpp"

#include <numbers>

#include "core/math/gauss.hpp"
#include "massprop/math/polygon.hpp"

// A strip is the trapezium between its two curves' chords, plus or minus the bulge of each curve
// from its chord. Gauss-Legendre rules integrate both: the trapezium exactly, and the bulge to
// rounding, after a change of variable that makes it smooth.

namespace massprop {
namespace {

constexpr double window_center = 0.5;

// Its integrands are cubic in v, so two nodes suffice.
void add_trapezium(const Strip& strip, AreaMoments& sum) {
    const Vec2 near{strip.near->at(strip.first) - window_center,
                    strip.near->at(strip.last) - window_center};
    const Vec2 far{strip.far->at(strip.first) - window_center,
                   strip.far->at(strip.last) - window_center};
    const double width = strip.last - strip.first;
    for (const double side : {-0.5, 0.5}) {
        const double share = 0.5 + side * std::numbers::inv_sqrt3;
        const double from = dot(near, {1 - share, share});
        const double to = dot(far, {1 - share, share});
        const double v = strip.first + share * width - window_center;
        const double area = (to - from) * width / 2;
        const double t = (from + to) / 2;
        sum.area += area;
        sum.t += area * t;
        sum.v += area * v;
        sum.tt += area * (from * from + from * to + to * to) / 3;
        sum.tv += area * t * v;
        sum.vv += area * v * v;
    }
}

// The integrals of 1, y, y² and x² over x² < (1 - y)(1 + bend·y), for y from 0 to 1. That is half a
// disc for a bend of 1, a parabola for 0, and a triangle for -1.
struct UnitBulge {
    double area = 0;
    double y = 0;
    double yy = 0;
    double xx = 0;
};

constexpr std::size_t bulge_nodes = 16;  // Half are used, since the integrands are even.

// With y = 1 - s², the integrands are smooth and even in s.
UnitBulge unit_bulge(double bend) {
    static const std::vector<GaussNode> rule = gauss_rule(bulge_nodes);
    UnitBulge bulge;
    for (const auto& [s, weight] : std::span(rule).first(rule.size() / 2)) {
        const double y = 1 - s * s;
        const double x = s * std::sqrt(1 + bend * y);
        const double area = 4 * x * s * weight;
        bulge = {bulge.area + area, bulge.y + area * y, bulge.yy + area * y * y,
                 bulge.xx + area * x * x / 3};
    }
    return bulge;
}

constexpr double negligible_bulge = 1e-17;  // Below the rounding of the window's unit area.
// Towards a bend of -1 the integrands stop being smooth, so the rule would lose accuracy.
constexpr double sharpest_bend = -0.5;

// Every arc of a conic is an affine image of a unit bulge, with x along its chord and y along the
// conjugate diameter. Found so, nothing cancels as an ellipse passes into a hyperbola or two lines.
void add_bulge(const Curve& curve, double first, double last, int sign, AreaMoments& sum) {
    if (curve.branch == 0 || last <= first) return;
    // In (v, half width).
    const Vec2 start{first, curve.half_width(first)};
    const Vec2 chord = 0.5 * (Vec2{last, curve.half_width(last)} - start);
    const Vec2 base = start + chord;
    const double curvature = curve.spread.c2;
    const double m = base.y / chord.x;
    const double inverse_height = m + std::sqrt(std::max(m * m - curvature, 0.0));
    if (inverse_height == 0) return;
    const Vec2 rise = -1 / inverse_height * Vec2{chord.y, curvature * chord.x};
    const double scale = sign * curve.branch * cross(chord, rise);
    if (std::abs(scale) < negligible_bulge) return;

    const auto in_slice = [&](const Vec2& d) {
        return Vec2{curve.slope * d.x + curve.branch * d.y, d.x};
    };
    const Vec2 o = in_slice(base) + Vec2{curve.offset - window_center, -window_center};
    const Vec2 x = in_slice(chord);
    const Vec2 y = in_slice(rise);
    const double bend = -curvature / (inverse_height * inverse_height);
    // A sharp hyperbola is a triangle and two blunter ones.
    const bool is_sharp = bend < sharpest_bend;
    const UnitBulge unit = is_sharp ? UnitBulge{1, 1.0 / 3, 1.0 / 6, 1.0 / 6} : unit_bulge(bend);
    const auto product = [&](double Vec2::*a, double Vec2::*b) {
        return scale * (unit.area * o.*a * o.*b + unit.y * (o.*a * y.*b + y.*a * o.*b) +
                        unit.yy * y.*a * y.*b + unit.xx * x.*a * x.*b);
    };
    sum.area += scale * unit.area;
    sum.t += scale * (unit.area * o.x + unit.y * y.x);
    sum.v += scale * (unit.area * o.y + unit.y * y.y);
    sum.tt += product(&Vec2::x, &Vec2::x);
    sum.tv += product(&Vec2::x, &Vec2::y);
    sum.vv += product(&Vec2::y, &Vec2::y);
    const double apex = base.x + rise.x;
    if (!is_sharp || apex <= first || apex >= last) return;
    add_bulge(curve, first, apex, sign, sum);
    add_bulge(curve, apex, last, sign, sum);
}

}  // namespace

AreaMoments moments_of(std::span<const Strip> strips) {
    AreaMoments sum;
    for (const Strip& strip : strips) {
        add_trapezium(strip, sum);
        add_bulge(*strip.far, strip.first, strip.last, 1, sum);
        add_bulge(*strip.near, strip.first, strip.last, -1, sum);
    }
    return sum;
}

}  // namespace massprop
