#pragma once

#include <functional>

#include "model/scene.hpp"

namespace massprop {

/// A scene, once its steps have been taken.
struct SceneState {
    double time = 0;
    std::vector<MovingBody> bodies;
    std::vector<std::shared_ptr<const Body>> models;  ///< Of each, in its present case.
    std::optional<Hinge> hinge;
    Dynamics dynamics;
};

struct PlayedScene {
    Scene scene;
    SceneState state;
};

/// Is shown the bodies at the start, after each step, and at intervals while time advances.
using SceneObserver = std::function<void(double time, std::span<const MovingBody> bodies)>;

std::optional<SceneState> play(const Scene& scene, const SceneObserver& observer,
                               Diagnostics& diagnostics);

}  // namespace massprop
