#include "massprop/diag/diagnostics.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/format.h>

#include "core/diag/limits.hpp"
#include "core/diag/source.hpp"
#include "massprop/diag/text.hpp"

namespace massprop {
namespace {

// Tells a repeat without the cost of finding its line.
std::size_t fingerprint_of(const Diagnostic& diagnostic, const Origin& origin) {
    return std::hash<std::string>()(fmt::format("{} {} {} {} {}", fmt::ptr(origin.document.get()),
                                                origin.node, origin.inner_node, field_in(origin),
                                                diagnostic.message));
}

// Any message may cite its file's words, but for these, which give only figures.
bool is_only_figures(Code code) {
    using enum Code;
    constexpr std::array codes{
        mesh_open,     mesh_reoriented,   mesh_duplicated,
        mesh_overlap,  mesh_capped,       mesh_mended,
        mesh_enclosed, mesh_cap_doubtful, mesh_enclosure_doubtful,
    };
    return std::find(codes.begin(), codes.end(), code) != codes.end();
}

void remove_quotes(Diagnostic& diagnostic) {
    Place& place = diagnostic.place;
    place = {place.file, place.line, place.column};
    diagnostic.path.clear();
    if (is_only_figures(diagnostic.code)) return;
    std::string summary(rule_for(diagnostic.code).summary);
    summary[0] = to_lower(summary[0]);
    diagnostic.message = summary + "; the file is outside the project, so it isn't quoted";
    diagnostic.hint = "to see more, name a folder that holds all the files with `root`";
}

}  // namespace

Diagnostics::Scope::Scope(Diagnostics& diagnostics, std::function<std::string()> label,
                          std::span<const Code> allowed)
    : diagnostics_(diagnostics), label_(std::move(label)), allowed_(allowed) {
    diagnostics_.scopes_.push_back(this);
}

Diagnostics::Scope::~Scope() {
    diagnostics_.scopes_.pop_back();
}

Diagnostics::Context::Context(Diagnostics& diagnostics, const std::string& text)
    : diagnostics_(diagnostics), outer_size_(diagnostics.context_.size()) {
    diagnostics_.context_ += text;
}

Diagnostics::Context::~Context() {
    diagnostics_.context_.resize(outer_size_);
}

void Diagnostics::report(Code code, const Where& where, std::string message, std::string hint) {
    report(rule_for(code).severity, code, where, std::move(message), std::move(hint));
}

void Diagnostics::report(Severity severity, Code code, const Where& where, std::string message,
                         std::string hint) {
    if (severity == Severity::error || !allows(code))
        add({code, severity, std::move(message), std::move(hint), {}, {}}, where);
}

void Diagnostics::add(Diagnostic diagnostic, const Where& where) {
    ++counts_.at(static_cast<std::size_t>(diagnostic.severity));
    const auto level =
        static_cast<std::size_t>(diagnostic.fails_checks ? Severity::error : diagnostic.severity);
    const auto* origin = std::get_if<Origin>(&where);
    const bool is_new = origin == nullptr || !origin->document ||
                        fingerprints_.insert(fingerprint_of(diagnostic, *origin)).second;
    if (kept_counts_.at(level) == limits::diagnostics_per_severity) {
        omitted_.at(level) += is_new ? 1 : 0;
        return;
    }
    diagnostic.place = origin != nullptr ? locate(*origin) : std::get<Place>(where);
    diagnostic.path = current_path();
    if (!diagnostic.place.cell.empty()) diagnostic.message.insert(0, diagnostic.place.cell + ": ");
    if (is_repeat(diagnostic)) return;
    ++kept_counts_.at(level);
    kept_.push_back(std::move(diagnostic));
    kept_contexts_.push_back(context_);
}

void Diagnostics::report_defect(Code code, const Where& where, std::string message,
                                std::string hint) {
    // It takes an error's share of the limit, so that no number of warnings can hide it.
    if (!allows(code))
        add({code, Severity::warning, std::move(message), std::move(hint), {}, {}, true}, where);
}

// A file that is included twice, or evaluated in several cases, has each fault only once.
bool Diagnostics::is_repeat(const Diagnostic& diagnostic) const {
    const Place& place = diagnostic.place;
    return std::any_of(kept_.begin(), kept_.end(), [&](const Diagnostic& kept) {
        return kept.code == diagnostic.code && kept.message == diagnostic.message &&
               kept.place.file == place.file && kept.place.line == place.line &&
               kept.place.column == place.column &&
               (place.line != 0 || kept.path == diagnostic.path);
    });
}

void Diagnostics::adopt(std::vector<Diagnostic> listed) {
    for (Diagnostic& diagnostic : listed) {
        ++counts_.at(static_cast<std::size_t>(diagnostic.severity));
        adopted_.push_back(std::move(diagnostic));
    }
}

std::string Diagnostics::name_of_option(std::string_view name) const {
    return style_.name != nullptr ? style_.name(name) : cited(name);
}

std::string Diagnostics::label_of_option(std::string_view name) const {
    return (style_.name != nullptr ? style_.name(name) : std::string(name)) + style_.separator;
}

Place Diagnostics::place_of_option(std::string_view name, std::string_view value, std::size_t begin,
                                   std::size_t end) const {
    const std::string label = label_of_option(name);
    return place_in(style_.source, label + std::string(value), label.size() + begin,
                    label.size() + std::min(end, value.size()));
}

std::size_t Diagnostics::count(Severity severity) const {
    return counts_.at(static_cast<std::size_t>(severity));
}

std::size_t Diagnostics::omitted(Severity severity) const {
    return omitted_.at(static_cast<std::size_t>(severity));
}

std::vector<Diagnostic> Diagnostics::list() const {
    std::map<std::string, std::size_t> file_order;
    for (const Diagnostic& diagnostic : kept_)
        file_order.emplace(diagnostic.place.file, file_order.size());
    const auto position = [&](const Diagnostic& d) {
        return std::tuple(file_order[d.place.file], d.place.line, d.place.column);
    };

    std::vector<Diagnostic> sorted = kept_;
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        if (withheld_files_.contains(sorted[i].place.file) && !sorted[i].place.is_unquoted)
            remove_quotes(sorted[i]);
        sorted[i].message += kept_contexts_[i];
        sorted[i].hint = spelled(sorted[i].hint);
    }
    std::stable_sort(sorted.begin(), sorted.end(), [&](const Diagnostic& a, const Diagnostic& b) {
        return position(a) < position(b);
    });
    if (const std::size_t count = omitted_[0] + omitted_[1] + omitted_[2]; count > 0) {
        sorted.push_back({Code::diagnostics_omitted,
                          Severity::note,
                          counted(count, "more diagnostic") + " left out: the limit is " +
                              std::to_string(limits::diagnostics_per_severity) +
                              " of each severity",
                          "mend these and run again",
                          {},
                          {}});
    }
    sorted.insert(sorted.end(), adopted_.begin(), adopted_.end());
    return sorted;
}

bool Diagnostics::allows(Code code) const {
    return std::any_of(scopes_.begin(), scopes_.end(), [code](const Scope* scope) {
        return std::find(scope->allowed_.begin(), scope->allowed_.end(), code) !=
               scope->allowed_.end();
    });
}

std::string Diagnostics::current_path() const {
    std::string path;
    for (const Scope* scope : scopes_) {
        if (!scope->label_) continue;
        if (!path.empty()) path += '/';
        path += scope->label_();
    }
    return path;
}

}  // namespace massprop
