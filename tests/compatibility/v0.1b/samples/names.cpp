// Uses each name in the table of this release's docs/library.md, as its headers declared it.
#include <cmath>

#include <massprop/analysis/diff.hpp>
#include <massprop/analysis/metrics.hpp>
#include <massprop/analysis/solve.hpp>
#include <massprop/analysis/verdict.hpp>
#include <massprop/emit/emit.hpp>
#include <massprop/load/load.hpp>
#include <massprop/model/evaluate.hpp>
#include <massprop/motion/dynamics.hpp>
#include <massprop/motion/kinematics.hpp>

namespace {

using namespace massprop;

bool is_near(double got, double want) {
    return std::abs(got - want) < 1e-6 * std::abs(want);
}

bool builds_a_model() {
    Diagnostics diagnostics;
    const Part block{.content = Solid{Box{{1, 2, 3}}}, .density = 100};
    const Part hole{.content = Solid{Box{{0.5, 0.5, 9}}}, .subtract = true};
    const Part pair{.content = group_of({block, hole}),
                    .parent_from_part = {.position = {0, 5, 0}},
                    .repeat = Repeat{.step = Vec3{4, 0, 0}, .count = 2},
                    .role = Role::mass,
                    .overlap = Overlap::merge};
    Model model{.parts = {pair}};
    model.accuracy = 1e-8;
    std::optional<Body> body;
    body = evaluate(model, diagnostics);
    if (!body) return false;
    const std::vector<PlacedMass> pieces{{{}, body->total}, {{}, body->total}};
    return body->parts.size() == 4 && is_near(combine(pieces).mass, 2100) &&
           body->principal.moments.x > 0 &&
           is_near(moment_about_axis(body->masses, {}, {0, 0, 1}),
                   inertia_about(body->total, {}).zz) &&
           radii_of_gyration(body->total).x > 0 &&
           emit(*body, "ode", {.name = "pair"}, diagnostics) && !target_summaries().empty();
}

bool works_on_a_design() {
    Diagnostics diagnostics;
    const std::optional<Design> design = load_design("race_car.json", diagnostics);
    std::optional<Model> model = load_model("race_car.json", diagnostics);
    if (!design || !model) return false;
    const std::vector<Case> cases = all_cases(*design);
    const Metric mass = find_metric("mass", model->vehicle);
    const std::optional<Body> start = evaluate(std::move(*model), diagnostics);
    if (!start) return false;
    const auto solution = solve(*design, cases.front(), *start, std::array{Unknown{"ballast"}},
                                std::array{Goal{mass, 580}}, diagnostics);
    return solution && is_near(value_of(mass, solution->body), 580) &&
           is_near(difference(*start, solution->body).change.mass, 580 - start->total.mass) &&
           run_checks(*design, cases, diagnostics) &&
           verdict_on("car", design, cases, {}, diagnostics).passed;
}

bool reads_meshes_and_text() {
    Diagnostics diagnostics;
    const std::optional<Mesh> pulley =
        load_mesh("pulley.obj", diagnostics, {.part = {{"unit", "mm"}}});
    if (!pulley) return false;
    const auto body =
        evaluate({.parts = {{.content = Solid{*pulley}, .density = 1000}}}, diagnostics);
    return body && is_near(body->total.mass, 0.068) &&
           parse_model(R"({"parts": [{"include": "held.json"}]})", "a.json", diagnostics,
                       {.files = {{"held.json", R"({"parts": [{"shape": "point", "mass": 1}]})"}}});
}

}  // namespace

int main() {
    return builds_a_model() && works_on_a_design() && reads_meshes_and_text() ? 0 : 1;
}
