#pragma once

#include "massprop/load/flags.hpp"

namespace massprop::app {

/// The flags that say how to read a FILE.
struct InputFlags {
    MeshFlags mesh;
    bool check_meshes = false;
};

/// `detail` is the least that the command needs.
std::optional<Model> load_input(const std::string& file, const InputFlags& flags, MeshDetail detail,
                                Diagnostics& diagnostics);

std::optional<Body> evaluated(std::optional<Model> model, Diagnostics& diagnostics);

}  // namespace massprop::app
