#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

// A slice has the coordinates (t, v), and rays run through it along t.
namespace massprop {

struct Quadratic {
    double c0 = 0;
    double c1 = 0;
    double c2 = 0;

    [[nodiscard]] double at(double x) const { return c0 + x * (c1 + x * c2); }
};

/// Adds the roots that lie strictly between `low` and `high`.
void add_roots(const Quadratic& quadratic, double low, double high, std::vector<double>& roots);

/// Where rays meet a surface: t = offset + slope·v + branch·√spread(v), for v from `first` to
/// `last`.
struct Curve {
    double first = 0;
    double last = 0;
    double offset = 0;
    double slope = 0;
    int step = 0;    ///< 1 where a ray goes in, and -1 where it comes out.
    int branch = 0;  ///< 1 or -1 for the two halves of a conic, and 0 for a line.
    Quadratic spread{};

    [[nodiscard]] double half_width(double v) const {
        return std::sqrt(std::max(spread.at(v), 0.0));
    }
    [[nodiscard]] double at(double v) const {
        return offset + slope * v + (branch == 0 ? 0 : branch * half_width(v));
    }
};

/// A point within a stretch of v, at which to see what holds for all of it. It is off the middle,
/// where symmetry would put a point of tangency.
inline double probe_between(double first, double last) {
    constexpr double off_middle = 0.4384;
    return first + off_middle * (last - first);
}

/// Where a curve may be over a stretch of v. It bends one way, so it strays from its chord by at
/// most twice as much as its middle does.
struct Corridor {
    double first;
    double last;
    double bow;
};

inline Corridor corridor_of(const Curve& curve, double low, double high) {
    const double first = curve.at(low);
    const double last = curve.at(high);
    return {first, last, curve.branch == 0 ? 0 : 2 * curve.at((low + high) / 2) - first - last};
}

inline bool stays_before(const Corridor& a, const Corridor& b) {
    return std::min(b.first - a.first, b.last - a.last) >
           std::max(a.bow, 0.0) - std::min(b.bow, 0.0);
}

/// Adds each v between `low` and `high` at which one curve passes the other, and maybe a few more.
void add_crossings(const Curve& a, const Curve& b, double low, double high,
                   std::vector<double>& crossings);

}  // namespace massprop
