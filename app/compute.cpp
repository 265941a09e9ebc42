#include "commands.hpp"
#include "massprop/analysis/warnings.hpp"
#include "massprop/report/summary.hpp"
#include "massprop/units/quantity.hpp"

namespace massprop::app {

namespace {

Outcome tabulate_cases(const std::optional<Design>& design, const ComputeFlags& options,
                       const Output& output, Diagnostics& diagnostics) {
    std::vector<CaseBody> cases;
    for (const Case& chosen : chosen_cases(design, options.input, diagnostics)) {
        std::optional<Body> body = evaluate(*design, chosen, diagnostics);
        if (!body) continue;
        const Diagnostics::Context context(diagnostics, context_of(chosen));
        note_lifting_wheels(*body, diagnostics);
        cases.push_back({chosen.name, std::move(*body)});
    }
    const UnitSystem units = output_units(options.summary.units, diagnostics);
    if (diagnostics.errors() > 0) return refusal(diagnostics);

    const std::vector<Diagnostic> remarks = diagnostics.list();
    if (output.format == "json") return {cases_json(cases, units, remarks), remarks};
    if (output.format == "csv") return {to_csv(case_table(cases, units, true)), remarks};
    return {render({case_table(cases, units, false)}, output), remarks};
}

}  // namespace

Outcome summarize(const std::optional<Body>& body, const SummaryFlags& flags, const Output& output,
                  Diagnostics& diagnostics) {
    SummaryOptions options{.units = output_units(flags.units, diagnostics), .parts = flags.parts};
    if (!flags.axis.empty()) options.axis = direction_from_flag("--axis", flags.axis, diagnostics);
    if (!flags.about.empty() && body)
        options.about = point_from_flag("--about", flags.about, *body, diagnostics);
    if (diagnostics.errors() > 0) return refusal(diagnostics);

    note_lifting_wheels(*body, diagnostics);
    const std::vector<Diagnostic> remarks = diagnostics.list();
    if (output.format == "json") return {summary_json(*body, options, remarks), remarks};
    if (output.format == "csv") return {to_csv(summary_rows(*body, options)), remarks};
    return {render(summary_tables(*body, options), output), remarks};
}

Outcome compute(const ComputeFlags& options, const Output& output) {
    Diagnostics diagnostics(output.progress);
    const std::optional<Design> design =
        load_input(options.file, options.input, MeshDetail::totals, diagnostics);
    if (options.all_cases) return tabulate_cases(design, options, output, diagnostics);
    return summarize(chosen_body(design, options.input, diagnostics), options.summary, output,
                     diagnostics);
}

}  // namespace massprop::app
