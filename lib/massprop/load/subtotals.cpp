#include "massprop/load/subtotals.hpp"

#include <cmath>

#include <fmt/format.h>

#include "massprop/diag/limits.hpp"
#include "massprop/diag/text.hpp"
#include "massprop/model/weigh.hpp"
#include "massprop/syntax/delimited.hpp"

namespace massprop {
namespace {

double mass_of(const Model& model, const std::vector<Weight>& weights,
               const std::vector<std::size_t>& group) {
    const std::vector<Part>* parts = &model.parts;
    const std::vector<Weight>* contents = &weights;
    for (const std::size_t index : group) {
        parts = &group_in((*parts)[index])->parts;
        contents = &(*contents)[index].contents;
    }
    double mass = 0;
    for (std::size_t i = 0; i < parts->size(); ++i)
        mass += static_cast<double>(copies_of((*parts)[i])) * (*contents)[i].in_part.mass;
    return mass;
}

}  // namespace

void check_subtotals(const PartsTable& table, const Model& model, Diagnostics& diagnostics) {
    Diagnostics reported_by_evaluate;
    const std::vector<Weight> weights = weigh(model, reported_by_evaluate);
    if (reported_by_evaluate.errors() > 0) return;
    const auto show = [&](double mass) { return describe(mass, dimension::mass, model.units); };
    for (const Subtotal& subtotal : table.subtotals) {
        const double sum =
            mass_of(model, weights, subtotal.group) - (subtotal.is_counted ? subtotal.mass : 0);
        const bool agrees = std::abs(subtotal.mass - sum) <= 0.005 * std::abs(sum);
        if (agrees != subtotal.is_counted) continue;
        const bool is_shown =
            diagnostics.count(Severity::warning) < limits::diagnostics_per_severity;
        const Place place = is_shown ? place_in(table.tree->source(), subtotal.span) : Place{};
        if (subtotal.is_counted) {
            diagnostics.report(
                Code::subtotal_counted, place,
                "the last row weighs as much as all the others, and is added as a part",
                "if it is their total, name it 'total'; if not, give it a position");
        } else {
            diagnostics.report(
                Code::subtotal_differs, place,
                fmt::format("{} is stated as {}, but its rows add up to {}",
                            subtotal.name.empty() ? "the total" : cited(subtotal.name),
                            show(subtotal.mass), show(sum)),
                "the sum is used; look for a missing row, or give a parent's own mass a row under "
                "it");
        }
    }
}

}  // namespace massprop
