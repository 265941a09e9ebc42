#include "massprop/report/verdicts.hpp"

#include <fmt/core.h>

#include "massprop/diag/text.hpp"
#include "massprop/report/diagnostics.hpp"
#include "massprop/report/terminal.hpp"

namespace massprop {

std::vector<Diagnostic> all_diagnostics(std::span<const FileVerdict> verdicts) {
    std::vector<Diagnostic> all;
    for (const FileVerdict& verdict : verdicts)
        all.insert(all.end(), verdict.diagnostics.begin(), verdict.diagnostics.end());
    return all;
}

std::string verdicts_as_text(std::span<const FileVerdict> verdicts, bool color) {
    std::string text;
    for (const FileVerdict& verdict : verdicts) {
        text += fmt::format(
            "{}: {}\n", printable(verdict.file),
            verdict.passed ? styled("ok", Style::green, color)
                           : styled(verdict.evaluated ? "failed" : "invalid", Style::red, color));
    }
    return text;
}

std::string verdicts_as_json(std::span<const FileVerdict> verdicts) {
    JsonWriter json;
    json.begin_object().key("version").count(output_version);
    json.key("passed").boolean(
        std::all_of(verdicts.begin(), verdicts.end(),
                    [](const FileVerdict& verdict) { return verdict.passed; }));
    json.key("files").begin_array();
    for (const FileVerdict& verdict : verdicts) {
        json.begin_object(JsonWriter::Layout::one_line)
            .member("file", verdict.file)
            .key("passed")
            .boolean(verdict.passed)
            .end();
    }
    json.end().key("checks").begin_array().end();
    write_diagnostics(json, all_diagnostics(verdicts));
    return json.end().take() + "\n";
}

}  // namespace massprop
