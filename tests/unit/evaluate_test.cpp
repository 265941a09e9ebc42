#include "massprop/model/materials.hpp"
#include "support.hpp"

namespace massprop::test {
namespace {

Part unweighed(const Shape& shape, const Pose& pose = {}) {
    return {.content = Solid{shape}, .parent_from_part = pose};
}

std::vector<Diagnostic> complaints_about(std::vector<Part> parts) {
    Diagnostics diagnostics;
    const bool has_body = evaluate({.parts = std::move(parts)}, diagnostics).has_value();
    CHECK(has_body == (diagnostics.errors() == 0));
    return diagnostics.list();
}

}  // namespace

TEST_CASE("groups compose their poses, and hand down density and role") {
    Random random;
    const Pose outer = random.pose();
    const Pose inner = random.pose();
    const Part ghost{.content = group_of(
                         {unweighed(Sphere{5}), {.content = Solid{Sphere{1}}, .role = Role::mass}}),
                     .role = Role::collision};
    const Part group{.content = group_of({unweighed(Cone{1, 0, 2}, inner), ghost}),
                     .density = density_of(" Stainless steel"),
                     .parent_from_part = outer};
    const MassProperties flat =
        total_of({piece({Cone{1, 0, 2}}, outer * inner), piece({Sphere{1}}, outer)});
    CHECK(relative_error(total_of({group}), scaled(flat, 8000)) < 1e-14);
}

TEST_CASE("a model's axes must be of unit length, and at right angles") {
    for (const Vec3& forward : {Vec3{0, 0, 1}, Vec3{}, Vec3{2, 0, 0}}) {
        Model model{.parts = {box({1, 2, 3}, 4)}};
        model.axes.forward = forward;
        Diagnostics diagnostics;
        CHECK(!evaluate(model, diagnostics));
    }
}

TEST_CASE("a weighed group scales its contents") {
    const Pose pose = Random().pose();
    const auto weighed = [](std::vector<Part> parts) {
        return total_of({{.content = group_of(std::move(parts)), .mass = 12}});
    };
    const MassProperties want = total_of({box({1, 1, 2}, 3), box({1, 2, 3}, 9, pose)});
    CHECK(relative_error(weighed({box({1, 1, 2}, 1), box({1, 2, 3}, 3, pose)}), want) < 1e-15);
    CHECK(relative_error(weighed({unweighed(Box{{1, 1, 2}}), unweighed(Box{{1, 2, 3}}, pose)}),
                         want) < 1e-15);

    const Part quarter{.content = Solid{Box{{1, 1, 2}}}, .share = 25};
    const Part rest{.content = group_of({unweighed(Box{{1, 2, 3}}, pose)}), .share = 75};
    CHECK(relative_error(weighed({{.content = group_of({quarter})}, rest}), want) < 1e-15);
}

TEST_CASE("a mirrored twin is the reflected shape") {
    const Polygon right{{1, 1}, {3, 1}, {1, 2}};
    const Polygon left{{1, -1}, {3, -1}, {1, -2}};
    Part twins =
        piece({Extrusion{right, 0.5}}, {{0.3, 0.4, 0.5}, from_roll_pitch_yaw({0.2, 0.3, 0.4})});
    const Part twin =
        piece({Extrusion{left, 0.5}}, {{0.3, -0.4, 0.5}, from_roll_pitch_yaw({-0.2, 0.3, -0.4})});
    const MassProperties want = total_of({twins, twin});
    twins.repeat = mirror(Axis::y);
    CHECK(relative_error(total_of({twins}), want) < 1e-15);
}

TEST_CASE("a subtracted group removes its solids and gives back its own cut-outs") {
    const Part groove = cut_out(
        {.content = group_of({piece({Cylinder{1, 2}}), cut_out(piece({Cylinder{0.5, 2}}))})});
    CHECK(relative_error(total_of({piece({Cylinder{2, 2}}), groove}),
                         total_of({piece({Tube{2, 1, 2}}), piece({Cylinder{0.5, 2}})})) < 1e-15);
}

TEST_CASE("paths name copies, repeated names and slashes") {
    Part wheel = box({1, 1, 1}, 1);
    const Part unnamed = wheel;
    wheel.name = "a/b";
    const Body body = body_of({{.name = "axle",
                                .content = group_of({wheel, unnamed, wheel}),
                                .repeat = mirror(Axis::x)}});
    CHECK(paths_of(body).parts == std::vector<std::string>{"axle[0]/a\\/b", "axle[0]/1",
                                                           "axle[0]/a\\/b#2", "axle[1]/a\\/b",
                                                           "axle[1]/1", "axle[1]/a\\/b#2"});
}

TEST_CASE("a cut-out that sticks out removes only what is there") {
    const Pose pose = Random().pose();
    const Part drill =
        cut_out({.content = Solid{Cylinder{.radius = 0.2, .length = 9}}, .parent_from_part = pose});
    Diagnostics diagnostics;
    const auto plate = evaluate({.parts = {piece({Box{{1, 2, 3}}}, pose), drill}}, diagnostics);
    REQUIRE(plate.has_value());
    CHECK(relative_error(plate.value().total,
                         total_of({piece({Box{{1, 2, 3}}}, pose),
                                   cut_out(piece({Cylinder{.radius = 0.2, .length = 3}}, pose))})) <
          1e-6);
    CHECK(diagnostics.list().empty());
}

TEST_CASE("a watch part and a ship pass and fail the same checks") {
    for (const double k : {1e-12, 1.0, 1e12}) {
        const auto stated = [k](double zz) {
            return Part{.content = Solid{StatedInertia{{0.1 * k, 0.2 * k, zz * k}}}, .mass = k};
        };
        CHECK(complaints_about({stated(0.3)}).empty());
        CHECK(complaints_about({stated(0.300001)}).at(0).severity == Severity::warning);
        CHECK(complaints_about({stated(0.30001)}).at(0).severity == Severity::error);
        CHECK(complaints_about(
                  {piece({Box{{k, k, k}}}), cut_out(piece({Sphere{k / 4}}, {{3 * k, 0, 0}}))})
                  .at(0)
                  .code == Code::cutter_idle);
        CHECK(complaints_about({piece({Hull{{{0, 0, 0}, {k, 0, 0}, {0, k, 0}, {0, 0, k}}}})})
                  .empty());
        CHECK(complaints_about({piece({Hull{{{k, k, -k}, {k, 0, 0}, {0, k, 0}, {0, 0, k}}}})})
                  .at(0)
                  .code == Code::shape_invalid);
    }
}

TEST_CASE("a model built in C++ is checked as a file is") {
    const std::vector<Diagnostic> found =
        complaints_about({box({1, -1, 1}, 1), box({1, 1, 1}, std::nan("")),
                          box({1, 1, 1}, 1, {{}, scaling({1, 2, 1})}),
                          piece({.shape = Cone{1, 0, 1}, .wall = 0.1})});
    REQUIRE(found.size() == 4);
    CHECK(found[0].code == Code::shape_invalid);
    CHECK(found[1].code == Code::mass_invalid);
    CHECK(found[2].code == Code::rotation_invalid);
    CHECK(found[3].path == "3");
}

}  // namespace massprop::test
