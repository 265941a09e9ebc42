#include "read/table/outline.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>

#include "core/diag/limits.hpp"
#include "massprop/diag/text.hpp"
#include "read/table/indents.hpp"

namespace massprop {
namespace {

constexpr std::size_t several = std::numeric_limits<std::size_t>::max();

std::string_view unescaped(std::string_view text) {
    return text.starts_with('\'') && trimmed(text.substr(1)).find_first_of("=+-@") == 0
               ? text.substr(1)
               : text;
}

std::string name_key(std::string_view name) {
    return replaced(replaced(unescaped(name), "\u00a0", " "), "\u202f", " ");
}

// A parent may go by its name or its id, or failing those by its description or number.
std::unordered_map<std::string, std::size_t> rows_by_name(const Sheet& sheet) {
    std::unordered_map<std::string, std::size_t> all;
    for (const std::string_view kind : {"name", "description", "number"}) {
        std::unordered_map<std::string, std::size_t> rows;
        for (std::size_t column = 0; column < sheet.columns.size(); ++column) {
            for (std::size_t i = 0; holds(sheet.columns[column], kind) && i < sheet.rows.size();
                 ++i) {
                std::size_t& row =
                    rows.try_emplace(name_key(sheet.rows[i][column].text), i).first->second;
                if (row != i) row = several;
            }
        }
        all.merge(rows);
    }
    return all;
}

void report_parent(const Sheet& sheet, const Field& parent, bool is_shared, const Source& source,
                   Diagnostics& diagnostics) {
    if (is_shared)
        return report_at(Code::table_invalid, source, parent.span,
                         "several rows are named " + cited(parent.text),
                         "give the parent a name of its own", diagnostics);
    std::vector<std::string_view> names;
    for (const Record& row : sheet.rows) names.push_back(name_in(sheet, row));
    report_at(Code::unknown_name, source, parent.span, "unknown parent " + cited(parent.text),
              closest(parent.text, names) ? suggestion(parent.text, names)
                                          : "add a row of that name, with its mass left empty",
              diagnostics);
}

Outline outline_by_parents(const Sheet& sheet, const Source& source, Diagnostics& diagnostics) {
    Outline outline{.children = std::vector<Rows>(sheet.rows.size())};
    const auto rows = rows_by_name(sheet);
    for (std::size_t i = 0; i < sheet.rows.size(); ++i) {
        const Field* parent = find_cell(sheet, sheet.rows[i], "parent");
        const auto found = parent != nullptr ? rows.find(name_key(parent->text)) : rows.end();
        const bool is_linked = found != rows.end() && found->second != several;
        (is_linked ? outline.children[found->second] : outline.roots).push_back(i);
        if (!is_linked && parent != nullptr &&
            diagnostics.errors() <= limits::diagnostics_per_severity)
            report_parent(sheet, *parent, found != rows.end(), source, diagnostics);
    }
    return outline;
}

// It stands where the row `like` does.
std::size_t add_group_row(Sheet& sheet, Outline& outline, std::string name, std::size_t like) {
    const std::size_t column = column_for(sheet, "name");
    Record row(sheet.columns.size(), {"", span_of(sheet.rows[like])});
    row[column].text = std::move(name);
    sheet.rows.push_back(std::move(row));
    sheet.blocks.push_back(sheet.blocks[like]);
    outline.children.emplace_back();
    return sheet.rows.size() - 1;
}

// "arm/3\/4 bolt" has the steps "arm" and "3/4 bolt".
std::vector<std::string> steps_of(std::string_view path) {
    std::vector<std::string> steps(1);
    for (std::size_t i = 0; i < path.size(); ++i) {
        if (path[i] == '/' && steps.size() <= limits::group_depth) {
            steps.emplace_back();
            continue;
        }
        if (path.substr(i).starts_with("\\/")) ++i;
        steps.back() += path[i];
    }
    return steps;
}

Outline outline_by_paths(Sheet& sheet) {
    const std::size_t rows = sheet.rows.size();
    Outline outline{.children = std::vector<Rows>(rows)};
    std::map<std::pair<std::size_t, std::string>, std::size_t> groups;
    for (std::size_t i = 0; i < rows; ++i) {
        std::vector<std::string> steps = steps_of(unescaped(sheet.rows[i].front().text));
        std::size_t parent = several;
        const auto adopt = [&](std::size_t row) {
            (parent == several ? outline.roots : outline.children[parent]).push_back(row);
        };
        for (const std::string& step : std::span(steps).first(steps.size() - 1)) {
            const auto [group, is_new] = groups.try_emplace({parent, step});
            if (is_new) adopt(group->second = add_group_row(sheet, outline, step, i));
            parent = group->second;
        }
        adopt(i);
        sheet.rows[i].front().text = std::move(steps.back());
    }
    return outline;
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

// A sheet with merged cells names each subsystem only on its first row.
bool has_merged_cells(const Sheet& sheet, std::size_t column) {
    return std::adjacent_find(
               sheet.rows.begin(), sheet.rows.end(), [&](const Record& row, const Record& next) {
                   return !row[column].text.empty() && row[column].text == next[column].text;
               }) == sheet.rows.end();
}

}  // namespace

std::string_view name_in(const Sheet& sheet, const Record& row) {
    for (const std::string_view kind : {"name", "description"}) {
        if (const Field* best = find_cell(sheet, row, kind)) return unescaped(best->text);
        for (std::size_t i = 0; i < row.size(); ++i) {
            if (holds(sheet.columns[i], kind) && !row[i].text.empty())
                return unescaped(row[i].text);
        }
    }
    return "";
}

bool is_own_output(const Sheet& sheet) {
    const std::vector<std::string_view> own =
        split("name mass x y z ixx iyy izz ixy ixz iyz products", ' ');
    return sheet.columns.size() >= own.size() &&
           std::equal(own.begin(), own.end(), sheet.columns.begin(),
                      [](std::string_view name, const Column& column) {
                          return column.heading.text ==
                                 (column.unit ? fmt::format("{} ({})", name, column.unit_text)
                                              : std::string(name));
                      });
}

std::optional<Outline> outline_of(Sheet& sheet, std::vector<RowFigures>& figures,
                                  const Source& source, Diagnostics& diagnostics) {
    const std::size_t errors = diagnostics.errors();
    Outline outline = find_column(sheet, "parent") ? outline_by_parents(sheet, source, diagnostics)
                      : is_own_output(sheet)
                          ? outline_by_paths(sheet)
                          : outline_by_indents(sheet, figures, source, diagnostics);
    figures.resize(sheet.rows.size());
    check_nesting(sheet, source, outline, diagnostics);
    if (diagnostics.errors() > errors) return std::nullopt;
    return outline;
}

void group_by_subsystem(Sheet& sheet, Outline& outline) {
    const std::optional<std::size_t> column = find_column(sheet, "subsystem");
    if (!column) return;
    std::vector<std::string> names;
    const bool carries_down = has_merged_cells(sheet, *column);
    for (const Record& row : sheet.rows) {
        const std::string& own = row[*column].text;
        names.push_back(own.empty() && carries_down && !names.empty() ? names.back() : own);
    }
    std::unordered_map<std::string, std::size_t> groups;
    for (const std::size_t row : std::exchange(outline.roots, {})) {
        if (names[row].empty()) {
            outline.roots.push_back(row);
            continue;
        }
        const auto [group, is_new] = groups.try_emplace(name_key(names[row]));
        if (is_new)
            outline.roots.push_back(group->second = add_group_row(sheet, outline, names[row], row));
        outline.children[group->second].push_back(row);
    }
}

}  // namespace massprop
