#include "input.hpp"

#include "massprop/model/evaluate.hpp"

namespace massprop::app {

std::optional<Model> load_input(const std::string& file, const InputFlags& flags, MeshDetail detail,
                                Diagnostics& diagnostics) {
    return model_from_file(file, flags.mesh,
                           {.meshes = flags.check_meshes ? MeshDetail::checked : detail},
                           diagnostics);
}

std::optional<Body> evaluated(std::optional<Model> model, Diagnostics& diagnostics) {
    return model ? evaluate(std::move(*model), diagnostics) : std::nullopt;
}

}  // namespace massprop::app
