#pragma once

#include <optional>
#include <span>
#include <string>

#include "massprop/diag/diagnostics.hpp"
#include "massprop/emit/layout.hpp"

namespace massprop {

struct EmitOptions {
    std::string name{};  ///< Prefixes the identifiers in code; the model's name by default.
    std::optional<Layout> layout{};  ///< For a target that leaves the choice.
    MeshOptions meshes{};
};

struct Target {
    std::string_view name;
    std::string_view summary;
    Layout layout;
    bool takes_any_layout;
    std::string (*write)(const EngineBody& body, const std::string& name, Diagnostics& diagnostics);
};

std::span<const Target> targets();

/// The text of the file for a target, with warnings of whatever its engine would change or refuse.
std::optional<std::string> emit(const Body& body, std::string_view target,
                                const EmitOptions& options, Diagnostics& diagnostics);

}  // namespace massprop
