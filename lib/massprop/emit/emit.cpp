#include "massprop/emit/emit.hpp"

#include <fmt/core.h>

#include "massprop/diag/text.hpp"
#include "massprop/emit/writers.hpp"

namespace massprop {

namespace {

bool can_collide(const EngineBody& body, Diagnostics& diagnostics) {
    if (body.meshes.most_hull_vertices < 4) {
        diagnostics.report(Code::usage, Place{}, "a hull needs at least 4 vertices", "allow more");
        return false;
    }
    for (const Geom& geom : body.geoms) {
        const auto* mesh = std::get_if<Mesh>(&geom.shape);
        if (mesh == nullptr || !mesh->data->triangles.empty()) continue;
        diagnostics.report(Code::usage, Place{mesh->data->file},
                           "the mesh was loaded without its triangles",
                           "load it with MeshDetail::triangles");
        return false;
    }
    return true;
}

}  // namespace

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
    EngineBody laid_out = lay_out(body, layout);
    laid_out.meshes = options.meshes;
    if (!can_collide(laid_out, diagnostics)) return std::nullopt;
    return chosen->write(laid_out, name, diagnostics);
}

}  // namespace massprop
