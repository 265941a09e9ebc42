#include "summary.hpp"

#include "analysis/warnings.hpp"
#include "core/diag/fault.hpp"
#include "input.hpp"
#include "write/text/summary.hpp"

namespace massprop::app {

void refuse_additions(const SummaryFlags& flags, std::string remedy, Diagnostics& diagnostics) {
    if (flags.parts || !flags.about.empty() || !flags.axis.empty())
        diagnostics.report(Code::usage, Place{},
                           "--parts, --about and --axis are for the whole summary of one file",
                           std::move(remedy));
}

std::string line_for_get(const std::string& quantity, const Body& body, const UnitSystem& units,
                         Diagnostics& diagnostics) {
    return reporting(flag_place("--get", quantity), diagnostics,
                     [&] { return bare_value(quantity, body, units); })
               .value_or("") +
           "\n";
}

Outcome summarize(const std::optional<Body>& body, const SummaryFlags& flags, const Output& output,
                  Diagnostics& diagnostics) {
    SummaryOptions options{
        .units = output_units(flags.units, body ? body->model.get() : nullptr, diagnostics),
        .parts = flags.parts,
        .pieces = flags.pieces};
    if (!flags.axis.empty()) options.axis = direction_from_flag("--axis", flags.axis, diagnostics);
    if (!flags.about.empty() && body)
        options.about = point_from_flag("--about", flags.about, *body, diagnostics);
    if (diagnostics.errors() > 0) return refusal(diagnostics);

    note_lifting_wheels(*body, diagnostics);
    const std::vector<Diagnostic> remarks = diagnostics.list();
    if (output.format == "json")
        return {summary_json(*body, options, remarks), remarks, Exit::done, body->total};
    if (output.format == "csv") return {to_csv(summary_rows(*body, options)), remarks};
    return {render(summary_tables(*body, options), output), remarks};
}

}  // namespace massprop::app
