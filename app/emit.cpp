#include "massprop/emit/emit.hpp"

#include "commands.hpp"
#include "massprop/load/load.hpp"
#include "massprop/model/evaluate.hpp"

namespace massprop::app {

Outcome emit(const EmitFlags& options, const Output& output) {
    EmitOptions settings{.name = options.name};
    for (std::size_t i = 0; i < layout_names.size(); ++i) {
        if (layout_names.at(i) == options.layout) settings.layout = static_cast<Layout>(i);
    }

    Diagnostics diagnostics;
    std::optional<Model> model = load_model(options.file, diagnostics);
    const std::optional<Body> body =
        model ? evaluate(std::move(*model), diagnostics) : std::nullopt;
    std::optional<std::string> text =
        body ? massprop::emit(*body, options.target, settings, diagnostics) : std::nullopt;
    if (!text) return refusal(diagnostics);
    // A fresh file would make the next build skip this step, and pass.
    if (fails_strictly(diagnostics.list(), output)) text.reset();
    return {std::move(text), diagnostics.list()};
}

}  // namespace massprop::app
