#include <algorithm>

#include <fmt/format.h>

#include "core/diag/source.hpp"
#include "massprop/diag/text.hpp"
#include "write/text/verdicts.hpp"

namespace massprop {
namespace {

// The runner decodes these, and no others.
std::string escaped(std::string_view text, std::string_view special) {
    std::string safe;
    for (const char c : text) {
        if (special.find(c) != std::string_view::npos) {
            safe += fmt::format("%{:02X}", static_cast<int>(c));
        } else {
            safe += is_control(c) ? ' ' : c;
        }
    }
    return safe;
}

std::string annotation(const Diagnostic& diagnostic, const std::string& file) {
    const Place& place = diagnostic.place;
    std::string properties = "file=" + escaped(is_in_file(place) ? place.file : file, "%\r\n:,");
    if (is_in_file(place) && place.line != 0)
        properties += fmt::format(",line={},col={}", place.line, place.column);
    return fmt::format(
        "::{} {},title=massprop {}::{}\n",
        diagnostic.severity == Severity::note ? "notice" : name_of(diagnostic.severity), properties,
        rule_for(diagnostic.code).name, escaped(full_message(diagnostic), "%\r\n"));
}

}  // namespace

std::string verdicts_as_github(std::span<const FileVerdict> verdicts,
                               const VerdictOptions& /*options*/) {
    std::string text;
    for (const FileVerdict& verdict : verdicts) {
        for (const Diagnostic& diagnostic : verdict.diagnostics)
            text += annotation(diagnostic, verdict.file);
    }
    return text;
}

}  // namespace massprop
