#include <limits>

#include "commands.hpp"
#include "input.hpp"
#include "write/text/difference.hpp"

namespace massprop::app {
namespace {

struct DiffFlags {
    std::string old_file;
    std::string new_file;
    InputFlags input;
    std::string units = "si";
    std::string tolerance;
    std::string mass_tolerance;
    std::string com_tolerance;
    std::string inertia_tolerance;
};

// With no flag, anything more than rounding counts. With any, only the limits that are given do.
ChangeSizes allowances_from(const DiffFlags& flags, const Body& body, Diagnostics& diagnostics) {
    const bool has_any =
        !(flags.tolerance + flags.mass_tolerance + flags.com_tolerance + flags.inertia_tolerance)
             .empty();
    if (!flags.tolerance.empty() && !flags.mass_tolerance.empty() && !flags.com_tolerance.empty() &&
        !flags.inertia_tolerance.empty())
        diagnostics.report(Code::usage, flag_place("--tolerance", flags.tolerance),
                           "each of the three figures has a tolerance of its own",
                           "leave this one out");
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

Outcome diff(const DiffFlags& options, const Output& output) {
    Diagnostics diagnostics = diagnostics_for(output);
    const auto body_in = [&](const std::string& file) {
        return chosen_body(load_input(file, options.input, MeshDetail::totals, output, diagnostics),
                           options.input, diagnostics);
    };
    const std::optional<Body> old_body = body_in(options.old_file);
    const std::optional<Body> new_body = body_in(options.new_file);
    const UnitSystem units =
        output_units(options.units, new_body ? new_body->model.get() : nullptr, diagnostics);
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

}  // namespace

Command diff_command() {
    const auto flags = std::make_shared<DiffFlags>();
    return {
        "diff",
        "What changed between two models, and which parts caused it",
        "massprop diff old.json car.json --tolerance 0.5% --format markdown\n\n"
        "It exits with 1 past any tolerance that is given, or with none, on any change.",
        with_input_flags(
            flags->input,
            {required({"OLD", "FILE", any_input, into(flags->old_file)}),
             required({"NEW", "FILE", "The same, changed", into(flags->new_file)}),
             {"--tolerance", "FRACTION", "For all three, relative to the old body: 0.01 or 1%",
              into(flags->tolerance)},
             {"--mass-tolerance", "VALUE", "A mass, or a percentage", into(flags->mass_tolerance)},
             {"--com-tolerance", "VALUE",
              "A distance, or a percentage of the largest radius of gyration",
              into(flags->com_tolerance)},
             {"--inertia-tolerance", "VALUE",
              "For any entry: a moment, or a percentage of the largest",
              into(flags->inertia_tolerance)},
             units_flag(flags->units)}),
        running(diff, flags),
        {"text", "json", "markdown"}};
}

}  // namespace massprop::app
