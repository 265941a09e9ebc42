#include <limits>

#include "commands.hpp"
#include "massprop/report/difference.hpp"

namespace massprop::app {
namespace {

// With no flag, anything more than rounding counts. With any, only the limits that are given do.
ChangeSizes allowances_from(const DiffFlags& flags, const Body& body, Diagnostics& diagnostics) {
    const bool has_any =
        !(flags.tolerance + flags.mass_tolerance + flags.com_tolerance + flags.inertia_tolerance)
             .empty();
    const auto allowance = [&](std::string_view flag, const std::string& value,
                               const Dimension& dimension, double whole) {
        const UnitSystem& units = body.model->units;
        if (!value.empty())
            return allowance_from_flag(flag, value, dimension, whole, units, diagnostics)
                .value_or(0);
        if (!flags.tolerance.empty())
            return allowance_from_flag("--tolerance", flags.tolerance, dimension::none, whole,
                                       units, diagnostics)
                .value_or(0);
        return has_any ? std::numeric_limits<double>::infinity() : 1e-9 * whole;
    };
    const ChangeSizes scales = scales_of(body);
    return {
        allowance("--mass-tolerance", flags.mass_tolerance, dimension::mass, scales.mass),
        allowance("--com-tolerance", flags.com_tolerance, dimension::length, scales.center_of_mass),
        allowance("--inertia-tolerance", flags.inertia_tolerance, dimension::inertia,
                  scales.inertia)};
}

}  // namespace

Outcome diff(const DiffFlags& options, const Output& output) {
    Diagnostics diagnostics(output.progress);
    const auto body_in = [&](const std::string& file) {
        return chosen_body(load_input(file, options.input, MeshDetail::totals, diagnostics),
                           options.input, diagnostics);
    };
    const std::optional<Body> old_body = body_in(options.old_file);
    const std::optional<Body> new_body = body_in(options.new_file);
    const UnitSystem units = output_units(options.units, diagnostics);
    const ChangeSizes allowed =
        old_body ? allowances_from(options, *old_body, diagnostics) : ChangeSizes{};
    if (diagnostics.errors() > 0) return refusal(diagnostics);

    Comparison comparison{*old_body, *new_body, difference(*old_body, *new_body), {}, units};
    comparison.exceeded = exceeded_by(comparison.difference.change, allowed);
    const std::vector<Diagnostic> remarks = diagnostics.list();
    return {output.format == "json" ? comparison_json(comparison, remarks)
                                    : render(comparison_tables(comparison), output),
            remarks, comparison.exceeded.empty() ? Exit::done : Exit::failed};
}

}  // namespace massprop::app
