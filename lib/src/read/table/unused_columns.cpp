#include "read/table/unused_columns.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "massprop/diag/text.hpp"
#include "read/table/figures.hpp"

namespace massprop {
namespace {

bool mentions(std::string_view heading, std::string_view words) {
    std::string text = lower_case(heading);
    std::replace_if(
        text.begin(), text.end(), [](char c) { return is_ascii(c) && !is_letter(c); }, ' ');
    const std::vector<std::string_view> found = split(text, ' ');
    const std::vector<std::string_view> wanted = split(words, ' ');
    return std::find_first_of(found.begin(), found.end(), wanted.begin(), wanted.end()) !=
           found.end();
}

// By the unit of its heading or of its cells, or else by its name.
Dimension apparent_dimension(const Sheet& sheet, std::size_t index) {
    const Column& column = sheet.columns[index];
    if (!has_numbers(sheet, index)) return dimension::none;
    const std::string& heading = column.heading.text;
    for (const std::string& text : {column.unit_text, split_heading(heading).unit}) {
        if (const auto unit = unit_in_heading(text)) return unit->dimension;
    }
    const auto filled = std::find_if(sheet.rows.begin(), sheet.rows.end(),
                                     [&](const Record& row) { return !row[index].text.empty(); });
    if (const auto quantity = quantity_in((*filled)[index].text); quantity && quantity->unit)
        return quantity->dimension;
    if (mentions(heading, "moment mom")) return first_moment;
    if (mentions(heading, "x y z arm cg cog com lcg tcg vcg fs bl wl offset distance"))
        return dimension::length;
    return mentions(heading, "mass weight wt gewicht masse massa masa peso poids") &&
                   !mentions(heading, "share percent fraction ratio class rank")
               ? dimension::mass
               : dimension::none;
}

// The field that the column may have been meant for, or nothing.
std::string field_in_doubt(const Sheet& sheet, std::size_t index) {
    const Column& column = sheet.columns[index];
    if (column.basis == Basis::choice || column.basis == Basis::displaced) return "";
    const Dimension dimension = apparent_dimension(sheet, index);
    if (dimension == dimension::mass) {
        const auto mass = find_column(sheet, "mass");
        return mass && sheet.columns[*mass].basis == Basis::choice ? "" : "mass";
    }
    if (dimension == dimension::inertia) return find_column(sheet, "ixx") ? "" : "ixx";
    if (dimension != dimension::length && dimension != first_moment) return "";
    std::vector<std::string> missing;
    for (const std::string axis : {"x", "y", "z"}) {
        if (!find_column(sheet, axis)) missing.push_back(axis);
    }
    const bool is_size = mentions(column.heading.text,
                                  "length width thickness depth diameter radius size wall span");
    if (missing.empty() || (is_size && missing.size() < 3)) return "";
    return (dimension == first_moment ? "moment_" : "") + missing.front();
}

}  // namespace

void report_unused_columns(const Sheet& sheet, const Source& source, Diagnostics& diagnostics) {
    std::vector<std::string> names;
    const Field* first = nullptr;
    std::string hint = "they are only ignored";
    for (std::size_t i = 0; i < sheet.columns.size(); ++i) {
        const Field& heading = sheet.columns[i].heading;
        const auto is_filled = [i](const Record& row) { return !row[i].text.empty(); };
        if (sheet.columns[i].kind != nullptr || sheet.columns[i].basis == Basis::choice ||
            (heading.text.empty() && std::none_of(sheet.rows.begin(), sheet.rows.end(), is_filled)))
            continue;
        const std::string name =
            heading.text.empty() ? fmt::format("number {}", i + 1) : cited(heading.text);
        if (const std::string field = field_in_doubt(sheet, i); !field.empty()) {
            report_at(Code::column_unmapped, source, heading.span,
                      fmt::format("the column {} holds {}, but isn't used", name,
                                  describe(apparent_dimension(sheet, i))),
                      fmt::format("say what it is, as in `column` {0}={1} or `column` ignore={1} "
                                  "(\"columns\" beside an include)",
                                  field, name),
                      diagnostics);
            continue;
        }
        names.push_back(name);
        if (first == nullptr) first = &heading;
        if (const auto meant = closest(heading.text, names_of(column_kinds()));
            meant && !same_name(*meant, heading.text))
            hint = fmt::format("if {} means '{}', rename it", name, *meant);
    }
    if (first == nullptr) return;
    report_at(Code::column_unused, source, first->span,
              fmt::format("columns that aren't used: {}", fmt::join(names, ", ")), hint,
              diagnostics);
}

}  // namespace massprop
