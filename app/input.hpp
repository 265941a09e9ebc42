#pragma once

#include "massprop/load/flags.hpp"

namespace massprop::app {

/// The flags that say how to read a FILE.
struct InputFlags {
    MeshFlags mesh;
    bool check_meshes = false;
    std::optional<std::string> case_name;
    std::vector<std::string> settings;
};

/// `detail` is the least that the command needs.
std::optional<Design> load_input(const std::string& file, const InputFlags& flags,
                                 MeshDetail detail, Diagnostics& diagnostics);

/// The case that --case names, or else all, with the values of --set. Empty after an error.
std::vector<Case> chosen_cases(const std::optional<Design>& design, const InputFlags& flags,
                               Diagnostics& diagnostics);

/// The first of those: the default values, unless --case is given.
std::optional<Body> chosen_body(const std::optional<Design>& design, const InputFlags& flags,
                                Diagnostics& diagnostics);

UnitSystem output_units(const std::string& flag, Diagnostics& diagnostics);

}  // namespace massprop::app
