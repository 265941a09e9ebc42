#include "massprop/tables/outline.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include <fmt/format.h>

#include "massprop/diag/limits.hpp"
#include "massprop/diag/text.hpp"

namespace massprop {
namespace {

constexpr std::size_t several = std::numeric_limits<std::size_t>::max();

std::string_view unescaped(std::string_view text) {
    return text.starts_with('\'') && trimmed(text.substr(1)).find_first_of("=+-@") == 0
               ? text.substr(1)
               : text;
}

bool names_total(std::string_view name) {
    constexpr std::array<std::string_view, 7> names{
        "total", "totals", "sum", "combined", "grand total", "total mass", "total weight"};
    if (name.ends_with(':')) name.remove_suffix(1);
    return std::any_of(names.begin(), names.end(),
                       [&](std::string_view known) { return same_name(known, name); });
}

bool is_name(const Column& column) {
    return column.kind != nullptr && column.kind->name == "name";
}

bool is_total(const Sheet& sheet, const Record& row) {
    for (std::size_t i = 0; i < row.size(); ++i) {
        if ((is_name(sheet.columns[i]) || name_in(sheet, row).empty()) && names_total(row[i].text))
            return true;
    }
    return false;
}

// A parent may go by its name or by its id.
std::unordered_map<std::string_view, std::size_t> rows_by_name(const Sheet& sheet) {
    std::unordered_map<std::string_view, std::size_t> rows;
    for (std::size_t column = 0; column < sheet.columns.size(); ++column) {
        for (std::size_t i = 0; is_name(sheet.columns[column]) && i < sheet.rows.size(); ++i) {
            std::size_t& row =
                rows.try_emplace(unescaped(sheet.rows[i][column].text), i).first->second;
            if (row != i) row = several;
        }
    }
    return rows;
}

void link_parents(const Sheet& sheet, const Source& source, Outline& outline,
                  Diagnostics& diagnostics) {
    std::unordered_map<std::string_view, std::size_t> rows;
    for (std::size_t i = 0; i < sheet.rows.size(); ++i) {
        const Field* parent = find_cell(sheet, sheet.rows[i], "parent");
        if (parent != nullptr && rows.empty()) rows = rows_by_name(sheet);
        const auto found = parent != nullptr ? rows.find(unescaped(parent->text)) : rows.end();
        const bool is_linked = found != rows.end() && found->second != several;
        (is_linked ? outline.children[found->second] : outline.roots).push_back(i);
        if (is_linked || parent == nullptr ||
            diagnostics.errors() > limits::diagnostics_per_severity)
            continue;
        std::vector<std::string_view> names;
        for (const Record& row : sheet.rows) names.push_back(name_in(sheet, row));
        if (found != rows.end()) {
            diagnostics.report(Code::table_invalid, place_in(source, parent->span),
                               "several rows are named " + cited(parent->text),
                               "give the parent a name of its own");
        } else {
            diagnostics.report(Code::unknown_name, place_in(source, parent->span),
                               "unknown parent " + cited(parent->text),
                               closest(parent->text, names)
                                   ? suggestion(parent->text, names)
                                   : "add a row of that name, with its mass left empty");
        }
    }
}

void check_nesting(const Sheet& sheet, const Source& source, const Outline& outline,
                   Diagnostics& diagnostics) {
    std::vector<bool> is_reached(sheet.rows.size());
    std::vector<std::size_t> level = outline.roots;
    for (std::size_t depth = 0; !level.empty(); ++depth) {
        if (depth > limits::group_depth) {
            return diagnostics.report(
                Code::limit_exceeded, place_in(source, span_of(sheet.rows[level[0]])),
                fmt::format("rows are nested past the limit of {}", limits::group_depth),
                "flatten them");
        }
        std::vector<std::size_t> next;
        for (const std::size_t row : level) {
            is_reached[row] = true;
            next.insert(next.end(), outline.children[row].begin(), outline.children[row].end());
        }
        level = std::move(next);
    }
    for (std::size_t i = 0; i < sheet.rows.size(); ++i) {
        if (is_reached[i]) continue;
        return diagnostics.report(
            Code::table_invalid, place_in(source, find_cell(sheet, sheet.rows[i], "parent")->span),
            "the parents of " + cited(name_in(sheet, sheet.rows[i])) + " run in a cycle",
            "leave the top row's parent empty");
    }
}

void warn_of_inner_totals(const Sheet& sheet, const Source& source, const Outline& outline,
                          Diagnostics& diagnostics) {
    for (std::size_t i = 0; i < sheet.rows.size(); ++i) {
        const std::string name = lower_case(name_in(sheet, sheet.rows[i]));
        const bool is_suspect = names_total(name) || name.starts_with("total ") ||
                                name.ends_with(" total") ||
                                name.find("subtotal") != std::string::npos ||
                                name.find("sub-total") != std::string::npos;
        if (!is_suspect || i == outline.total || !outline.children[i].empty()) continue;
        diagnostics.report(
            Code::subtotal_counted, place_in(source, span_of(sheet.rows[i])),
            cited(name_in(sheet, sheet.rows[i])) + " looks like a subtotal, but is added as a part",
            "remove the row, or name it as the 'parent' of the rows that it sums");
    }
}

}  // namespace

std::string_view name_in(const Sheet& sheet, const Record& row) {
    const Field* name = find_cell(sheet, row, "name");
    for (std::size_t i = 0; name == nullptr && i < row.size(); ++i) {
        if (is_name(sheet.columns[i]) && !row[i].text.empty()) name = &row[i];
    }
    return name != nullptr ? unescaped(name->text) : "";
}

std::optional<Outline> outline_of(const Sheet& sheet, const Source& source,
                                  Diagnostics& diagnostics) {
    const std::size_t errors = diagnostics.errors();
    Outline outline{.children = std::vector<std::vector<std::size_t>>(sheet.rows.size())};
    link_parents(sheet, source, outline, diagnostics);
    check_nesting(sheet, source, outline, diagnostics);
    if (diagnostics.errors() > errors) return std::nullopt;

    // A total with nothing above it is the body itself, as `compute` writes it.
    const std::size_t last = sheet.rows.size() - 1;
    if (last == 0) return outline;
    if (outline.roots.back() == last && outline.children[last].empty() &&
        is_total(sheet, sheet.rows[last])) {
        outline.total = last;
        outline.roots.pop_back();
    }
    warn_of_inner_totals(sheet, source, outline, diagnostics);
    return outline;
}

}  // namespace massprop
