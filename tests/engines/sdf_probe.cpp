#include <sdf/Box.hh>
#include <sdf/Capsule.hh>
#include <sdf/Collision.hh>
#include <sdf/Cylinder.hh>
#include <sdf/Ellipsoid.hh>
#include <sdf/Frame.hh>
#include <sdf/Geometry.hh>
#include <sdf/Link.hh>
#include <sdf/Mesh.hh>
#include <sdf/Model.hh>
#include <sdf/Root.hh>
#include <sdf/Sphere.hh>

#include "probe.hpp"

namespace {

probe::Support support_of(const sdf::Geometry& geometry) {
    if (const auto* box = geometry.BoxShape()) return probe::box(probe::triple(box->Size() / 2));
    if (const auto* sphere = geometry.SphereShape()) return probe::capsule(sphere->Radius(), 0);
    if (const auto* ellipsoid = geometry.EllipsoidShape())
        return probe::ellipsoid(probe::triple(ellipsoid->Radii()));
    if (const auto* cylinder = geometry.CylinderShape())
        return probe::cylinder(cylinder->Radius(), cylinder->Length() / 2);
    if (const auto* capsule = geometry.CapsuleShape())
        return probe::capsule(capsule->Radius(), capsule->Length() / 2);
    return probe::binary_stl(geometry.MeshShape()->Uri());
}

void inspect(const sdf::Model& model) {
    const sdf::Link& link = *model.LinkByIndex(0);
    const auto m = link.Inertial().Moi();
    probe::print("mass", 0, {link.Inertial().MassMatrix().Mass()});
    probe::print_vector("created_com", 0, link.Inertial().Pose().Pos());
    probe::print("inertia", 0,
                 {m(0, 0), m(0, 1), m(0, 2), m(1, 0), m(1, 1), m(1, 2), m(2, 0), m(2, 1), m(2, 2)});
    probe::print("inertial_w", 0, {link.Inertial().Pose().Rot().W()});
    for (unsigned i = 0; i < model.FrameCount(); ++i)
        probe::print_vector("point", static_cast<int>(i), model.FrameByIndex(i)->RawPose().Pos());
    for (unsigned i = 0; i < link.CollisionCount(); ++i) {
        const auto& pose = link.CollisionByIndex(i)->RawPose();
        probe::print_reach(static_cast<int>(i), probe::triple(pose.Pos()), pose.Rot().XAxis(),
                           pose.Rot().YAxis(), pose.Rot().ZAxis(),
                           support_of(*link.CollisionByIndex(i)->Geom()));
    }
}

void list_links(const sdf::Model& model, const ignition::math::Pose3d& root_from_model) {
    ignition::math::Pose3d pose;
    for (unsigned i = 0; i < model.LinkCount(); ++i) {
        model.LinkByIndex(i)->SemanticPose().Resolve(pose);
        auto inertial = model.LinkByIndex(i)->Inertial();
        inertial.SetPose(root_from_model * pose * inertial.Pose());
        const auto m = inertial.Moi();
        probe::print_link(inertial.MassMatrix().Mass(), probe::triple(inertial.Pose().Pos()),
                          [&](unsigned row, unsigned column) { return m(row, column); });
    }
    for (unsigned i = 0; i < model.ModelCount(); ++i) {
        model.ModelByIndex(i)->SemanticPose().Resolve(pose);
        list_links(*model.ModelByIndex(i), root_from_model * pose);
    }
}

}  // namespace

// With "load" after it, the file may be any SDF or URDF, and its links are listed.
int main(int argc, char** argv) {
    sdf::Root root;
    const sdf::Errors errors = root.Load(argv[1]);
    for (const sdf::Error& error : errors) std::fprintf(stderr, "%s\n", error.Message().c_str());
    if (!errors.empty()) return 1;
    argc == 2 ? inspect(*root.Model()) : list_links(*root.Model(), {});
}
