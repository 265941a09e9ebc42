#include "support.hpp"

namespace massprop::test {

TEST_CASE("principal axes are ascending, right-handed, and rebuild the tensor") {
    Random random;
    for (int i = 0; i < 100; ++i) {
        const Body body =
            body_of({box(random.sizes(), 2, random.pose()), box(random.sizes(), 1, random.pose())});
        const Vec3& moments = body.principal.moments;
        CHECK((moments.x <= moments.y && moments.y <= moments.z));
        const PrincipalFrame nearest = nearest_to_model_axes(body.principal);
        for (const PrincipalFrame& frame : {body.principal, nearest}) {
            CHECK(std::abs(determinant(frame.axes) - 1) < 1e-14);
            CHECK(relative_error(transformed(transposed(frame.axes), symmetric(frame.moments)),
                                 inertia_about_com(body.total)) < 1e-14);
        }
        CHECK(to_axis_angle(nearest.axes).angle <
              1.1);  // No rotation is further than 62.8° from all 24.
    }
}

TEST_CASE("a rotated needle keeps its smallest moment") {
    Random random;
    for (const double radius : {1e-3, 1e-6, 1e-9}) {
        const Body body = body_of({{.content = Solid{Cylinder{radius, 1}},
                                    .mass = 2,
                                    .parent_from_part = random.pose()}});
        CHECK(relative_error(body.principal.moments.x, radius * radius) < 1e-12);
    }
}

TEST_CASE("the axes of equal moments follow the model's") {
    Random random;
    CHECK(body_of({box({1, 1, 1}, 1, random.pose())}).principal.axes == Mat3{});

    // However a disc is spun about its own axis, its nearest frame is just the tilt.
    const Mat3 tilt = to_matrix(AxisAngle{{1, 2, 0}, 0.3});
    for (const double spin : {0.0, 0.7, 2.0}) {
        const Body disc =
            body_of({piece({Cylinder{1, 0.1}}, {{}, tilt * to_matrix(AxisAngle{.angle = spin})})});
        CHECK(max_difference(transposed(nearest_to_model_axes(disc.principal).axes), tilt) < 1e-14);
    }
}

TEST_CASE("a half turn that leaves the body as it was leaves its axes too") {
    const Mat3 turn = Random().rotation();
    const Body body = body_of({box({1, 2, 3}, 1, {{}, turn})});
    CHECK(max_difference(
              body_of({box({1, 2, 3}, 1, {{}, turn * scaling({-1, 1, -1})})}).principal.axes,
              body.principal.axes) < 1e-14);
}

}  // namespace massprop::test
