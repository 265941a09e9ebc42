#include "massprop/load/flags.hpp"

#include "massprop/diag/text.hpp"
#include "massprop/load/flag_tree.hpp"
#include "massprop/load/keys.hpp"
#include "massprop/load/loader.hpp"

namespace massprop {

std::vector<Key> field_flags() {
    std::vector<Key> flags = keys_of_any_shape();
    for (const std::string_view name : {"mass", "density", "material", "position", "rotation"})
        flags.push_back(*find_named(keys::part, name));
    return flags;
}

std::string flag_name(const Key& key) {
    std::string name = "--" + std::string(key.name);
    std::replace(name.begin(), name.end(), '_', '-');
    return name;
}

std::string_view flag_syntax(const Key& key) {
    if (key.type == "sizes" || key.type == "vector") return "X,Y,Z";
    if (key.type == "profile") return "X,Y;...";
    if (key.type == "point_list") return "X,Y,Z;...";
    if (key.type == "tensor") return "XX,YY,ZZ[,XY,XZ,YZ]";
    return key.type == "rotation" ? "R,P,Y" : "VALUE";
}

std::optional<Model> model_from_flags(const std::string& shape, const std::vector<FieldFlag>& flags,
                                      const std::string& length_unit, Diagnostics& diagnostics) {
    Loader loader(diagnostics);
    std::vector<Argument> arguments{{"shape", shape}};
    for (const FieldFlag& flag : flags) arguments.push_back({flag_name(flag.key), flag.value});
    if (!length_unit.empty()) arguments.push_back({"--unit", length_unit});

    FlagTree builder(arguments, diagnostics);
    builder.open(NodeKind::object);
    if (!length_unit.empty()) {
        builder.open_member("units", NodeKind::object);
        builder.add_member({"length", "unit", {}}, arguments.size() - 1);
        builder.close();
    }
    builder.open_member("parts", NodeKind::array);
    builder.open(NodeKind::object);
    builder.add_member(keys::solid[0], 0);
    builder.add_member({"name", "name", {}}, 0);
    for (std::size_t i = 0; i < flags.size(); ++i) builder.add_member(flags[i].key, i + 1);

    std::optional<Model> model = loader.read(*builder.finish(), "-");
    if (model) model->name = model->parts[0].name;
    return model;
}

std::optional<Point> point_from_flag(std::string_view flag, const std::string& value,
                                     const Body& body, Diagnostics& diagnostics) {
    if (const NamedPoint* point = find_named(body.points, value)) return point->position;
    if (same_name(value, "origin")) return Point{};
    const std::shared_ptr<const Tree> tree = tree_of_flag({std::string(flag), value}, diagnostics);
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

std::optional<Vec3> direction_from_flag(std::string_view flag, const std::string& value,
                                        Diagnostics& diagnostics) {
    return read_direction(tree_of_flag({std::string(flag), value}, diagnostics)->root(),
                          {diagnostics});
}

}  // namespace massprop
