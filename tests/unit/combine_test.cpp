#include "support.hpp"

namespace massprop::test {

TEST_CASE("the order of the parts doesn't matter, even where the running mass is zero") {
    const Part solid = piece({Box{{2, 3, 4}}}, {{3, 1, -2}});
    const Part hole = cut_out(piece({Box{{1, 1, 1}}}, {{3.2, 1.5, -1}}));
    const Part cube = piece({Box{{1, 1, 1}}});
    CHECK(relative_error(total_of({cube, hole, solid}), total_of({solid, hole, cube})) < 1e-15);
}

TEST_CASE("a body 1e8 m from the origin keeps its digits") {
    Random random;
    std::vector<Part> parts{piece({Cone{0.3, 0.1, 0.9}}, random.pose()),
                            piece({Hemisphere{0.4}}, random.pose()),
                            box(random.sizes(), 2, random.pose())};
    const MassProperties near = total_of(parts);
    const Pose far{{1e8, -1.3e8, 0.7e8}, random.rotation()};
    CHECK(relative_error(total_of({{.content = group_of(parts), .parent_from_part = far}}),
                         far * near) < 1e-14);

    // Far within a group that is then turned.
    const Part inner{.content = group_of(parts), .parent_from_part = far};
    const Pose turn = random.pose();
    CHECK(relative_error(total_of({{.content = group_of({inner}), .parent_from_part = turn}}),
                         turn * (far * near)) < 1e-14);
}

TEST_CASE("a million parts sum to the block that they fill") {
    const Vec3 cell{0.013, 0.007, 0.021};
    Part part = piece({Box{cell}}, {to_point(-49.5 * cell)});
    for (std::size_t axis = 0; axis < 3; ++axis) {
        part.repeat = Repeat{cell[axis] * unit_vector(axis), 100};
        part = {.content = group_of({part})};
    }
    part.parent_from_part = {{1e8, 2, -3}, Random().rotation()};
    CHECK(relative_error(total_of({part}),
                         total_of({piece({Box{100 * cell}}, part.parent_from_part)})) < 1e-14);
}

TEST_CASE("the moment about an axis is that of the tensor about a point on it") {
    Random random;
    const Body body =
        body_of({box(random.sizes(), 2, random.pose()), box(random.sizes(), 5, random.pose())});
    const Point point = to_point(random.vector());
    const Vec3 n = normalized(random.vector());
    CHECK(relative_error(moment_about_axis(body.masses, point + 3 * n, 7 * n),
                         dot(n, to_matrix(inertia_about(body.total, point)) * n)) < 1e-14);
}

TEST_CASE("the parts' contributions add up to the tensor") {
    Random random;
    const Body body =
        body_of({box(random.sizes(), 2, random.pose()), piece({Cone{1, 0, 2}}, random.pose())});
    CHECK(relative_error(contribution_of(body, 0) + contribution_of(body, 1),
                         inertia_about_com(body.total)) < 1e-15);
}

}  // namespace massprop::test
