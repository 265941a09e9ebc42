#include "massprop/load/flags.hpp"

#include "massprop/diag/text.hpp"
#include "massprop/load/flag_tree.hpp"
#include "massprop/load/keys.hpp"
#include "massprop/load/loader.hpp"
#include "massprop/mesh_formats/formats.hpp"
#include "massprop/system/files.hpp"

namespace massprop {

namespace {

bool has_flag(const std::vector<FieldFlag>& flags, std::string_view name) {
    return std::any_of(flags.begin(), flags.end(),
                       [&](const FieldFlag& flag) { return flag.key.name == name; });
}

std::optional<Model> read_one_part(const std::string& shape, const std::optional<std::string>& file,
                                   const std::vector<FieldFlag>& flags, Loader& loader,
                                   Diagnostics& diagnostics) {
    std::vector<Argument> arguments{file ? Argument{shape, *file} : Argument{"shape", shape}};
    for (const FieldFlag& flag : flags) arguments.push_back({flag_name(flag.key), flag.value});

    FlagTree builder(arguments, diagnostics);
    builder.open(NodeKind::object);
    for (std::size_t i = 0; i < flags.size(); ++i) {
        if (flags[i].key.name != "unit") continue;
        builder.open_member("units", NodeKind::object);
        builder.add_member({"length", "unit", {}}, i + 1);
        builder.close();
    }
    builder.open_member("parts", NodeKind::array);
    builder.open(NodeKind::object);
    builder.add_text("shape", shape, 0);
    if (file) builder.add_text("file", *file, 0);
    for (std::size_t i = 0; i < flags.size(); ++i) {
        if (flags[i].key.name != "unit" || file || has_flag(flags, "file"))
            builder.add_member(flags[i].key, i + 1);
    }
    const std::string name = file ? stem_of(*file) : shape;
    builder.add_text("name", name, 0);

    std::optional<Model> model = loader.read(*builder.finish(), "-");
    if (model) model->name = name;
    return model;
}

}  // namespace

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

std::string_view flag_help(const Key& key) {
    if (key.name == "rotation") return "Roll, pitch and yaw in degrees, or JSON as in a file";
    if (key.name == "unit")
        return "The unit of bare lengths and of a mesh; by default the mesh's own, or m";
    if (key.name == "mass") return "What it weighs";
    if (key.name == "density") return "Mass per volume, in kg/m^3 unless it has a unit";
    if (key.name == "material") return "One from 'massprop list materials'";
    return key.name == "file" ? "A mesh file" : key.description;
}

std::string_view flag_syntax(const Key& key) {
    if (key.type == "sizes" || key.type == "vector") return "X,Y,Z";
    if (key.type == "scale") return "K|X,Y,Z";
    if (key.type == "profile") return "X,Y;...";
    if (key.type == "point_list") return "X,Y,Z;...";
    if (key.type == "tensor") return "XX,YY,ZZ[,XY,XZ,YZ]";
    return key.type == "rotation" ? "R,P,Y" : "VALUE";
}

std::optional<Model> model_from_flags(const std::string& shape, const std::vector<FieldFlag>& flags,
                                      const LoadOptions& options, Diagnostics& diagnostics) {
    Loader loader(options, diagnostics);
    return read_one_part(shape, std::nullopt, flags, loader, diagnostics);
}

std::vector<Key> mesh_field_flags() {
    const std::vector<Key> all = field_flags();
    std::vector<Key> flags;
    for (const std::string_view name :
         {"density", "material", "mass", "unit", "scale", "cap", "shell"})
        flags.push_back(*find_named(all, name));
    return flags;
}

std::optional<Model> model_from_file(const std::string& path, const MeshFlags& flags,
                                     const LoadOptions& options, Diagnostics& diagnostics) {
    const std::optional<InputFile> file =
        InputFile::open(path, NamedBy::user, Place{display_name(path)}, diagnostics);
    if (!file) return std::nullopt;
    Loader loader(options, diagnostics);
    if (!is_mesh_file(*file)) {
        if (flags.fields.empty() && !flags.hull) return loader.read(*file);
        diagnostics.report(Code::usage, Place{file->name()},
                           (flags.hull ? "--hull" : flag_name(flags.fields[0].key)) +
                               " is for a mesh, and this isn't one",
                           "state it in the file instead");
        return std::nullopt;
    }

    std::vector<FieldFlag> fields = flags.fields;
    if (!has_flag(fields, "mass") && !has_flag(fields, "density") &&
        !has_flag(fields, "material")) {
        if (flags.needs_mass) {
            diagnostics.report(Code::mass_missing, Place{file->name()},
                               "a mesh doesn't say what it weighs",
                               "add --material, --density or --mass");
        }
        fields.push_back({*find_named(keys::part, "mass"),
                          "1"});  // A stand-in, so that the mesh is still checked.
    }
    loader.meshes().adopt(path_beside("-", path), *file);
    return read_one_part(flags.hull ? "hull" : "mesh", path, fields, loader, diagnostics);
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
