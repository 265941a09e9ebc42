#include <array>

#include <body.h>

#include "probe.hpp"

namespace {

void print_pose(const char* label, int index, const dVector3 position,
                const dQuaternion quaternion) {
    dMatrix3 r;
    dQtoR(quaternion, r);
    probe::print(label, index,
                 {position[0], position[1], position[2], r[0], r[4], r[8], r[1], r[5], r[9], r[2],
                  r[6], r[10]});
}

void inspect(dWorldID world) {
    std::array<dGeomID, probe_num_parts> geoms{};
    dBodyID body = probe_create_with_geoms(world, nullptr, geoms.data());
    probe::print_vector("created_com", 0, dBodyGetPosition(body));
    probe_set_model_pose(body, probe::position.data(), probe::quaternion.data());

    dMass mass;
    dBodyGetMass(body, &mass);
    probe::print("mass", 0, {mass.mass});
    probe::print_vector("com", 0, dBodyGetPosition(body));
    dVector3 position;
    dQuaternion quaternion;
    probe_get_model_pose(body, position, quaternion);
    print_pose("model", 0, position, quaternion);
    for (int point = 0; point < probe_num_points; ++point) {
        probe_get_point(body, point, position);
        probe::print_vector("point", point, position);
    }
    int part = 0;
    for (dGeomID geom : geoms) {
        probe_get_part_pose(body, part, position, quaternion);
        print_pose("part", part, position, quaternion);
        if (geom != nullptr) {
            std::array<dReal, 6> box{};
            dGeomGetAABB(geom, box.data());
            probe::print("reach", part, {box[0], box[1], box[2], box[3], box[4], box[5]});
        }
        ++part;
    }

    dBodySetGyroscopicMode(body, 0);
    dBodyAddTorque(body, probe_mass * probe::torque[0], probe_mass * probe::torque[1],
                   probe_mass * probe::torque[2]);
    dWorldStep(world, probe::time_step);
    probe::print_vector("spin", 0, dBodyGetAngularVel(body));
    probe_destroy(body);
}

void drop(dWorldID world) {
    dWorldSetGravity(world, 0, 0, -probe::gravity);
    dSpaceID space = dSimpleSpaceCreate(nullptr);
    dGeomID ground = dCreatePlane(space, 0, 0, 1, 0);
    dJointGroupID joints = dJointGroupCreate(0);
    dBodyID body = probe_create(world, space);
    dVector3 position{0, 0, probe::drop_height};
    dQuaternion quaternion{1, 0, 0, 0};
    probe_set_model_pose(body, position, quaternion);
    for (int step = 0; step < probe::drop_steps; ++step) {
        for (dGeomID geom = dBodyGetFirstGeom(body); geom != nullptr;
             geom = dBodyGetNextGeom(geom)) {
            std::array<dContact, 4> contacts{};
            const int count =
                dCollide(geom, ground, contacts.size(), &contacts[0].geom, sizeof(dContact));
            for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
                contacts[i].surface.mu = 1000;
                dJointAttach(dJointCreateContact(world, joints, &contacts[i]), body, nullptr);
            }
        }
        dWorldQuickStep(world, probe::time_step);
        dJointGroupEmpty(joints);
    }
    probe_get_model_pose(body, position, quaternion);
    print_pose("dropped", 0, position, quaternion);
    probe_destroy(body);
    dJointGroupDestroy(joints);
    dSpaceDestroy(space);
}

}  // namespace

int main() {
    dInitODE2(0);
    dWorldID world = dWorldCreate();
    inspect(world);
    drop(world);
    dWorldDestroy(world);
    dCloseODE();
}
