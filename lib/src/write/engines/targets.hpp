#pragma once

#include <span>

#include "write/engines/mechanism.hpp"

namespace massprop {

using TargetWriter = Emitted(Mechanism mechanism, Diagnostics& diagnostics);

struct Target {
    enum Trait : std::uint8_t {
        has_fragment = 1,
        is_si = 2,      ///< It is read as m and kg, whatever is written.
        is_rigid = 4,   ///< It has no joints.
        has_no_up = 8,  ///< Its user chooses, so its `axes` are only the usual ones.
        has_no_colliders = 16,
        names_mesh_files = 32,
        is_imperial = 64,  ///< It is written in inches and pounds, whatever is asked for.
    };

    std::string_view name;
    std::string_view summary;
    std::string_view extension;
    std::optional<Layout> layout;  ///< None if it takes any.
    std::string_view axes;         ///< The usual ones in that engine, as `parse_axes` takes them.
    unsigned traits;
    std::string_view tested;  ///< How far its output has been tried.
    TargetWriter* write;
};

inline bool has(const Target& target, Target::Trait trait) {
    return (target.traits & trait) != 0;
}

std::span<const Target> targets();

/// Null after an error.
const Target* find_target(std::string_view name, Diagnostics& diagnostics);

}  // namespace massprop
