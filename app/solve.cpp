#include "commands.hpp"
#include "massprop/diag/fault.hpp"
#include "massprop/diag/text.hpp"
#include "massprop/report/solution.hpp"

namespace massprop::app {
namespace {

std::vector<Goal> goals_from(const std::vector<std::string>& texts, const Model& model,
                             Diagnostics& diagnostics) {
    std::vector<Goal> goals;
    for (const Setting& given : settings_from_flags("--target", texts, diagnostics)) {
        const std::optional<Metric> metric = reporting(
            given.name_at, diagnostics, [&] { return find_metric(given.name, model.vehicle); });
        if (const auto value =
                metric ? goal_from_flag(given, *metric, model.units, diagnostics) : std::nullopt)
            goals.push_back({*metric, *value, given.value_at});
    }
    return goals;
}

}  // namespace

Outcome solve(const SolveFlags& options, const Output& output) {
    Diagnostics diagnostics(output.progress);
    const std::optional<Design> design =
        load_input(options.file, options.input, MeshDetail::totals, diagnostics);
    const std::optional<Body> start = chosen_body(design, options.input, diagnostics);
    if (!start) return refusal(diagnostics);
    const std::vector<Goal> goals = goals_from(options.goals, *start->model, diagnostics);
    if (diagnostics.errors() > 0) return refusal(diagnostics);

    std::vector<Unknown> unknowns;
    for (const std::string& name : options.unknowns)
        unknowns.push_back({std::string(trimmed(name)), flag_place("--vary", name)});
    const Case chosen = chosen_cases(design, options.input, diagnostics).front();
    const std::optional<Solution> solution =
        massprop::solve(*design, chosen, *start, unknowns, goals, diagnostics);
    if (!solution) return refusal(diagnostics);

    const std::vector<Diagnostic> remarks = diagnostics.list();
    return {output.format == "json" ? solution_json(*solution, goals, remarks)
                                    : render(solution_tables(*solution, goals), output),
            remarks, solution->is_reached ? Exit::done : Exit::failed};
}

}  // namespace massprop::app
