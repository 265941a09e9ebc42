#include "geometry/shapes/fillets.hpp"
#include "geometry/shapes/kinds/rules.hpp"
#include "geometry/shapes/profile.hpp"

namespace massprop {
namespace {

struct ExtrusionRules {
    using Own = Extrusion;
    static constexpr std::string_view name = "extrusion";
    static constexpr std::string_view summary = "A polygon drawn out along z";

    static std::vector<ShapeField> fields() {
        return {
            size_field<&Extrusion::profile>(
                "profile", "The corners [x, y] of a simple polygon, in either winding"),
            size_field<&Extrusion::length>("length", "The full length along z, centred on z = 0")};
    }

    static ShapeFaults faults(const Extrusion& extrusion) {
        return extrusion.is_beam ? ShapeFaults() : profile_faults(extrusion.profile);
    }

    static Distribution filled(const Extrusion& extrusion) {
        const Polygon& profile = extrusion.profile;
        const std::vector<Fillet> fillets =
            has_fillets(extrusion) ? fillets_of(extrusion) : std::vector<Fillet>();
        // `integrand` is at most quadratic, and takes a point as measured from the first corner.
        const auto over_section = [&](const auto& integrand) {
            Vec3 sum = integrate_over(profile, integrand);
            for (const Fillet& fillet : fillets) {
                for (const auto& [point, area] : rule_for(fillet))
                    sum += area * integrand(point - profile[0]);
            }
            return sum;
        };
        double area = signed_area(profile);
        for (const Fillet& fillet : fillets) area += area_added_by(fillet);
        const Vec3 mean = over_section([](const Vec2& p) { return Vec3{p.x, p.y, 0}; }) / area;
        const Vec3 central = over_section([&](const Vec2& p) {
                                 const Vec2 d = p - Vec2{mean.x, mean.y};
                                 return Vec3{d.x * d.x, d.y * d.y, d.x * d.y};
                             }) /
                             area;
        return {std::abs(area) * extrusion.length,
                Point{profile[0].x, profile[0].y, 0} + mean,
                {.xx = central.x,
                 .yy = central.y,
                 .zz = extrusion.length * extrusion.length / 12,
                 .xy = central.z}};
    }

    static std::vector<Triangle> form(const Extrusion& extrusion) {
        return prism(drawn_profile(extrusion), extrusion.length);
    }

    static Bounds bounds(const Extrusion& extrusion) {
        const auto [low, size] = rectangle_around(extrusion.profile);
        return {{low.x, low.y, -extrusion.length / 2},
                {low.x + size.x, low.y + size.y, extrusion.length / 2}};
    }

    static std::optional<Extrusion> mirrored(const Extrusion& extrusion, Axis axis) {
        return axis == Axis::z ? std::optional(extrusion) : std::nullopt;
    }
};

}  // namespace

ShapeKind kind_for(const Extrusion& /*blank*/) {
    return kind_from<ExtrusionRules>();
}

}  // namespace massprop
