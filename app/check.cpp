#include "commands.hpp"
#include "massprop/load/load.hpp"
#include "massprop/model/evaluate.hpp"
#include "massprop/report/verdicts.hpp"
#include "massprop/system/files.hpp"

namespace massprop::app {

Outcome check(const CheckFlags& options, const Output& output) {
    std::vector<FileVerdict> verdicts;
    Exit exit = Exit::done;
    for (const std::string& file : options.files) {
        Diagnostics diagnostics;
        std::optional<Model> model = load_model(file, diagnostics);
        const bool evaluated = model && evaluate(std::move(*model), diagnostics);
        verdicts.push_back({display_name(file), evaluated,
                            evaluated && !fails_strictly(diagnostics.list(), output),
                            diagnostics.list()});
        if (!evaluated) exit = Exit::no_answer;
    }
    return {output.format == "json" ? verdicts_as_json(verdicts)
                                    : verdicts_as_text(verdicts, shows_color(output)),
            all_diagnostics(verdicts), exit};
}

}  // namespace massprop::app
