#include "massprop/emit/emit.hpp"

#include <fmt/core.h>

#include "massprop/diag/text.hpp"
#include "massprop/emit/writers.hpp"

namespace massprop {

std::span<const Target> targets() {
    static constexpr auto table = std::to_array<Target>({
        {"json", "Mass properties, geoms and points as data, for any engine", Layout::recentred,
         true, write_json},
        {"ode", "A C99 and C++ header for the Open Dynamics Engine", Layout::recentred, false,
         write_ode},
        {"newton3", "A header for the C API of Newton Dynamics 3.14", Layout::principal, false,
         write_newton3},
        {"newton4", "A C++ header for Newton Dynamics 4", Layout::recentred, false, write_newton4},
    });
    return table;
}

std::optional<std::string> emit(const Body& body, std::string_view target,
                                const EmitOptions& options, Diagnostics& diagnostics) {
    const Target* chosen = find_named(targets(), target);
    if (chosen == nullptr) {
        diagnostics.report(Code::unknown_name, Place{}, "unknown target " + cited(target),
                           suggestion(target, names_of(targets())));
        return std::nullopt;
    }
    const Layout layout = options.layout.value_or(chosen->layout);
    if (layout != chosen->layout && !chosen->takes_any_layout) {
        diagnostics.report(Code::usage, Place{},
                           fmt::format("{} needs the {} layout", target,
                                       layout_names.at(static_cast<std::size_t>(chosen->layout))),
                           "leave the layout out, or emit json");
        return std::nullopt;
    }
    const Model& model = *body.model;
    const Diagnostics::Scope scope(diagnostics, {}, model.notes.allow);
    const std::string name = !options.name.empty() ? options.name
                             : !model.name.empty() ? model.name
                                                   : "body";
    return chosen->write(lay_out(body, layout), name, diagnostics);
}

}  // namespace massprop
