#include "geometry/shapes/fillets.hpp"

#include <algorithm>
#include <numbers>

#include "core/math/scalar.hpp"

namespace massprop {

using std::numbers::pi;

std::vector<Fillet> fillets_of(const Extrusion& extrusion) {
    const Polygon& profile = extrusion.profile;
    std::vector<Fillet> fillets;
    for (std::size_t i = 0; i < profile.size(); ++i) {
        const Vec2& corner = profile[i];
        const auto toward = [&](std::size_t steps) {
            const Vec2 edge = profile[(i + steps) % profile.size()] - corner;
            return 1 / std::hypot(edge.x, edge.y) * edge;
        };
        const Vec2 back = toward(profile.size() - 1);
        const Vec2 on = toward(1);
        const double r = extrusion.corner_radii.at(i);
        fillets.push_back({corner + r * back, corner + r * on, corner + r * (back + on), r,
                           -1 * (back + on), cross(on, back) > 0});
    }
    return fillets;
}

double area_added_by(const Fillet& fillet) {
    return (fillet.is_convex ? -1 : 1) * (1 - pi / 4) * square(fillet.radius);
}

// The area is the unit square less a quarter disc at its origin, scaled by the radius. Over it,
// ∫1 = 1 - π/4, ∫x = 1/2 - 1/3, ∫x² = 1/3 - π/16 and ∫xy = 1/4 - 1/8. Two points on each diagonal
// have that mean and that covariance.
std::array<AreaPoint, 4> rule_for(const Fillet& fillet) {
    constexpr double area = 1 - pi / 4;
    constexpr double mean = 1.0 / 6 / area;
    constexpr double variance = (1.0 / 3 - pi / 16) / area - mean * mean;
    constexpr double covariance = 1.0 / 8 / area - mean * mean;
    const double along = std::sqrt(variance + covariance);
    const double across = std::sqrt(variance - covariance);
    const auto at = [&](double x, double y) {
        const Vec2 offset{fillet.quadrant.x * (mean + x), fillet.quadrant.y * (mean + y)};
        return AreaPoint{fillet.center + fillet.radius * offset, area_added_by(fillet) / 4};
    };
    return {at(along, along), at(-along, -along), at(across, -across), at(-across, across)};
}

Polygon drawn_profile(const Extrusion& extrusion) {
    if (!has_fillets(extrusion)) return extrusion.profile;
    constexpr int chords = 24;
    Polygon outline;
    for (const Fillet& fillet : fillets_of(extrusion)) {
        outline.push_back(fillet.start);
        for (int i = 1; i < chords && fillet.radius > 0; ++i) {
            const double angle = pi / 2 * i / chords;
            outline.push_back(fillet.center + std::cos(angle) * (fillet.start - fillet.center) +
                              std::sin(angle) * (fillet.end - fillet.center));
        }
        outline.push_back(fillet.end);
    }
    outline.erase(std::unique(outline.begin(), outline.end()), outline.end());
    if (outline.front() == outline.back()) outline.pop_back();
    return outline;
}

}  // namespace massprop
