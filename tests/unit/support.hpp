#pragma once

#include <random>
#include <string>

#include <doctest/doctest.h>

#include "massprop/model/evaluate.hpp"

namespace massprop::test {

/// Seeded, and the same with every standard library.
class Random {
public:
    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_() >> 11U) * 0x1p-53;
    }
    Vec3 vector(double reach = 2) {
        return {between(-reach, reach), between(-reach, reach), between(-reach, reach)};
    }
    Vec3 sizes() { return {between(0.1, 1), between(0.1, 1), between(0.1, 1)}; }
    Mat3 rotation() { return from_roll_pitch_yaw(vector(3)); }
    Pose pose() { return {to_point(vector()), rotation()}; }

private:
    std::mt19937_64 engine_{2026};
};

inline double relative_error(double got, double want) {
    return std::abs(got - want) / std::abs(want);
}
inline double relative_error(const Vec3& got, const Vec3& want) {
    return max_abs(got - want) / max_abs(want);
}
inline double relative_error(const Sym3& got, const Sym3& want) {
    return max_abs(got - want) / max_abs(want);
}

/// The worst of the mass, the centre against the body's size, and the tensor.
inline double relative_error(const MassProperties& got, const MassProperties& want) {
    const double size = std::sqrt(trace(want.second_moment) / want.mass);
    const Vec3 errors{relative_error(got.mass, want.mass),
                      max_abs(got.center_of_mass - want.center_of_mass) / size,
                      relative_error(inertia_about_com(got), inertia_about_com(want))};
    return is_finite(errors) ? max_abs(errors) : 1;
}

/// The plain sum, which the tests of merging are held against.
inline Body body_of(std::vector<Part> parts) {
    Diagnostics diagnostics;
    std::optional<Body> body =
        evaluate({.parts = std::move(parts), .overlap = Overlap::add}, diagnostics);
    REQUIRE_MESSAGE(body.has_value(), diagnostics.list().front().message);
    return std::move(*body);
}

inline MassProperties total_of(std::vector<Part> parts) {
    return body_of(std::move(parts)).total;
}

inline Part box(const Vec3& size, double mass, const Pose& pose = {}) {
    return {.content = Solid{Box{size}}, .mass = mass, .parent_from_part = pose};
}

/// At unit density.
inline Part piece(const Solid& solid, const Pose& pose = {}) {
    return {.content = solid, .density = 1, .parent_from_part = pose};
}

inline Part cut_out(Part part) {
    part.subtract = true;
    return part;
}

}  // namespace massprop::test
