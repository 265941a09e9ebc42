#include "commands.hpp"
#include "massprop/report/verdicts.hpp"
#include "massprop/system/files.hpp"

namespace massprop::app {

Outcome check(const CheckFlags& options, const Output& output) {
    InputFlags input = options.input;
    input.mesh.needs_mass = false;
    std::vector<FileVerdict> verdicts;
    Exit exit = Exit::done;
    for (const std::string& file : options.files) {
        Diagnostics diagnostics(output.progress);
        const bool has_body =
            evaluated(load_input(file, input, MeshDetail::checked, diagnostics), diagnostics)
                .has_value();
        verdicts.push_back({display_name(file), has_body,
                            has_body && !fails_strictly(diagnostics.list(), output),
                            diagnostics.list()});
        if (!has_body) exit = Exit::no_answer;
    }
    return {output.format == "json" ? verdicts_as_json(verdicts)
                                    : verdicts_as_text(verdicts, shows_color(output)),
            all_diagnostics(verdicts), exit};
}

}  // namespace massprop::app
