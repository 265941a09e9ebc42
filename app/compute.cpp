#include "analysis/warnings.hpp"
#include "commands.hpp"
#include "core/system/input_file.hpp"
#include "core/system/paths.hpp"
#include "input.hpp"
#include "massprop/units/quantity.hpp"
#include "read/one_part.hpp"
#include "summary.hpp"
#include "write/text/meshes.hpp"
#include "write/text/summary.hpp"

namespace massprop::app {

namespace {

struct ComputeFlags {
    std::vector<std::string> files;
    std::optional<std::string> get;
    InputFlags input;
    SummaryFlags summary;
    bool all_cases = false;
};

// A row for each case of one file, or for each file.
std::vector<CaseBody> bodies_for(const ComputeFlags& options, const Output& output,
                                 Diagnostics& diagnostics) {
    std::vector<CaseBody> rows;
    for (const std::string& file : options.files) {
        const std::optional<Design> design =
            load_input(file, options.input, MeshDetail::totals, output, diagnostics);
        std::vector<Case> cases = chosen_cases(design, options.input, diagnostics);
        if (!options.all_cases && !cases.empty()) cases.resize(1);
        for (const Case& chosen : cases) {
            std::optional<Body> body =
                narrowed(evaluate(*design, chosen, diagnostics), options.input, diagnostics);
            if (!body) continue;
            const Diagnostics::Context context(diagnostics, context_of(chosen));
            note_lifting_wheels(*body, diagnostics);
            rows.push_back({chosen.name, std::move(*body),
                            options.files.size() > 1 ? display_name(file) : ""});
        }
    }
    return rows;
}

Outcome tabulate(const ComputeFlags& options, const Output& output, Diagnostics& diagnostics) {
    const SummaryFlags& summary = options.summary;
    refuse_additions(
        summary,
        options.get ? "leave them out, or leave out --get" : "leave them out, or name one file",
        diagnostics);
    const std::vector<CaseBody> rows = bodies_for(options, output, diagnostics);
    const UnitSystem units = output_units(
        summary.units, rows.empty() ? nullptr : rows.front().body.model.get(), diagnostics);
    std::string values;
    for (const CaseBody& row : rows) {
        if (options.get) values += line_for_get(*options.get, row.body, units, diagnostics);
    }
    if (diagnostics.errors() > 0) return refusal(diagnostics);

    const std::vector<Diagnostic> remarks = diagnostics.list();
    if (options.get) return {values, remarks};
    if (output.format == "json") return {cases_json(rows, units, remarks), remarks};
    if (output.format == "csv") return {to_csv(case_table(rows, units, true)), remarks};
    return {render({case_table(rows, units, false)}, output), remarks};
}

// Before a mass is given, the names are all that there is to show.
Outcome list_pieces(const std::string& file, const std::vector<MeshPiece>& pieces,
                    const Output& output, Diagnostics& diagnostics) {
    if (diagnostics.errors() > 0) return refusal(diagnostics);
    diagnostics.report(Severity::note, Code::mass_missing, Place{display_name(file)},
                       "a mesh doesn't say what it weighs, so only its pieces are listed",
                       "add `material`, `density`, `mass` or `assign`");
    const std::vector<Diagnostic> remarks = diagnostics.list();
    if (output.format == "json") return {pieces_json(stem_of(file), pieces, remarks), remarks};
    if (output.format == "csv") return {to_csv(piece_table(pieces, true)), remarks};
    return {render({piece_table(pieces, false)}, output), remarks};
}

Outcome compute(const ComputeFlags& options, const Output& output) {
    Diagnostics diagnostics = diagnostics_for(output);
    if (options.all_cases || options.get || options.files.size() > 1)
        return tabulate(options, output, diagnostics);

    const std::string& file = options.files.front();
    InputFlags input = options.input;
    input.load.needs_mass = !options.summary.parts;
    const std::optional<Design> design =
        load_input(file, input, MeshDetail::totals, output, diagnostics);

    SummaryFlags summary = options.summary;
    if (summary.parts && design && design->pieces) {
        summary.pieces = design->pieces(diagnostics);
        if (diagnostics.errors() > 0 || !states_mass(input.load))
            return list_pieces(file, summary.pieces, output, diagnostics);
    }
    return summarize(chosen_body(design, input, diagnostics), summary, output, diagnostics);
}

}  // namespace

Command compute_command() {
    const auto flags = std::make_shared<ComputeFlags>();
    SummaryFlags& summary = flags->summary;
    return {
        "compute",
        "Mass, centre of mass and inertia of a model (the default command)",
        "massprop car.json --parts\n"
        "massprop car.json --units imperial --format json\n"
        "massprop car.json --about front_left --axis y",
        with_input_flags(
            flags->input,
            {required({"FILE", "FILE", any_input, into(flags->files), {}, Count::many}),
             units_flag(summary.units),
             {"--about", "POINT",
              "Add the tensor about x,y,z (in the model's units), a named point or 'origin'",
              into(summary.about)},
             {"--axis", "DIR", "Add the moment about x, y, z or a direction x,y,z, through --about",
              into(summary.axis)},
             {"--parts", "", "Add each part's contribution, and a mesh file's pieces",
              into(summary.parts)},
             get_flag(flags->get),
             body_flag(flags->input),
             {.name = "--all-cases",
              .help = "One table, with a row for each loading case",
              .take = into(flags->all_cases),
              .excludes = {"--case", "--parts", "--about", "--axis", "--body"}}}),
        running(compute, flags),
        summary_formats()};
}

}  // namespace massprop::app
