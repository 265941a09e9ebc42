#include "write/text/motion.hpp"

#include <numbers>

#include <fmt/format.h>

#include "massprop/diag/text.hpp"
#include "massprop/mass/combine.hpp"
#include "massprop/math/rotation.hpp"
#include "write/text/figures.hpp"

namespace massprop {
namespace {

void append(Row& row, const Vec3& v, double scale = 0) {
    for (std::size_t i = 0; i < 3; ++i)
        row.push_back(figure(v[i], 1e-12 * std::max(max_abs(v), scale)));
}

Row vector_row(std::string label, const Vec3& v, const char* unit, double scale = 0) {
    Row row{{std::move(label)}};
    append(row, v, scale);
    row.push_back({unit});
    return row;
}

Table body_table(const std::string& name, const MovingBody& body, double size) {
    const double speed = size * norm(body.angular_velocity);
    return {name,
            {"", "x", "y", "z"},
            {vector_row("Position", to_vector(body.world_from_body.position), "m", size),
             vector_row("Roll, pitch, yaw",
                        180 / std::numbers::pi * to_roll_pitch_yaw(body.world_from_body.rotation),
                        "deg", 180),
             vector_row("Velocity", body.velocity, "m/s", speed),
             vector_row("Angular velocity", body.angular_velocity, "rad/s")}};
}

Table total_table(const Scene& scene, const SceneState& state, double size) {
    const Dynamics& d = state.dynamics;
    const double spin = norm(d.angular_velocity);
    return {fmt::format("{} at {:g} s: {} kg, {} J", scene.name, state.time,
                        figure(d.total.mass).text, figure(d.momentum.kinetic_energy).text),
            {"", "x", "y", "z"},
            {vector_row("Centre of mass", to_vector(d.total.center_of_mass), "m", size),
             vector_row("Moments of inertia", diagonal(inertia_about_com(d.total)), "kg·m²"),
             vector_row("Linear momentum", d.momentum.linear, "kg·m/s", d.total.mass * size * spin),
             vector_row("Angular momentum", d.momentum.angular, "kg·m²/s",
                        size * norm(d.momentum.linear)),
             vector_row("Force", d.applied.force, "N"),
             vector_row("Torque", d.applied.torque, "N·m", size * norm(d.applied.force)),
             vector_row("Angular acceleration", d.angular_acceleration, "rad/s²", spin * spin)},
            "Moments and torques are about the centre of mass."};
}

Table hinge_table(const Dynamics& dynamics, double size) {
    const HingeDynamics& hinge = *dynamics.hinge;
    const double force =
        dynamics.total.mass * size * hinge.angular_velocity * hinge.angular_velocity;
    return {fmt::format("Hinge: {} kg·m², {} rad/s, {} rad/s²", figure(hinge.moment).text,
                        figure(hinge.angular_velocity).text,
                        figure(hinge.angular_acceleration, 1e-12).text),
            {"", "x", "y", "z"},
            {vector_row("Reaction force", hinge.reaction.force, "N", force),
             vector_row("Reaction torque", hinge.reaction.torque, "N·m",
                        size * (force + norm(hinge.reaction.force)))}};
}

Table pieces_table(const Scene& scene, const SceneState& state, double size) {
    const Dynamics& dynamics = state.dynamics;
    Table table{"Parts and groups (kg, m, kg·m²/s, J)",
                {"part", "mass", "x", "y", "z", "Lx", "Ly", "Lz", "energy"}};
    if (state.hinge) table.header.emplace_back("from hinge");
    for (std::size_t i = 0; i < state.bodies.size(); ++i) {
        for (const auto& [frame, piece] :
             pieces_of(*state.models[i], state.bodies[i].world_from_body)) {
            const Momentum momentum =
                momentum_of(piece, state.bodies[i], dynamics.total.center_of_mass);
            Row& row = table.rows.emplace_back(
                Row{{scene.bodies[i].name + "/" + frame.path}, figure(piece.mass)});
            append(row, to_vector(piece.center_of_mass), size);
            append(row, momentum.angular, norm(dynamics.momentum.angular));
            row.push_back(figure(momentum.kinetic_energy));
            if (state.hinge)
                row.push_back(
                    figure(distance_from(*state.hinge, piece.center_of_mass), 1e-12 * size));
        }
    }
    return table;
}

}  // namespace

std::vector<MovingPiece> pieces_of(const Body& body, const Pose& world_from_model) {
    std::vector<MovingPiece> pieces;
    const EmitOptions as_they_are;
    for (PartFrame& frame : lay_out(body, Layout::authored, as_they_are).parts) {
        frame.body_from_part = world_from_model * frame.body_from_part;
        pieces.push_back({std::move(frame), {}});
    }
    std::vector<std::vector<PlacedMass>> contents(body.groups.size());
    for (std::size_t i = 0; i < body.parts.size(); ++i) {
        pieces[i].in_world = world_from_model * in_model(body.masses[i]);
        for (auto group = body.parts[i].instance.parent; group != Instance::no_parent;
             group = body.groups[group].instance.parent)
            contents[group].push_back({{}, pieces[i].in_world});
    }
    for (std::size_t i = 0; i < contents.size(); ++i) {
        MovingPiece& group = pieces[body.parts.size() + i];
        group.in_world = combine(contents[i]);
        if (group.in_world.mass == 0)
            group.in_world.center_of_mass = group.frame.body_from_part.position;
    }
    return pieces;
}

double distance_from(const Hinge& hinge, const Point& point) {
    return norm(cross(hinge.axis, point - hinge.point));
}

std::vector<Table> motion_tables(const Scene& scene, const SceneState& state, bool with_parts) {
    const double size = norm(radii_of_gyration(state.dynamics.total));
    std::vector<Table> tables{total_table(scene, state, size)};
    if (state.hinge) tables.push_back(hinge_table(state.dynamics, size));
    for (std::size_t i = 0; i < state.bodies.size(); ++i)
        tables.push_back(body_table(scene.bodies[i].name, state.bodies[i], size));
    if (with_parts) tables.push_back(pieces_table(scene, state, size));
    return tables;
}

void add_to_trajectory(std::string& csv, const Scene& scene, double time,
                       std::span<const MovingBody> bodies) {
    if (csv.empty())
        csv =
            "time,body,x,y,z,qw,qx,qy,qz,vx,vy,vz,wx,wy,wz,total_lx,total_ly,total_lz,total_"
            "energy\n";
    const Momentum total = momentum_of(bodies, total_of(bodies).center_of_mass);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const auto& [shape, pose, v, w] = bodies[i];
        const Quaternion q = to_quaternion(pose.rotation);
        Row row{exact(time), {scene.bodies[i].name}};
        for (const double value : {pose.position.x, pose.position.y, pose.position.z, q.w, q.x, q.y,
                                   q.z, v.x, v.y, v.z, w.x, w.y, w.z, total.angular.x,
                                   total.angular.y, total.angular.z, total.kinetic_energy})
            row.push_back(exact(value));
        csv += csv_line(row);
    }
}

}  // namespace massprop
