#include <body.h>

#include "probe.hpp"

namespace {

template <class Array>
btVector3 vector_of(const Array& v) {
    return {btScalar(v[0]), btScalar(v[1]), btScalar(v[2])};
}

void print_transform(const char* label, int index, const btTransform& transform) {
    const btMatrix3x3& basis = transform.getBasis();
    probe::print_frame(label, index, transform.getOrigin(), basis.getColumn(0), basis.getColumn(1),
                       basis.getColumn(2));
}

void print_reach(const btCollisionShape& shape, const btTransform& transform) {
    probe::Support support = [&shape](const probe::Triple& d) {
        return static_cast<const btConvexShape&>(shape)
            .localGetSupportingVertex(vector_of(d))
            .dot(vector_of(d));
    };
    // Its margin only rounds a cylinder's rim.
    if (const auto* cylinder = dynamic_cast<const btCylinderShapeZ*>(&shape))
        support = probe::cylinder(cylinder->getRadius(), cylinder->getHalfExtentsWithMargin().z());
    const btMatrix3x3& basis = transform.getBasis();
    probe::print_reach(shape.getUserIndex(), probe::triple(transform.getOrigin()),
                       basis.getColumn(0), basis.getColumn(1), basis.getColumn(2), support);
}

void inspect(btDynamicsWorld& world) {
    world.setGravity({0, 0, 0});
    btRigidBody* body = probe_create(&world);
    probe::print_vector("created_com", 0, body->getCenterOfMassPosition());
    const auto& [w, x, y, z] = probe::quaternion;
    probe_set_model_pose(
        body, btTransform(btQuaternion(btScalar(x), btScalar(y), btScalar(z), btScalar(w)),
                          vector_of(probe::position)));

    probe::print("mass", 0, {body->getMass()});
    probe::print_vector("com", 0, body->getCenterOfMassPosition());
    print_transform("model", 0, probe_get_model_pose(body));
    for (int point = 0; point < probe_num_points; ++point)
        probe::print_vector("point", point, probe_get_point(body, point));
    for (int part = 0; part < probe_num_parts; ++part)
        print_transform("part", part, probe_get_part_pose(body, part));
    const auto& compound = static_cast<const btCompoundShape&>(*body->getCollisionShape());
    for (int i = 0; i < compound.getNumChildShapes(); ++i)
        print_reach(*compound.getChildShape(i),
                    body->getWorldTransform() * compound.getChildTransform(i));

    body->setFlags(0);  // No gyroscopic term.
    body->applyTorque(probe_mass * vector_of(probe::torque));
    body->integrateVelocities(btScalar(1e-12));
    probe::print_vector("spin", 0, body->getAngularVelocity() * btScalar(probe::time_step / 1e-12));
    probe_destroy(&world, body);
}

void drop(btDynamicsWorld& world) {
    world.setGravity({0, 0, btScalar(-probe::gravity)});
    btStaticPlaneShape plane({0, 0, 1}, 0);
    btRigidBody ground(0, nullptr, &plane);
    world.addRigidBody(&ground);
    btRigidBody* body = probe_create(&world);
    probe_set_model_pose(
        body, btTransform(btQuaternion::getIdentity(), {0, 0, btScalar(probe::drop_height)}));
    for (int step = 0; step < probe::drop_steps; ++step)
        world.stepSimulation(btScalar(probe::time_step), 0);
    print_transform("dropped", 0, probe_get_model_pose(body));
    probe_destroy(&world, body);
    world.removeRigidBody(&ground);
}

}  // namespace

int main() {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world(&dispatcher, &broadphase, &solver, &configuration);
    inspect(world);
    drop(world);
}
