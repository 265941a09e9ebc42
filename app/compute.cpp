#include "commands.hpp"
#include "massprop/report/summary.hpp"
#include "massprop/units/quantity.hpp"

namespace massprop::app {

Outcome summarize(std::optional<Model> model, const SummaryFlags& flags, const Output& output,
                  Diagnostics& diagnostics) {
    const std::optional<Body> body = evaluated(std::move(model), diagnostics);
    SummaryOptions options{.parts = flags.parts};
    options.units = parse_unit_system(flags.units, flag_place("--units", flags.units), diagnostics)
                        .value_or(UnitSystem{});
    if (!flags.axis.empty()) options.axis = direction_from_flag("--axis", flags.axis, diagnostics);
    if (!flags.about.empty() && body)
        options.about = point_from_flag("--about", flags.about, *body, diagnostics);
    if (diagnostics.errors() > 0) return refusal(diagnostics);

    const std::vector<Diagnostic> remarks = diagnostics.list();
    if (output.format == "json") return {summary_json(*body, options, remarks), remarks};
    if (output.format == "csv") return {to_csv(summary_rows(*body, options)), remarks};
    return {render(summary_tables(*body, options), output), remarks};
}

Outcome compute(const ComputeFlags& options, const Output& output) {
    Diagnostics diagnostics(output.progress);
    return summarize(load_input(options.file, options.input, MeshDetail::totals, diagnostics),
                     options.summary, output, diagnostics);
}

}  // namespace massprop::app
