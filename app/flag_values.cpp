#include "flag_values.hpp"

#include "core/diag/source.hpp"
#include "core/diag/text.hpp"
#include "geometry/shapes/mesh_shape.hpp"
#include "read/bare_lengths.hpp"
#include "read/model/check_reader.hpp"
#include "read/model/option_tree.hpp"
#include "read/one_part.hpp"

namespace massprop::app {
namespace {

// One value alone: a list if it has commas, or else a string.
std::shared_ptr<const Tree> tree_of_flag(const Argument& argument, Diagnostics& diagnostics) {
    OptionTree builder({argument}, diagnostics);
    builder.add_value("vector", 0);
    return builder.finish();
}

}  // namespace

std::string flag_name(const Key& key) {
    std::string name = "--" + std::string(key.name);
    std::replace(name.begin(), name.end(), '_', '-');
    return name;
}

std::string_view flag_help(const Key& key) {
    if (key.name == "rotation") return "Roll, pitch and yaw in degrees, or JSON as in a file";
    if (key.name == "unit")
        return "The unit of bare lengths and of a mesh; by default the mesh's own, or m";
    if (key.name == "mass") return "What it weighs";
    if (key.name == "density") return "Mass per volume, in kg/m^3 unless it has a unit";
    if (key.name == "assign")
        return "What the matching nodes or materials are made of: a material, a role, or a mass, "
               "density or thickness with its unit";
    if (key.name == "material") return "One from 'massprop list materials'";
    return key.name == "file" ? "A mesh file" : key.description;
}

std::string_view flag_syntax(const Key& key) {
    if (is_triple(key)) return "X,Y,Z";
    if (key.type == "names") return "PATTERN";
    if (key.type == "assign") return "PATTERN=VALUE";
    if (key.type == "scale") return "K|X,Y,Z";
    if (key.type == "profile") return "X,Y;...";
    if (key.type == "point_list") return "X,Y,Z;...";
    if (key.type == "tensor") return "XX,YY,ZZ[,XY,XZ,YZ]";
    return key.type == "rotation" ? "R,P,Y" : "VALUE";
}

std::vector<Key> mesh_field_flags() {
    const std::vector<Key> all = one_part_keys();
    std::vector<Key> flags;
    for (const std::string_view name :
         {"density", "material", "mass", "unit", "scale", "node", "exclude", "assign", "thickness",
          "enclose", "cap", "shell", "fill", "center_of_mass"})
        flags.push_back(*find_named(all, name));
    return flags;
}

std::optional<Point> point_from_flag(std::string_view flag, const std::string& value,
                                     const Body& body, Diagnostics& diagnostics) {
    if (const NamedPoint* point = find_named(body.points, value)) return point->position;
    if (same_name(value, "origin")) return Point{};
    std::string list = with_trailing_unit_shared(value);
    if (const std::optional<Unit>& unit = body.model->mesh_unit) {
        double reach = 0;
        for (const Mesh& mesh : meshes_of(body))
            reach = std::max({reach, max_abs(bounds_of(mesh).low), max_abs(bounds_of(mesh).high)});
        list = in_sensible_unit(std::string(flag), list, *unit, sensible_coordinates(reach),
                                diagnostics);
    }
    const std::shared_ptr<const Tree> tree = tree_of_flag({std::string(flag), list}, diagnostics);
    if (tree->root().is(NodeKind::string)) {
        std::vector<std::string_view> names = names_of(body.points);
        names.insert(names.end(), {"origin", "coordinates x,y,z"});
        diagnostics.report(Code::unknown_name, tree->root().origin(),
                           "unknown point " + cited(value), suggestion(value, names));
        return std::nullopt;
    }
    const std::optional<Vec3> position =
        read_vector(tree->root(), dimension::length, {diagnostics, body.model->units});
    return position ? std::optional(to_point(*position)) : std::nullopt;
}

std::vector<Setting> settings_from_flags(std::string_view flag,
                                         const std::vector<std::string>& texts,
                                         Diagnostics& diagnostics) {
    std::vector<Setting> settings;
    for (const std::string& text : texts) {
        const std::string line = std::string(flag) + " " + text;
        const auto place = [&](std::size_t begin, std::size_t end) {
            return place_in(command_line_name, line, flag.size() + 1 + begin,
                            flag.size() + 1 + end);
        };
        const std::size_t equals = text.find('=');
        if (equals == std::string::npos) {
            diagnostics.report(Code::usage, place(0, text.size()), cited(text) + " has no value",
                               "write " + std::string(flag) + " NAME=VALUE");
            continue;
        }
        settings.push_back({std::string(trimmed(text.substr(0, equals))), text.substr(equals + 1),
                            place(0, equals), place(equals + 1, text.size())});
    }
    return settings;
}

std::optional<double> goal_from_flag(const Setting& setting, const Metric& metric,
                                     const UnitSystem& units, Diagnostics& diagnostics) {
    OptionTree builder({{"--target " + setting.name + " =", std::get<std::string>(setting.value)}},
                       diagnostics);
    builder.add_value("text", 0);
    return read_metric_value(builder.finish()->root(), metric, {diagnostics, units});
}

std::optional<double> positive_from_flag(std::string_view flag, const std::string& value,
                                         const Dimension& dimension, Diagnostics& diagnostics) {
    const std::shared_ptr<const Tree> tree = tree_of_flag({std::string(flag), value}, diagnostics);
    const std::optional<double> amount = read_number(tree->root(), dimension, {diagnostics});
    if (amount.value_or(1) <= 0)
        diagnostics.report(Code::out_of_range, tree->root().origin(), "this must be more than zero",
                           "check its sign");
    return amount;
}

std::optional<double> allowance_from_flag(std::string_view flag, const std::string& value,
                                          const Dimension& dimension, double whole,
                                          const UnitSystem& units, Diagnostics& diagnostics) {
    OptionTree builder({{std::string(flag), value}}, diagnostics);
    builder.add_value("text", 0);
    const std::shared_ptr<const Tree> tree = builder.finish();
    const bool is_relative = dimension == dimension::none || trimmed(value).ends_with('%');
    const std::optional<double> amount =
        read_number(tree->root(), is_relative ? dimension::none : dimension, {diagnostics, units});
    if (amount.value_or(0) < 0)
        diagnostics.report(Code::out_of_range, tree->root().origin(), "the tolerance is negative",
                           "it applies either way; drop the sign");
    return amount && is_relative ? *amount * whole : amount;
}

std::optional<Vec3> direction_from_flag(std::string_view flag, const std::string& value,
                                        Diagnostics& diagnostics) {
    return read_direction(tree_of_flag({std::string(flag), value}, diagnostics)->root(),
                          {diagnostics});
}

}  // namespace massprop::app
