#include "analysis/warnings.hpp"

#include "massprop/analysis/metrics.hpp"
#include "massprop/diag/text.hpp"

namespace massprop {
namespace {

bool stands(const Body& body) {
    return value_of({.kind = MetricKind::tip_angle}, body) >= -1e-12;
}

}  // namespace

void look_for_warnings(const Body& body, Diagnostics& diagnostics) {
    if (!body.stance) return;
    if (stands(body)) return note_lifting_wheels(body, diagnostics);
    diagnostics.report(Code::com_outside_wheels, field_of(body.model->vehicle.origin, "wheels"),
                       "the centre of mass is outside the wheels, so the vehicle would fall over",
                       "check the parts' positions with `parts`, and the wheels' points");
}

void note_lifting_wheels(const Body& body, Diagnostics& diagnostics) {
    const Diagnostics::Scope scope(diagnostics, {}, body.model->notes.allow);
    const std::vector<Reference>& wheels = body.model->vehicle.wheels;
    for (std::size_t i = 0; body.stance && i < wheels.size(); ++i) {
        if (value_of({.kind = MetricKind::wheel_load, .index = i}, body) >=
            -1e-12 * body.total.mass)
            continue;
        diagnostics.report(
            Code::wheel_lifts, wheels[i].origin,
            "the wheel " + cited(wheels[i].name) + " has a negative load, so it would lift",
            "the loads hold only while every wheel is on the ground");
    }
}

}  // namespace massprop
