#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include "../unit/support.hpp"
#include "massprop/motion/dynamics.hpp"
#include "massprop/motion/ode_body_array.h"

namespace massprop::test {
namespace {

std::array<dReal, 4> for_ode(const Vec3& v) {
    return {v.x, v.y, v.z, 0};
}

std::array<dReal, 4> for_ode(const Mat3& rotation) {
    const Quaternion q = to_quaternion(rotation);
    return {q.w, q.x, q.y, q.z};
}

Vec3 from_ode(const dReal* v) {
    return {v[0], v[1], v[2]};
}

struct World {
    World() {
        dInitODE2(0);
        id = dWorldCreate();
    }
    ~World() {
        dWorldDestroy(id);
        dCloseODE();
    }

    // Boxes that are centred on their origins, as ODE needs.
    void add(Random& random) {
        const MovingBody& body = array.bodies.emplace_back(MovingBody{
            total_of({box(random.sizes(), random.between(1, 5), {{}, random.rotation()})}),
            random.pose(), random.vector(), random.vector()});
        const auto& [own, pose, v, w] = body;
        const Sym3 i = inertia_about_com(own);
        dMass mass;
        dMassSetParameters(&mass, own.mass, 0, 0, 0, i.xx, i.yy, i.zz, i.xy, i.xz, i.yz);
        dBodyID twin = ids.emplace_back(dBodyCreate(id));
        dBodySetMass(twin, &mass);
        dBodySetPosition(twin, pose.position.x, pose.position.y, pose.position.z);
        dBodySetQuaternion(twin, for_ode(pose.rotation).data());
        dBodySetLinearVel(twin, v.x, v.y, v.z);
        dBodySetAngularVel(twin, w.x, w.y, w.z);
    }

    void check(double tolerance) const {
        for (std::size_t i = 0; i < ids.size(); ++i) {
            const MovingBody& body = array.bodies[i];
            const dReal* r = dBodyGetRotation(ids[i]);
            CHECK(relative_error(from_ode(dBodyGetPosition(ids[i])),
                                 to_vector(body.world_from_body.position)) < tolerance);
            CHECK(max_difference(from_rows(from_ode(r), from_ode(r + 4), from_ode(r + 8)),
                                 body.world_from_body.rotation) < tolerance);
            CHECK(relative_error(from_ode(dBodyGetLinearVel(ids[i])), body.velocity) < tolerance);
            CHECK(relative_error(from_ode(dBodyGetAngularVel(ids[i])), body.angular_velocity) <
                  tolerance);
        }
    }

    dWorldID id;
    std::vector<dBodyID> ids;
    BodyArray array;
};

}  // namespace

TEST_CASE("the header does to ODE's bodies what the library does to its own") {
    Random random;
    for (int kind = 0; kind < 3; ++kind) {
        World world;
        for (int i = 0; i < 3; ++i) world.add(random);
        const Vec3 point = random.vector();
        BodyArray& array = world.array;
        array.center =
            std::array<ArrayCenter, 3>{
                MassCenter{}, BodyCenter{2},
                CarriedPoint{inverse(array.bodies[0].world_from_body) * to_point(point)}}
                .at(static_cast<std::size_t>(kind));
        const MasspropArray twin =
            kind == 0   ? massprop_array_about_com(world.ids.data(), 3)
            : kind == 1 ? massprop_array_about_body(world.ids.data(), 3, 2)
                        : massprop_array_about_point(world.ids.data(), 3, for_ode(point).data());
        const auto both = [&](auto ours, auto theirs, const auto& value) {
            ours(array, value);
            theirs(&twin, for_ode(value).data());
            world.check(1e-13);
        };
        both(rotate, massprop_array_rotate, random.rotation());
        both(add_velocity, massprop_array_add_velocity, random.vector());
        both([](BodyArray& own, const Vec3& to) { set_position(own, to_point(to)); },
             massprop_array_set_position, random.vector());
        both(set_angular_velocity, massprop_array_set_angular_velocity, random.vector());
        both(set_rotation, massprop_array_set_rotation, random.rotation());
        both(set_velocity, massprop_array_set_velocity, random.vector());
        both(add_angular_velocity, massprop_array_add_angular_velocity, random.vector());
    }
}

TEST_CASE("a pushed, tumbling body agrees with ODE") {
    Random random;
    World world;
    world.add(random);
    dWorldSetGravity(world.id, 0, 0, -9.81);
    // ODE's integrator is of first order.
    for (int step = 0; step < 200'000; ++step) {
        dBodyAddForceAtRelPos(world.ids[0], 0.3, -0.2, 0.1, 0.2, 0.1, -0.3);
        dWorldStep(world.id, 1e-5);
    }
    const Surroundings around{{{0, {0.2, 0.1, -0.3}, {0.3, -0.2, 0.1}}}, {0, 0, -9.81}};
    advance(world.array.bodies, around, 2, natural_step(world.array.bodies, around));
    world.check(2e-4);
}

}  // namespace massprop::test
