#include "massprop/emit/emit.hpp"

#include "commands.hpp"

namespace massprop::app {

Outcome emit(const EmitFlags& options, const Output& output) {
    EmitOptions settings{.name = options.name};
    for (std::size_t i = 0; i < layout_names.size(); ++i) {
        if (layout_names.at(i) == options.layout) settings.layout = static_cast<Layout>(i);
    }

    settings.meshes.as_triangles = options.meshes == "triangles";
    if (options.max_vertices) settings.meshes.most_hull_vertices = *options.max_vertices;

    Diagnostics diagnostics(output.progress);
    const std::optional<Body> body =
        chosen_body(load_input(options.file, options.input, MeshDetail::triangles, diagnostics),
                    options.input, diagnostics);
    std::optional<std::string> text =
        body ? massprop::emit(*body, options.target, settings, diagnostics) : std::nullopt;
    if (!text) return refusal(diagnostics);
    // A fresh file would make the next build skip this step, and pass.
    if (fails_strictly(diagnostics.list(), output)) text.reset();
    return {std::move(text), diagnostics.list()};
}

}  // namespace massprop::app
