#include "outcome.hpp"

#include <algorithm>
#include <cstdio>

#include "massprop/diag/source.hpp"
#include "massprop/report/diagnostics.hpp"
#include "massprop/system/files.hpp"

namespace massprop::app {
namespace {

void print(const std::vector<Diagnostic>& diagnostics) {
    if (!diagnostics.empty())
        std::fputs(diagnostics_as_text(diagnostics, massprop::shows_color(stderr)).c_str(), stderr);
}

}  // namespace

Outcome refusal(const Diagnostics& diagnostics) {
    return {std::nullopt, diagnostics.list(), Exit::no_answer};
}

Place flag_place(std::string_view flag, std::string_view value) {
    const std::string line = std::string(flag) + " " + std::string(value);
    return place_in(command_line_name, line, flag.size() + 1, line.size());
}

bool shows_color(const Output& output) {
    return output.path == "-" && massprop::shows_color(stdout);
}

bool fails_strictly(const std::vector<Diagnostic>& diagnostics, const Output& output) {
    return output.strict &&
           std::any_of(diagnostics.begin(), diagnostics.end(),
                       [](const Diagnostic& d) { return d.severity == Severity::warning; });
}

std::string render(const std::vector<Table>& tables, const Output& output) {
    return output.format == "markdown" ? to_markdown(tables) : to_text(tables, shows_color(output));
}

Exit deliver(const Outcome& outcome, const Output& output) {
    print(outcome.diagnostics);
    Diagnostics failure;
    if (outcome.result) {
        write_file(output.path, *outcome.result, failure);
    } else if (output.format == "json") {
        // Never to the file, which keeps its last good result.
        write_file("-", refusal_as_json(outcome.diagnostics), failure);
    }
    print(failure.list());
    if (failure.errors() > 0) return Exit::no_answer;
    return outcome.exit == Exit::done && fails_strictly(outcome.diagnostics, output) ? Exit::failed
                                                                                     : outcome.exit;
}

}  // namespace massprop::app
