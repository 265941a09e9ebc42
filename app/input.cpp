#include "input.hpp"

#include "massprop/units/quantity.hpp"
#include "outcome.hpp"

namespace massprop::app {

std::optional<Design> load_input(const std::string& file, const InputFlags& flags,
                                 MeshDetail detail, Diagnostics& diagnostics) {
    return design_from_file(file, flags.mesh,
                            {.meshes = flags.check_meshes ? MeshDetail::checked : detail},
                            diagnostics);
}

std::vector<Case> chosen_cases(const std::optional<Design>& design, const InputFlags& flags,
                               Diagnostics& diagnostics) {
    const std::vector<Setting> settings = settings_from_flags("--set", flags.settings, diagnostics);
    if (!design) return {};
    std::vector<Case> cases;
    if (!flags.case_name) {
        cases = all_cases(*design);
    } else if (const auto named = find_case(*design, *flags.case_name,
                                            flag_place("--case", *flags.case_name), diagnostics)) {
        cases = {*named};
    }
    for (Case& chosen : cases) chosen = overridden(std::move(chosen), settings);
    return cases;
}

std::optional<Body> chosen_body(const std::optional<Design>& design, const InputFlags& flags,
                                Diagnostics& diagnostics) {
    const std::vector<Case> cases = chosen_cases(design, flags, diagnostics);
    std::optional<Body> body =
        cases.empty() ? std::nullopt : evaluate(*design, cases.front(), diagnostics);
    if (diagnostics.errors() > 0) return std::nullopt;
    return body;
}

UnitSystem output_units(const std::string& flag, Diagnostics& diagnostics) {
    return parse_unit_system(flag, flag_place("--units", flag), diagnostics).value_or(UnitSystem{});
}

}  // namespace massprop::app
