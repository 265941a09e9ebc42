#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/system/paths.hpp"
#include "massprop/diag/text.hpp"
#include "read/text/json_writer.hpp"
#include "write/text/verdicts.hpp"

namespace massprop {
namespace {

// Braces would mark placeholders, and "](" a link.
std::string message_text(std::string_view text) {
    std::string plain;
    for (const char c : text) {
        if (c == '(' && plain.ends_with(']')) plain += ' ';
        plain.append(c == '{' || c == '}' ? 2 : 1, c);
    }
    return plain;
}

void write_result(JsonWriter& json, const Diagnostic& diagnostic, const std::string& file,
                  std::size_t rule) {
    const Place& place = diagnostic.place;
    json.begin_object()
        .member("ruleId", rule_for(diagnostic.code).name)
        .key("ruleIndex")
        .count(rule);
    json.member("level", name_of(diagnostic.severity));
    json.key("message").begin_object().member("text", message_text(full_message(diagnostic))).end();
    // Code scanning drops a result that has no place, so a flag's fault is put on the file.
    json.key("locations").begin_array().begin_object().key("physicalLocation").begin_object();
    json.key("artifactLocation")
        .begin_object()
        .member("uri", uri_of(is_in_file(place) ? place.file : file))
        .end();
    if (is_in_file(place) && place.line != 0)
        json.key("region")
            .begin_object(JsonWriter::Layout::one_line)
            .key("startLine")
            .count(place.line)
            .key("startColumn")
            .count(place.column)
            .end();
    json.end().end().end().end();
}

void write_tool(JsonWriter& json, std::span<const Code> codes, std::string_view version) {
    json.key("tool")
        .begin_object()
        .key("driver")
        .begin_object()
        .member("name", "massprop")
        .member("version", version);
    json.key("rules").begin_array();
    for (const Code code : codes) {
        const Rule& rule = rule_for(code);
        json.begin_object().member("id", rule.name);
        json.key("shortDescription")
            .begin_object(JsonWriter::Layout::one_line)
            .member("text", rule.summary)
            .end();
        json.key("defaultConfiguration")
            .begin_object(JsonWriter::Layout::one_line)
            .member("level", name_of(rule.severity))
            .end();
        json.end();
    }
    json.end().end().end();
}

}  // namespace

std::string verdicts_as_sarif(std::span<const FileVerdict> verdicts,
                              const VerdictOptions& options) {
    std::set<Code> used;
    for (const Diagnostic& diagnostic : all_diagnostics(verdicts)) used.insert(diagnostic.code);
    const std::vector<Code> codes(used.begin(), used.end());

    JsonWriter json;
    json.begin_object().member("$schema",
                               "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
                               "sarif-schema-2.1.0.json");
    json.member("version", "2.1.0").key("runs").begin_array().begin_object();
    write_tool(json, codes, options.version);
    json.member("columnKind", "unicodeCodePoints").key("results").begin_array();
    for (const FileVerdict& verdict : verdicts) {
        for (const Diagnostic& diagnostic : verdict.diagnostics)
            write_result(
                json, diagnostic, verdict.file,
                static_cast<std::size_t>(std::find(codes.begin(), codes.end(), diagnostic.code) -
                                         codes.begin()));
    }
    return json.end().end().end().end().take() + "\n";
}

}  // namespace massprop
