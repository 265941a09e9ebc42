#include "geometry/mesh/cut_surface.hpp"

#include <algorithm>

#include "geometry/mesh/integrals.hpp"
#include "geometry/mesh/winding_field.hpp"
#include "massprop/math/bounds.hpp"

// Each surface is split by the planes of the other's nearby triangles, until no triangle passes
// through any piece. A piece is then wholly inside the other solid or wholly outside, so the
// winding number beside its middle decides whether it is kept. The pieces of the tool that lie
// within the solid become the walls of the cut. Testing just off a piece, and not on it, settles
// faces that coincide.

namespace massprop {
namespace {

using Facet = std::vector<Vec3>;  // Flat and convex.

// Cuts `facet` down to what is behind the blade's plane, and returns the rest.
Facet split_off(Facet& facet, const Triangle& blade, double hairline) {
    const Vec3 normal = normalized(area_normal(blade));
    std::vector<double> heights;
    for (const Vec3& corner : facet) {
        const double height = dot(corner - blade.a, normal);
        heights.push_back(std::abs(height) < hairline ? 0 : height);
    }
    const auto [low, high] = std::minmax_element(heights.begin(), heights.end());
    if (!(*low < 0 && *high > 0)) return {};
    Facet behind;
    Facet ahead;
    for (std::size_t i = 0; i < facet.size(); ++i) {
        const std::size_t next = (i + 1) % facet.size();
        if (heights[i] <= 0) behind.push_back(facet[i]);
        if (heights[i] >= 0) ahead.push_back(facet[i]);
        if (heights[i] * heights[next] >= 0) continue;
        behind.push_back(facet[i] +
                         heights[i] / (heights[i] - heights[next]) * (facet[next] - facet[i]));
        ahead.push_back(behind.back());
    }
    facet = std::move(behind);
    return ahead;
}

// Pieces that no blade passes through.
std::vector<Facet> facets_of(const Triangle& whole, std::span<const Triangle> blades,
                             double hairline) {
    std::vector<Facet> facets{{whole.a, whole.b, whole.c}};
    for (const Triangle& blade : blades) {
        const Bounds reach = widened(bounds_of(blade), hairline);
        if (!overlap(reach, bounds_of(whole))) continue;
        for (std::size_t i = 0, count = facets.size(); i < count; ++i) {
            if (!overlap(reach, bounds_of(facets[i]))) continue;
            if (Facet ahead = split_off(facets[i], blade, hairline); !ahead.empty())
                facets.push_back(std::move(ahead));
        }
    }
    return facets;
}

std::vector<Triangle> triangles_near(std::span<const Triangle> triangles, const Bounds& bounds) {
    std::vector<Triangle> near;
    std::copy_if(triangles.begin(), triangles.end(), std::back_inserter(near),
                 [&](const Triangle& t) {
                     return overlap(bounds_of(t), bounds) && area_normal(t) != Vec3{};
                 });
    return near;
}

constexpr double probe_in_hairlines = 100;  // Well clear of what counts as on a plane.

// `is_kept` takes a point just behind a piece, and one just ahead of it.
template <class Test>
void add_kept_pieces(std::span<const Triangle> triangles, std::span<const Triangle> blades,
                     double hairline, const Test& is_kept, std::vector<Triangle>& kept) {
    for (const Triangle& whole : triangles) {
        const Vec3 step = probe_in_hairlines * hairline * normalized(area_normal(whole));
        for (const Facet& facet : facets_of(whole, blades, hairline)) {
            Vec3 middle;
            for (const Vec3& corner : facet) middle += corner / static_cast<double>(facet.size());
            if (!is_kept(middle - step, middle + step)) continue;
            for (std::size_t i = 2; i < facet.size(); ++i)
                kept.push_back({facet[0], facet[i - 1], facet[i]});
        }
    }
}

}  // namespace

constexpr double on_plane_share = 1e-9;  // Of the solid's diagonal.

std::vector<Triangle> cut_surface(std::span<const Triangle> solid, std::span<const Triangle> tool,
                                  bool keeps_inside) {
    const Bounds solid_bounds = bounds_of(solid);
    const double hairline = on_plane_share * norm(size_of(solid_bounds));
    const Bounds reach = widened(bounds_of(tool), hairline);
    const std::vector<Triangle> touched = triangles_near(solid, reach);
    const std::vector<Triangle> touching = triangles_near(tool, widened(solid_bounds, hairline));

    std::vector<Triangle> kept;
    const WindingField in_solid({solid.begin(), solid.end()});
    add_kept_pieces(
        touching, touched, hairline,
        [&](const Vec3& behind, const Vec3& ahead) {
            return in_solid.at(behind) > 0.5 && in_solid.at(ahead) > 0.5;
        },
        kept);
    if (!keeps_inside) {
        for (Triangle& wall : kept) wall = reversed(wall);
        std::copy_if(solid.begin(), solid.end(), std::back_inserter(kept),
                     [&](const Triangle& t) { return !overlap(bounds_of(t), reach); });
    }
    const WindingField in_tool({tool.begin(), tool.end()});
    add_kept_pieces(
        touched, touching, hairline,
        [&](const Vec3& behind, const Vec3&) { return (in_tool.at(behind) > 0.5) == keeps_inside; },
        kept);
    return kept;
}

}  // namespace massprop
