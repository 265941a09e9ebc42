#include "read/robot/mistakes.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/diag/limits.hpp"
#include "massprop/diag/text.hpp"

namespace massprop {

void report_if_empty(const Element& element, const char* attribute, std::string_view assumed,
                     Diagnostics& diagnostics) {
    if (!element || (attribute != nullptr && !element.has(attribute)) ||
        !element.text(attribute).empty())
        return;
    diagnostics.report(
        Code::value_assumed, element.origin(),
        fmt::format("{} is empty, and is taken as {}", element.subject(attribute), assumed),
        "fill it in");
}

void report_if_leaderless(const Element& mimic, std::span<const std::string_view> joints,
                          Diagnostics& diagnostics) {
    const std::string_view leader = mimic.text("joint");
    if (leader.empty() || std::binary_search(joints.begin(), joints.end(), leader)) return;
    // Past the limit a note isn't shown, and a suggestion is slow among many joints.
    const bool is_shown = diagnostics.count(Severity::note) < limits::diagnostics_per_severity;
    diagnostics.report(
        Severity::note, Code::unknown_name, mimic.origin(),
        "the mimic follows the unknown joint " + cited(leader) + ", which is taken to stay at 0",
        is_shown ? suggestion(leader, joints) : "name a joint");
}

std::vector<std::string_view> joint_names_in(const Element& holder) {
    std::vector<std::string_view> names;
    for (const Element& joint : holder.children("joint")) names.push_back(joint.text("name"));
    std::sort(names.begin(), names.end());
    return names;
}

}  // namespace massprop
