#include "read/table/column_kinds.hpp"

#include <fmt/format.h>

#include "geometry/shapes/catalog.hpp"
#include "massprop/diag/text.hpp"

namespace massprop {
namespace {

void add_shape_columns(std::vector<ColumnKind>& kinds) {
    using enum CellKind;
    // Under these headings a table means something else, or has its own rules.
    constexpr std::array not_columns{"inertia", "center_of_mass", "products",  "unit",    "node",
                                     "exclude", "assign",         "thickness", "enclose", "up"};
    for (const Key& key : keys_of_any_shape()) {
        const std::string name(key.name);
        if (std::find(not_columns.begin(), not_columns.end(), name) != not_columns.end()) continue;
        if (is_triple(key)) {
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

// As "CoG X" and "X CoG", for each stem.
std::string with_axis(std::string_view axis, std::string_view stems) {
    std::string aliases;
    for (const std::string_view stem : split(stems, ' '))
        aliases += fmt::format(" {0}{1} {1}{0}", stem, axis);
    return aliases;
}

void add_position_columns(std::vector<ColumnKind>& kinds) {
    struct Coordinate {
        std::string axis;
        std::string aliases;
        std::string trade_names;  // Of aircraft and ships.
        std::string moment_names;
    };
    for (const auto& [axis, aliases, trade_names, moment_names] :
         {Coordinate{
              "x", "cx arm cgx xcg comx",
              "fs fuselagestation lcg longitudinalarm longarm momentarm leverarm cgarm cg cog",
              "moment mom longitudinalmoment longmoment lmoment lmom"},
          Coordinate{"y", "cy cgy ycg comy", "bl buttline buttockline tcg lateralarm latarm",
                     "lateralmoment latmoment transversemoment tmoment tmom"},
          Coordinate{"z", "cz cgz zcg comz", "wl waterline vcg verticalarm vertarm",
                     "verticalmoment vertmoment vmoment vmom"}}) {
        kinds.push_back(
            {axis, CellKind::number, dimension::length, false, aliases,
             trade_names + with_axis(axis,
                                     "cog com cm centerofmass centreofmass "
                                     "centerofgravity centreofgravity centroid "
                                     "position pos location loc coordinate coord arm")});
        kinds.push_back({"moment_" + axis, CellKind::number, first_moment, false, "",
                         moment_names + with_axis(axis, "moment mom")});
    }
}

std::vector<ColumnKind> make_kinds() {
    using enum CellKind;
    std::vector<ColumnKind> kinds{
        {"name", text, {}, false, "partname itemname component part item id"},
        {"description",
         text,
         {},
         false,
         "",
         "description partdescription itemdescription desc designation nomenclature partno "
         "partnumber partnr partnum pn"},
        {"parent", text, {}, false, "parentid"},
        {"level", text, {}, false, "", "level bomlevel indentlevel indent lvl"},
        {"number", text, {}, false, "", "itemno itemnumber itemnr wbs pos no nr number"},
        {"subsystem", text, {}, false, "", "subsystem"},
        {"mass", number, dimension::mass, false, "weight unitmass unitweight masseach weighteach",
         "wt unitwt massperunit weightperunit massperitem weightperitem"},
        {"total_mass", number, dimension::mass, false, "",
         "totalmass totalweight totalwt masstotal weighttotal extendedmass extendedweight extmass "
         "extweight linemass lineweight"},
        {"unit",
         text,
         {},
         false,
         "",
         "units uom unitofmeasure massunit massunits weightunit weightunits lengthunit "
         "lengthunits armunit positionunit"},
        {"count", number, {}, false, "qty quantity"},
        {"products", text, {}, false, "poiconv"},
        {"ipoint", flag},
        {"subtract", flag},
        {"shape"},
        {"role", text, {}, true},
        {"material", text, {}, true},
        {"density", number, dimension::density, true}};
    add_position_columns(kinds);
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

}  // namespace

const std::vector<ColumnKind>& column_kinds() {
    static const std::vector<ColumnKind> kinds = make_kinds();
    return kinds;
}

}  // namespace massprop
