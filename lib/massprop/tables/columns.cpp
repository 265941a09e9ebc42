#include "massprop/tables/columns.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "massprop/diag/text.hpp"
#include "massprop/shapes/catalog.hpp"
#include "massprop/units/quantity.hpp"

namespace massprop {
namespace {

void add_shape_columns(std::vector<ColumnKind>& kinds) {
    using enum CellKind;
    for (const Key& key : keys_of_any_shape()) {
        const std::string name(key.name);
        if (name == "inertia" || name == "center_of_mass" || name == "products") continue;
        if (key.type == "sizes" || key.type == "vector") {
            kinds.push_back({name, vector, dimension::length, true});
            for (const char* axis : {"_x", "_y", "_z"})
                kinds.push_back({name + axis, number, dimension::length, true});
        } else if (key.type == "profile" || key.type == "point_list") {
            kinds.push_back({name, list, dimension::length, true});
        } else if (key.type == "size") {
            kinds.push_back({name, number, dimension::length, true});
        } else {
            const bool is_number = key.type == "fill" || key.type == "scale";
            kinds.push_back({name,
                             is_number            ? number
                             : key.type == "flag" ? flag
                                                  : text,
                             dimension::none, true});
        }
    }
}

std::vector<ColumnKind> make_kinds() {
    using enum CellKind;
    std::vector<ColumnKind> kinds{
        {"name", text, {}, false, "partname itemname component part item id"},
        {"parent", text, {}, false, "parentid"},
        {"mass", number, dimension::mass, false, "weight unitmass unitweight masseach weighteach"},
        {"count", number, {}, false, "qty quantity"},
        {"x", number, dimension::length, false, "cx arm cgx xcg comx"},
        {"y", number, dimension::length, false, "cy cgy ycg comy"},
        {"z", number, dimension::length, false, "cz cgz zcg comz"},
        {"products", text, {}, false, "poiconv"},
        {"ipoint", flag},
        {"subtract", flag},
        {"shape"},
        {"role", text, {}, true},
        {"material", text, {}, true},
        {"density", number, dimension::density, true}};
    for (const char* name : {"ixx", "iyy", "izz"})
        kinds.push_back({name, number, dimension::inertia});
    kinds.push_back({"ixy", number, dimension::inertia, false, "iyx"});
    kinds.push_back({"ixz", number, dimension::inertia, false, "izx"});
    kinds.push_back({"iyz", number, dimension::inertia, false, "izy"});
    for (const char* name : {"roll", "pitch", "yaw"})
        kinds.push_back({name, number, dimension::angle, true});
    add_shape_columns(kinds);
    return kinds;
}

const std::vector<ColumnKind>& column_kinds() {
    static const std::vector<ColumnKind> kinds = make_kinds();
    return kinds;
}

std::string squeezed(std::string_view name) {
    std::string letters = lower_case(name);
    std::erase_if(letters, [](char c) { return is_ascii(c) && !is_letter(c) && !is_digit(c); });
    return letters;
}

Column exact_column(std::string_view name) {
    static const auto columns = [] {
        std::map<std::string, Column, std::less<>> known;
        for (const ColumnKind& kind : column_kinds()) {
            known[squeezed(kind.name)] = {&kind};
            std::size_t rank = 0;
            for (const std::string_view alias : split(kind.aliases, ' '))
                known[std::string(alias)] = {&kind, false, ++rank};
        }
        return known;
    }();
    const auto found = columns.find(name);
    return name.empty() || found == columns.end() ? Column{} : found->second;
}

bool takes_tolerance(const ColumnKind& kind) {
    return kind.cells == CellKind::number && !kind.needs_shape && kind.name != "count";
}

Column named_column(std::string_view heading) {
    const std::string name = squeezed(heading);
    for (const std::string_view mark : {"sigma", "tolerance", "tol"}) {
        Column column = name.starts_with(mark) ? exact_column(name.substr(mark.size()))
                        : name.ends_with(mark)
                            ? exact_column(name.substr(0, name.size() - mark.size()))
                            : Column{};
        column.is_tolerance = true;
        if (column.kind != nullptr && takes_tolerance(*column.kind)) return column;
    }
    return exact_column(name);
}

// As in "mass_kg", "Mass, kg" and "x in mm".
Column column_with_plain_unit(std::string_view heading) {
    constexpr std::string_view separators = " _,/\n";
    for (std::size_t at = heading.find_first_of(separators); at != std::string_view::npos;
         at = heading.find_first_of(separators, at + 1)) {
        Column column = named_column(heading.substr(0, at));
        if (!holds_numbers(column)) continue;
        std::string_view rest = trimmed(heading.substr(at + 1));
        if (rest.starts_with("in ")) rest.remove_prefix(3);
        column.unit_text = rest;
        std::replace(column.unit_text.begin(), column.unit_text.end(), '_', '*');
        Diagnostics not_a_unit;
        if (parse_unit(column.unit_text, Place{}, not_a_unit)) return column;
    }
    return {};
}

}  // namespace

std::string_view unbracketed(std::string_view text) {
    const bool is_bracketed = (text.starts_with('(') && text.ends_with(')')) ||
                              (text.starts_with('[') && text.ends_with(']'));
    return is_bracketed ? trimmed(text.substr(1, text.size() - 2)) : text;
}

Column column_from(const Field& heading) {
    constexpr std::size_t longest = 64;
    if (heading.text.size() > longest) return {.heading = heading};
    const std::string plain =
        replaced(replaced(replaced(heading.text, "\uff08", "("), "\uff09", ")"), "\u00a0", " ");
    const std::string_view text = plain;
    const std::size_t bracket = std::min(text.find_first_of("(["), text.size());
    Column column = named_column(text.substr(0, bracket));
    column.unit_text = unbracketed(text.substr(bracket));
    if (column.kind == nullptr) column = column_with_plain_unit(text);
    // "Mass %" is a share of the total, and "Mass tol %" a relative tolerance.
    if (column.unit_text.empty() && text.find('%') != std::string_view::npos)
        column.unit_text = "%";
    if (column.unit_text == "%" && holds_numbers(column) && !column.is_tolerance &&
        column.kind->dimension != dimension::none)
        column = {};
    column.heading = heading;
    return column;
}

std::vector<std::string_view> column_names() {
    return names_of(column_kinds());
}

}  // namespace massprop
