#pragma once

#include "massprop/math/bounds.hpp"

namespace massprop {

/// A linear map, and then a move.
struct Affine {
    Mat3 linear{};
    Vec3 offset{};
};

constexpr Vec3 operator*(const Affine& outer_from_inner, const Vec3& in_inner) {
    return outer_from_inner.linear * in_inner + outer_from_inner.offset;
}

constexpr Affine operator*(const Affine& a_from_b, const Affine& b_from_c) {
    return {a_from_b.linear * b_from_c.linear, a_from_b * b_from_c.offset};
}

inline Affine inverse(const Affine& a_from_b) {
    const Mat3 back = scaling(Vec3{1, 1, 1} / determinant(a_from_b.linear)) *
                      transposed(cofactors(a_from_b.linear));
    return {back, -(back * a_from_b.offset)};
}

/// Good to the last bits, however far both are from the origin.
inline Affine relative(const Pose& model_from_a, const Pose& model_from_b) {
    const Mat3 a_from_model = transposed(model_from_a.rotation);
    return {a_from_model * model_from_b.rotation,
            a_from_model * (model_from_b.position - model_from_a.position)};
}

/// The box round a box that is seen from another frame.
inline Bounds transformed(const Affine& outer_from_inner, const Bounds& in_inner) {
    const Mat3& map = outer_from_inner.linear;
    const Vec3 center = outer_from_inner * center_of(in_inner);
    const Vec3 reach =
        from_rows(absolute(map[0]), absolute(map[1]), absolute(map[2])) * (0.5 * size_of(in_inner));
    return {center - reach, center + reach};
}

}  // namespace massprop
