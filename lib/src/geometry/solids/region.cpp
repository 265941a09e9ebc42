#include "geometry/solids/region.hpp"

#include <numbers>

#include "core/math/scalar.hpp"
#include "geometry/mesh/integrals.hpp"
#include "geometry/shapes/catalog.hpp"
#include "geometry/shapes/fillets.hpp"
#include "massprop/math/rotation.hpp"

// Every solid is reduced to two kinds of surface, triangles and bands, because a plane cuts both in
// lines or conics, which can be integrated exactly. The surfaces are oriented and needn't be
// joined: a cavity is a surface that faces inward, and the solid is wherever the winding number is
// positive. Only a torus has to be approximated, by a stack of cones.

namespace massprop {
namespace {

bool sweeps_torus(const ProfileArc& arc) {
    return arc.radius > 0 && arc.center.x != 0;
}

void add_band(const Band& band, std::vector<Band>& bands) {
    const bool is_on_axis = band.from.x == 0 && band.to.x == 0 && band.ball_radius == 0;
    if (band.from != band.to && !is_on_axis) bands.push_back(band);
}

Polygon equal_area_corners(const ProfileArc& arc, int facets) {
    const double angle = 2 * std::numbers::pi / facets;
    const double swell = std::sqrt(angle / std::sin(angle));
    return corners_of({arc.center, swell * arc.radius, arc.first, arc.last}, facets);
}

std::vector<Band> swept_by(const std::vector<ProfileArc>& profile, int facets) {
    std::vector<Band> bands;
    std::optional<Vec2> first;
    Vec2 last;
    for (const ProfileArc& arc : profile) {
        const Polygon corners =
            sweeps_torus(arc) ? equal_area_corners(arc, facets) : corners_of(arc, 4);
        if (first) add_band({last, corners.front()}, bands);
        if (sweeps_torus(arc)) {
            for (std::size_t i = 1; i < corners.size(); ++i)
                add_band({corners[i - 1], corners[i]}, bands);
        } else {
            add_band({corners.front(), corners.back(), arc.radius, arc.center.y}, bands);
        }
        first = first.value_or(corners.front());
        last = corners.back();
    }
    if (first) add_band({last, *first}, bands);
    return bands;
}

void add_cavity(const Shape& cavity, Region& region) {
    const ShapeKind& kind = kind_of(cavity);
    const Vec3 size = size_of(kind.bounds(cavity));
    if (std::min({size.x, size.y, size.z}) <= 0) return;
    std::visit(Overloaded{[&](const Turned& form) { region.cavity = form.profile; },
                          [&](const std::vector<Triangle>& triangles) {
                              for (const Triangle& t : triangles)
                                  region.triangles.push_back(reversed(t));
                          }},
               kind.form(cavity));
}

// Each fillet is a quarter of a cylinder, added to or taken from a prism whose outline detours
// through the fillet's centre. The flat sides that the two have in common are left out.
void add_rounded_prism(const Extrusion& extrusion, Region& region) {
    const double half = extrusion.length / 2;
    const auto at = [](const Vec2& p, double z) { return Vec3{p.x, p.y, z}; };
    const auto add_ends = [&](const Vec2& from, const Vec2& to) {
        if (cross(from, to) == 0) return;
        region.triangles.push_back({at({}, half), at(from, half), at(to, half)});
        region.triangles.push_back({at({}, -half), at(to, -half), at(from, -half)});
    };
    const std::vector<Fillet> corners = fillets_of(extrusion);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Fillet& corner = corners[i];
        const Vec2 next = corners[(i + 1) % corners.size()].start;
        add_ends(corner.start, corner.center);
        add_ends(corner.center, corner.end);
        add_ends(corner.end, next);
        if (corner.end != next) {
            region.triangles.push_back({at(corner.end, -half), at(next, -half), at(next, half)});
            region.triangles.push_back(
                {at(corner.end, -half), at(next, half), at(corner.end, half)});
        }
        if (corner.radius == 0) continue;
        const std::array<Vec2, 4> outline{
            {{0, -half}, {corner.radius, -half}, {corner.radius, half}, {0, half}}};
        for (std::size_t k = 0; k + 1 < outline.size(); ++k) {
            Band band{outline.at(k), outline.at(k + 1), 0, 0, corner.center, corner.quadrant};
            if (!corner.is_convex) std::swap(band.from, band.to);
            region.fillets.push_back(band);
        }
    }
}

double torus_volume_in(const Region& region) {
    using std::numbers::pi;
    double volume = 0;
    for (const ProfileArc& arc : region.profile)
        volume += sweeps_torus(arc) ? 2 * pi * pi * arc.center.x * square(arc.radius) : 0;
    return volume;
}

// This tolerance gives a torus 64 facets, which stray from it by under a thousandth of its radius.
constexpr double rough_torus_share = 1e-5;
constexpr double rough_torus_depth = 1e-3;

double thickness_of(const Solid& solid, const Bounds& bounds) {
    if (const auto* torus = std::get_if<Torus>(&solid.shape))
        return rough_torus_depth * torus->minor_radius;
    const auto* mesh = std::get_if<Mesh>(&solid.shape);
    if (mesh == nullptr) return touching_share * max_abs(size_of(bounds));
    return max_abs(mesh->scale) * (mesh->data->facet_depth + rounding_within(mesh->data->bounds));
}

}  // namespace

bool has_surface(const Solid& solid) {
    const auto* mesh = std::get_if<Mesh>(&solid.shape);
    return mesh == nullptr || (!mesh->data->triangles.empty() && !mesh->data->is_loose);
}

Region region_of(const Solid& solid) {
    const ShapeKind& kind = kind_of(solid.shape);
    Region region{bounds_of(solid), z_to(solid.axis)};
    region.thickness = thickness_of(solid, region.bounds);
    if (const auto* beam = std::get_if<Extrusion>(&solid.shape);
        beam != nullptr && has_fillets(*beam)) {
        add_rounded_prism(*beam, region);
        return region;
    }
    Form form = kind.form(solid.shape);
    if (auto* turned = std::get_if<Turned>(&form)) {
        region.part_from_form = region.part_from_form * scaling(turned->stretch);
        region.profile = std::move(turned->profile);
    } else {
        region.triangles = std::get<std::vector<Triangle>>(std::move(form));
    }
    if (solid.wall) add_cavity(kind.cavity(solid.shape, *solid.wall), region);
    const auto* mesh = std::get_if<Mesh>(&solid.shape);
    region.is_tangled = mesh != nullptr && mesh->data->overlaps_itself;
    return region;
}

void add_index(Region& region) {
    if (!region.triangles.empty()) region.tree = tree_of(region.triangles);
}

double reach_along(const Region& region, const Vec3& direction) {
    const double of_box = dot(center_of(region.bounds), direction) +
                          dot(0.5 * size_of(region.bounds), absolute(direction));
    if (region.profile.empty()) return of_box;
    const Vec3 way = transposed(region.part_from_form) * direction;
    const Vec2 in_profile{std::sqrt(square(way.x) + square(way.y)), way.z};
    double reach = -infinity;
    for (const ProfileArc& arc : region.profile)
        reach = std::max(
            reach, dot(arc.center, in_profile) + (arc.radius > 0 ? arc.radius * norm(way) : 0));
    return std::min(reach, of_box);
}

double rough_torus_tolerance(const Region& region) {
    return rough_torus_share * torus_volume_in(region);
}

bool has_torus(const Region& region) {
    return std::any_of(region.profile.begin(), region.profile.end(), sweeps_torus);
}

constexpr double fewest_quarter_facets = 4.0;  // In each quarter turn of a torus's section.
constexpr double most_quarter_facets = 4096.0;

Bands bands_of(const Region& region, double tolerance) {
    using std::numbers::pi;
    const double torus_volume = torus_volume_in(region);

    // What a facet gains at its ends it loses in its middle. Only one that is cut is left
    // unbalanced, by a volume that goes with the cube of its angle.
    constexpr double unbalanced = 0.01;
    const double fine_enough = std::cbrt(tolerance / (unbalanced * torus_volume));
    const int facets =
        torus_volume > 0
            ? 4 * static_cast<int>(std::clamp(pi / 2 / fine_enough + 1, fewest_quarter_facets,
                                              most_quarter_facets))
            : 4;
    Bands result{swept_by(region.profile, facets),
                 unbalanced * torus_volume * std::pow(2 * pi / facets, 3)};
    for (const Band& band : swept_by(region.cavity, facets))
        result.bands.push_back({band.to, band.from, band.ball_radius, band.ball_z});
    result.bands.insert(result.bands.end(), region.fillets.begin(), region.fillets.end());
    return result;
}

}  // namespace massprop
