#pragma once

#include "massprop/mass/mass_properties.hpp"
#include "massprop/math/sum.hpp"

namespace massprop {

/// Anticlockwise when seen from outside.
struct Triangle {
    Vec3 a;
    Vec3 b;
    Vec3 c;
};

/// Twice the area, along the outward normal.
constexpr Vec3 area_normal(const Triangle& t) {
    return cross(t.b - t.a, t.c - t.a);
}

/// Integrates over triangles exactly, one at a time, at unit density.
///
/// All is measured from `reference`. Accuracy depends on its being near the triangles, and not on
/// where the origin is.
class MomentIntegral {
public:
    explicit MomentIntegral(const Vec3& reference) : reference_(reference) {}

    /// Adds the signed tetrahedron between the triangle and the reference point. Over a closed
    /// surface these sum to the solid within.
    void add_solid(const Triangle& t) {
        const Triangle local = from_reference(t);
        add(dot(local.a, area_normal(t)) / 6, 4, local);
    }

    /// Adds the triangle itself, as a sheet.
    void add_surface(const Triangle& t) { add(norm(area_normal(t)) / 2, 3, from_reference(t)); }

    /// Its mass is the volume or area. All zero if that is.
    [[nodiscard]] MassProperties result() const;

private:
    [[nodiscard]] Triangle from_reference(const Triangle& t) const {
        return {t.a - reference_, t.b - reference_, t.c - reference_};
    }

    // A simplex with n corners v, which sum to s, has ∫x = V s / n and ∫x xᵀ = V (Σ v vᵀ + s sᵀ) /
    // (n (n + 1)).
    void add(double measure, double corners, const Triangle& t) {
        const Vec3 s = t.a + t.b + t.c;
        measure_ += measure;
        first_ += (measure / corners) * s;
        second_ += (measure / (corners * (corners + 1))) *
                   (outer(t.a) + outer(t.b) + outer(t.c) + outer(s));
    }

    Vec3 reference_;
    Sum<double> measure_;
    Sum<Vec3> first_;
    Sum<Sym3> second_;
};

}  // namespace massprop
