#include "analysis/playback.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include <fmt/format.h>

#include "core/diag/fault.hpp"
#include "core/diag/limits.hpp"
#include "massprop/diag/text.hpp"

namespace massprop {
namespace {

class Player {
public:
    Player(const Scene& scene, const SceneObserver& observer, Diagnostics& diagnostics)
        : scene_(scene), observer_(observer), diagnostics_(diagnostics), array_(scene.array) {
        for (const SceneBody& body : scene.bodies) models_.push_back(body.initial);
    }

    // Throws a Fault.
    SceneState play() {
        try {
            observe();
            for (const SceneStep& step : scene_.steps) {
                origin_ = step.origin;
                std::visit([this](const auto& action) { take(action); }, step.action);
            }
            origin_ = scene_.origin;
            return finish();
        } catch (const std::domain_error& failure) {
            throw Fault(Code::motion_undefined, failure.what(),
                        "give its parts their real thickness", origin_);
        }
    }

private:
    void observe() {
        const auto is_sound = [](const MovingBody& body) {
            return std::isfinite(momentum_of({&body, 1}, {}).kinetic_energy) &&
                   is_finite(to_vector(body.world_from_body.position));
        };
        if (!std::all_of(array_.bodies.begin(), array_.bodies.end(), is_sound))
            throw Fault(Code::overflow, "the motion is too large for a double",
                        "check the exponents, and shorten any 'step'", origin_);
        if (observer_) observer_(time_, array_.bodies);
    }

    [[nodiscard]] Surroundings surroundings() const {
        Surroundings around{{}, scene_.gravity, scene_.hinge};
        for (const SceneForce& force : scene_.forces) {
            const Body& body = *models_[force.body];
            const auto named = [&](const std::string& name) {
                if (const NamedPoint* point = find_named(body.points, name)) return point->position;
                throw Fault(Code::unknown_name, "in this case there is no point " + cited(name),
                            "apply the force elsewhere", origin_);
            };
            around.forces.push_back(
                {force.body,
                 std::visit(Overloaded{[&](std::monostate) { return body.total.center_of_mass; },
                                       [](const Point& point) { return point; }, named},
                            force.at),
                 force.force});
        }
        return around;
    }

    void weld_with_warning(std::span<MovingBody> bodies, std::string_view outcome) {
        if (!weld(bodies, scene_.hinge)) return;
        diagnostics_.report(
            Code::bodies_welded, origin_,
            fmt::format("the velocities aren't one {}, so {}",
                        scene_.hinge ? "turn about the hinge" : "rigid motion", outcome),
            scene_.hinge ? "put 'center' on the hinge, and use set_angular_velocity along its axis"
                         : "set them with the steps set_velocity and set_angular_velocity");
    }

    void take(const ArrayStep& step) {
        if (step.sets_velocities && !moves_as_one(array_.bodies)) {
            diagnostics_.report(
                Severity::note, Code::bodies_welded, origin_,
                "the bodies moved apart from each other, and now all move with the centre",
                "leave out the other bodies' velocities");
        }
        step.apply(array_);
        observe();
    }

    void take(const CaseStep& step) {
        weld_with_warning(array_.bodies, "the bodies are welded, keeping their momentum");
        std::vector<MassProperties> shapes;
        for (std::size_t i = 0; i < models_.size(); ++i) {
            if (const auto found = scene_.bodies[i].cases.find(step.name);
                found != scene_.bodies[i].cases.end())
                models_[i] = found->second;
            shapes.push_back(models_[i]->total);
        }
        reshape(array_.bodies, shapes, scene_.hinge);
        observe();
    }

    void take(const AdvanceStep& step) {
        weld_with_warning(array_.bodies, "the bodies are welded, keeping their momentum");
        const Surroundings around = surroundings();
        const double interval =
            step.interval.value_or(std::max(step.duration / 100, step.step.value_or(0)));
        const double stops =
            step.duration > 0 ? std::max(std::ceil(step.duration / interval - 1e-9), 1.0) : 0;
        // Without an interval of its own, a long array must not fail for rows that nobody asked
        // for.
        rows_ += observer_ || step.interval ? stops * static_cast<double>(models_.size()) : 0;
        if (rows_ > limits::trajectory_rows)
            throw Fault(
                Code::limit_exceeded,
                fmt::format("the trajectory is past the limit of {} rows", limits::trajectory_rows),
                "use a longer 'interval'", origin_);
        const double start = time_;
        double done = 0;
        for (std::size_t stop = 1; stop <= static_cast<std::size_t>(stops); ++stop) {
            const double until = stop == static_cast<std::size_t>(stops)
                                     ? step.duration
                                     : static_cast<double>(stop) * interval;
            while (done < until) done = advance_a_while(around, step, done, until);
            time_ = start + until;
            observe();
        }
    }

    // A short while, so that the step can follow the spin. Returns how far it got.
    double advance_a_while(const Surroundings& around, const AdvanceStep& advance_step, double done,
                           double until) {
        const double step =
            advance_step.step ? *advance_step.step : natural_step(array_.bodies, around);
        if (!(steps_ + (advance_step.duration - done) / step <= limits::time_steps))
            throw Fault(Code::limit_exceeded,
                        fmt::format("with steps of {:.3g} s, this is past the limit of {} steps",
                                    step, limits::time_steps),
                        "shorten the duration, or give a longer 'step'", origin_);
        const double end = std::min(until, done + 200 * step);
        advance(array_.bodies, around, end - done, step);
        steps_ += std::ceil((end - done) / step);
        diagnostics_.progress("advancing", end / advance_step.duration);
        return end;
    }

    SceneState finish() {
        const Surroundings around = surroundings();
        if (std::vector<MovingBody> copy = array_.bodies; scene_.hinge)
            weld_with_warning(copy,
                              "the accelerations are those of the turn that has their momentum");
        return {time_, array_.bodies, models_, scene_.hinge, dynamics_of(array_.bodies, around)};
    }

    const Scene& scene_;
    const SceneObserver& observer_;
    Diagnostics& diagnostics_;
    BodyArray array_;
    std::vector<std::shared_ptr<const Body>> models_;
    Origin origin_ = scene_.origin;
    double time_ = 0;
    double steps_ = 0;
    double rows_ = 0;
};

}  // namespace

std::optional<SceneState> play(const Scene& scene, const SceneObserver& observer,
                               Diagnostics& diagnostics) {
    return reporting(scene.origin, diagnostics,
                     [&] { return Player(scene, observer, diagnostics).play(); });
}

}  // namespace massprop
