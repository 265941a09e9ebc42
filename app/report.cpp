#include <algorithm>

#include "collision_flags.hpp"
#include "commands.hpp"
#include "core/diag/text.hpp"
#include "core/system/paths.hpp"
#include "input.hpp"
#include "write/engines/splitting.hpp"
#include "write/page/page.hpp"
#include "write/page/poster.hpp"

namespace massprop::app {
namespace {

struct ReportFlags {
    std::string file;
    InputFlags input;
    CollisionFlags collision;
    std::string units;
    bool watches = false;
};

bool is_page(const Output& output) {
    return output.format == "text" ? lower_case(extension_of(output.path)) != "svg"
                                   : output.format == "html";
}

void check_destination(const ReportFlags& flags, const Output& output, Diagnostics& diagnostics) {
    const std::string extension = lower_case(extension_of(output.path));
    if (output.format == "text" && !extension.empty() && extension != "svg" &&
        !extension.starts_with("htm"))
        diagnostics.report(Code::usage, flag_place("-o", output.path),
                           "a report is a page or a drawing",
                           "end the name in .html or .svg, or add --format");
    if (flags.watches && !is_regular_or_new(output.path))
        diagnostics.report(Code::usage, Place{}, "--watch needs a file to write again",
                           "add -o report.html");
    if (flags.watches && !is_regular_or_new(flags.file))
        diagnostics.report(Code::usage, Place{}, "--watch needs a file to read again",
                           "name the model's file");
}

// With messages and parameters in these units, in place of the author's.
Design described_in(const UnitSystem& units, Design design) {
    design.build = [units, build = std::move(design.build)](std::span<const Setting> settings,
                                                            const Model* marked,
                                                            Diagnostics& diagnostics) {
        std::optional<Model> model = build(settings, marked, diagnostics);
        if (!model) return model;
        model->units = units;
        for (Parameter& parameter : model->parameters) {
            if (const Dimension own = parameter.unit.dimension; own != dimension::none)
                parameter.unit = {unit_name_for(units, own), own, scale_for(units, own)};
        }
        return model;
    };
    return design;
}

std::optional<Findings> findings_from(const ReportFlags& flags, const Output& output,
                                      Diagnostics& diagnostics) {
    MeshOptions collision;
    read_collision_flags(flags.collision, collision, diagnostics);
    check_mesh_options(collision, diagnostics);
    if (!is_page(output) && chooses_colliders(collision))
        diagnostics.report(Code::usage, Place{}, "a drawing shows no collision shapes",
                           "leave out `meshes`, `max_hulls` and `max_vertices`, or write a page");
    const std::string units_name = flags.units.empty() ? "si" : flags.units;
    const UnitSystem units = output_units(units_name, nullptr, diagnostics);
    InputFlags input = flags.input;
    if (flags.watches) input.load.on_read = output.on_read;
    std::optional<Design> design =
        load_input(flags.file, input, MeshDetail::checked, output, diagnostics);
    if (design && !flags.units.empty() && !same_name(flags.units, "model"))
        design = described_in(units, std::move(*design));
    const std::vector<Case> cases = chosen_cases(design, flags.input, diagnostics);
    FileVerdict verdict = verdict_on(flags.file, design, cases, {output.strict}, diagnostics);
    if (!design || !verdict.evaluated) return std::nullopt;

    diagnostics.progress("drawing");
    Findings findings = findings_for(
        *design, cases, settings_from_flags("--set", flags.input.settings, diagnostics),
        std::move(verdict), diagnostics, is_page(output));
    findings.units = output_units(units_name, findings.cases.front().body.model.get(), diagnostics);
    findings.collision = collision;
    return findings;
}

// `page` is the last good one.
Outcome report(const ReportFlags& flags, const Output& output, Page& page) {
    Diagnostics diagnostics = diagnostics_for(output);
    check_destination(flags, output, diagnostics);
    const std::optional<Findings> findings = findings_from(flags, output, diagnostics);

    Outcome outcome = refusal(diagnostics);
    std::erase_if(outcome.diagnostics,
                  [](const Diagnostic& found) { return found.code == Code::check_failed; });
    outcome.repeats =
        flags.watches &&
        std::none_of(outcome.diagnostics.begin(), outcome.diagnostics.end(),
                     [](const Diagnostic& found) { return found.code == Code::usage; });
    if (!findings) {
        if (outcome.repeats && is_page(output))
            outcome.result = following_html(page, outcome.diagnostics);
        return outcome;
    }
    if (is_page(output)) page = page_of(*findings);
    outcome.result = !is_page(output) ? report_svg(*findings)
                     : flags.watches  ? following_html(page, {})
                                      : report_html(page);
    outcome.exit = output.strict && !findings->verdict.passed ? Exit::failed : Exit::done;
    return outcome;
}

}  // namespace

Command report_command() {
    const auto flags = std::make_shared<ReportFlags>();
    return {"report",
            "A page or a drawing that shows where the mass is",
            "massprop report car.json -o report.html --watch\nmassprop report car.json -o car.svg "
            "--case finish",
            with_input_flags(
                flags->input,
                with_collision_flags(
                    flags->collision,
                    {required({"FILE", "FILE", any_input, into(flags->file)}),
                     units_flag(flags->units),
                     {"--watch", "", "Write it again when an input changes; an open page follows",
                      into(flags->watches)}})),
            [flags, page = std::make_shared<Page>()](const Output& output) {
                return report(*flags, output, *page);
            },
            {"html", "svg"}};
}

}  // namespace massprop::app
