#include "analysis/wording.hpp"

#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "massprop/diag/text.hpp"

namespace massprop {
namespace {

std::vector<Parameter> swept_in(const CheckResult& result) {
    std::vector<Parameter> swept;
    for (const std::string& name : result.check.sweep) {
        Parameter& parameter = swept.emplace_back(*find_named(result.parameters, name));
        // The search comes no nearer than this to a worst case at zero.
        const double min = parameter.min.value_or(0);
        const double max = parameter.max.value_or(0);
        if (min <= 0 && max >= 0 && std::abs(parameter.value) < 1e-7 * (max - min))
            parameter.value = 0;
    }
    return swept;
}

std::string remedy_for(const CheckResult& result, std::string_view given_flags) {
    std::string flags = "`parts`" + std::string(given_flags);
    if (result.case_name != default_case) flags += " `case` " + cited(result.case_name);
    for (const Parameter& parameter : swept_in(result))
        flags += fmt::format(" `set` {}={:.9g}", parameter.name,
                             from_si(parameter.value, parameter.unit.scale));
    std::string hint = "see the parts there with: `compute` " + flags;
    if (!result.contributors.empty())
        hint += "; the tolerances that matter most: " + describe_contributors(result.contributors);
    if (result.check.tolerances && !std::isfinite(result.margin))
        hint += "; they may add up to more than the whole mass";
    return hint;
}

}  // namespace

std::string describe_values(std::span<const Parameter> parameters) {
    std::vector<std::string> values;
    for (const Parameter& parameter : parameters)
        values.push_back(parameter.name + " = " + describe(parameter.value, parameter.unit));
    return fmt::to_string(fmt::join(values, ", "));
}

std::string describe_value(const CheckResult& result) {
    if (const auto* envelope = std::get_if<Envelope>(&result.check.test))
        return describe(result.value.x, envelope->x, result.units) + ", " +
               describe(result.value.y, envelope->y, result.units);
    return describe(result.value.x, std::get<Limits>(result.check.test).metric, result.units);
}

std::string describe_limits(const CheckResult& result) {
    const auto* limits = std::get_if<Limits>(&result.check.test);
    if (limits == nullptr) return "envelope";
    const auto show = [&](double limit) { return describe(limit, limits->metric, result.units); };
    if (limits->min && limits->max) return show(*limits->min) + " to " + show(*limits->max);
    return limits->min ? "at least " + show(*limits->min) : "at most " + show(*limits->max);
}

std::string describe_margin(const CheckResult& result) {
    const auto* limits = std::get_if<Limits>(&result.check.test);
    return limits != nullptr ? describe(result.margin, limits->metric, result.units)
                             : fmt::format("{:.3g}% of its size", 100 * result.margin);
}

std::string describe_conditions(const CheckResult& result) {
    std::vector<std::string> conditions;
    if (result.case_name != default_case) conditions.push_back("case " + cited(result.case_name));
    if (!result.check.sweep.empty()) conditions.push_back(describe_values(swept_in(result)));
    if (result.check.tolerances) {
        conditions.push_back(fmt::format(
            "{} tolerances{}", result.check.tolerances == Stacking::rss ? "rss" : "worst-case",
            result.is_bound ? " (a bound)" : ""));
    }
    return fmt::to_string(fmt::join(conditions, ", "));
}

std::string describe_contributors(std::span<const Contributor> contributors) {
    std::vector<std::string> shares;
    for (const Contributor& contributor : contributors)
        shares.push_back(fmt::format("{} {:.0f}%", contributor.path, 100 * contributor.share));
    return fmt::to_string(fmt::join(shares, ", "));
}

std::string describe(const CheckResult& result) {
    const std::string subject = subject_of(result.check);
    const std::string conditions = describe_conditions(result);
    const bool is_envelope = std::holds_alternative<Envelope>(result.check.test);
    const std::string limits =
        is_envelope ? fmt::format("are {}, {} the envelope", describe_value(result),
                                  result.passed ? "inside" : "outside")
                    : fmt::format("is {}, {} must be {}", describe_value(result),
                                  result.passed ? "and" : "but", describe_limits(result));
    return fmt::format(
        "{}{} {}; the margin is {}{}", result.check.name == subject ? "" : result.check.name + ": ",
        subject, limits, describe_margin(result), conditions.empty() ? "" : ", with " + conditions);
}

void report_failures(std::span<const CheckResult> results, std::string_view given_flags,
                     Diagnostics& diagnostics) {
    for (const CheckResult& result : results) {
        if (!result.passed)
            diagnostics.report(result.check.severity, Code::check_failed, result.check.origin,
                               describe(result), remedy_for(result, given_flags));
    }
}

}  // namespace massprop
