#include <numbers>

#include "support.hpp"

namespace massprop::test {

using std::numbers::pi;

TEST_CASE("quarter turns are exact and right-handed") {
    CHECK(to_matrix(AxisAngle{{0, 0, 2}, pi / 2}) * Vec3{1, 2, 3} == Vec3{-2, 1, 3});
    CHECK(to_matrix(AxisAngle{{1, 0, 0}, 270 * pi / 180}) * Vec3{1, 2, 3} == Vec3{1, 3, -2});
    CHECK(to_matrix(AxisAngle{{0, 0, 1}, 1e-20})[1].x == 1e-20);
}

TEST_CASE("roll comes first and yaw last") {
    const Mat3 composed = to_matrix(AxisAngle{{0, 0, 1}, 1.2}) *
                          to_matrix(AxisAngle{{0, 1, 0}, -0.6}) *
                          to_matrix(AxisAngle{{1, 0, 0}, 0.3});
    CHECK(max_difference(from_roll_pitch_yaw({0.3, -0.6, 1.2}), composed) < 1e-15);
}

TEST_CASE("every form of a rotation converts back to it") {
    Random random;
    for (int i = 0; i < 200; ++i) {
        const Mat3 r = i % 4 == 0 ? to_matrix(AxisAngle{random.vector(), pi}) : random.rotation();
        CHECK(to_quaternion(r).w >= 0);
        CHECK(max_difference(to_matrix(to_quaternion(r)), r) < 2e-15);
        CHECK(max_difference(to_matrix(to_axis_angle(r)), r) < 3e-15);
    }
}

TEST_CASE("rotation_between reaches its target, also when that is nearly or exactly opposite") {
    Random random;
    for (const Vec3& to : {normalized(random.vector()), Vec3{0, 0, 1}, Vec3{0, 0, -1},
                           normalized({1e-9, 2e-9, -1})}) {
        const Mat3 r = rotation_between({0, 0, 1}, to);
        CHECK(max_abs(r * Vec3{0, 0, 1} - to) < 1e-15);
        CHECK(std::abs(determinant(r) - 1) < 2e-15);
    }
}

TEST_CASE("nearest_rotation undoes a symmetric stretch") {
    const Mat3 r = Random().rotation();
    CHECK(max_difference(
              nearest_rotation(r * to_matrix(Sym3{1.01, 0.98, 1.03, 0.02, -0.01, 0.015})), r) <
          1e-15);
}

}  // namespace massprop::test
