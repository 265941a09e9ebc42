#include "commands.hpp"
#include "massprop/analysis/wording.hpp"
#include "massprop/diag/text.hpp"
#include "massprop/report/verdicts.hpp"
#include "massprop/system/files.hpp"

namespace massprop::app {
namespace {

FileVerdict verdict_on(const std::string& file, const InputFlags& flags, const Output& output) {
    Diagnostics diagnostics(output.progress);
    const std::optional<Design> design = load_input(file, flags, MeshDetail::checked, diagnostics);
    const std::vector<Case> cases = chosen_cases(design, flags, diagnostics);
    std::optional<std::vector<CheckResult>> results =
        cases.empty() ? std::nullopt : run_checks(*design, cases, diagnostics);
    if (diagnostics.errors() > 0)
        return {.file = display_name(file), .diagnostics = diagnostics.list()};
    report_failures(*results, diagnostics);
    const bool passed = diagnostics.errors() == 0 && !fails_strictly(diagnostics.list(), output);
    return {display_name(file), true, passed, std::move(*results), diagnostics.list()};
}

}  // namespace

Outcome check(const CheckFlags& options, const Output& output) {
    InputFlags input = options.input;
    input.mesh.needs_mass = false;
    std::vector<FileVerdict> verdicts;
    Exit exit = Exit::done;
    for (const std::string& file : options.files) {
        const FileVerdict& verdict = verdicts.emplace_back(verdict_on(file, input, output));
        exit = std::max(exit, !verdict.evaluated ? Exit::no_answer
                              : verdict.passed   ? Exit::done
                                                 : Exit::failed);
    }
    const VerdictFormat& format = *find_named(verdict_formats(), output.format);
    return {format.write(verdicts, {shows_color(output), output.strict, MASSPROP_VERSION}),
            all_diagnostics(verdicts), exit};
}

}  // namespace massprop::app
