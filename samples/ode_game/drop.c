/* Drops the car from half a metre, and prints where it comes to rest. */
#include <stdio.h>

#include "car.h"

static void add_contacts(dWorldID world, dJointGroupID joints, dBodyID body, dGeomID ground) {
    for (dGeomID geom = dBodyGetFirstGeom(body); geom; geom = dBodyGetNextGeom(geom)) {
        dContactGeom touches[4];
        const int count = dCollide(geom, ground, 4, touches, sizeof touches[0]);
        for (int i = 0; i < count; ++i) {
            const dContact contact = {.surface = {.mu = dInfinity}, .geom = touches[i]};
            dJointAttach(dJointCreateContact(world, joints, &contact), body, 0);
        }
    }
}

int main(void) {
    dInitODE2(0);
    dWorldID world = dWorldCreate();
    dWorldSetGravity(world, 0, 0, -9.81);
    dGeomID ground = dCreatePlane(0, 0, 0, 1, 0);
    dJointGroupID joints = dJointGroupCreate(0);

    dBodyID car = car_create(world, 0);
    dVector3 position = {0, 0, 0.5};
    dQuaternion quaternion = {1, 0, 0, 0};
    car_set_model_pose(car, position, quaternion);
    for (int step = 0; step < 600; ++step) {
        add_contacts(world, joints, car, ground);
        dWorldQuickStep(world, 0.005);
        dJointGroupEmpty(joints);
    }
    printf("%.1f kg, at rest with its centre %.2f m up\n", car_mass, dBodyGetPosition(car)[2]);

    car_destroy(car);
    dJointGroupDestroy(joints);
    dGeomDestroy(ground);
    dWorldDestroy(world);
    dCloseODE();
    return 0;
}
