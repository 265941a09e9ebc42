#include <algorithm>

#include "commands.hpp"
#include "core/diag/text.hpp"
#include "input.hpp"
#include "massprop/units/quantity.hpp"
#include "read/one_part.hpp"
#include "summary.hpp"

namespace massprop::app {
namespace {

struct ShapeFlags {
    std::string kind;
    LoadOptions load{.meshes = MeshDetail::totals};
    SummaryFlags summary;
    std::optional<std::string> get;
};

// "--size 10,20,30 --units mm" looks as if it gave millimetres, but --units is for the output.
void note_bare_sizes(const ShapeFlags& options, Diagnostics& diagnostics) {
    Diagnostics reported_later;
    const auto units = parse_unit_system(options.summary.units, Place{}, reported_later);
    const auto& fields = options.load.part;
    const auto is_unit = [](const auto& field) { return field.first == "unit"; };
    if (std::any_of(fields.begin(), fields.end(), is_unit) || !units || units->length.name == "m")
        return;
    const std::vector<Key> keys = one_part_keys();
    for (const auto& [name, value] : fields) {
        const Key& key = *find_named(keys, name);
        if (!key.type.starts_with("size") || std::any_of(value.begin(), value.end(), is_letter))
            continue;
        diagnostics.report(Code::unit_assumed, flag_place(flag_name(key), value),
                           "sizes without a unit are in metres: --units sets only the output's",
                           "add --unit " + units->length.name + " if that is what you meant");
        return;
    }
}

// --about and --axis are a shape's fields where it has them, and else ask for a moment.
ShapeFlags with_queries_apart(ShapeFlags options, Diagnostics& diagnostics) {
    const ShapeKind* kind = find_named(shape_kinds(), lower_case(trimmed(options.kind)));
    std::erase_if(options.load.part, [&](const auto& field) {
        const auto& [name, value] = field;
        if ((name != "about" && name != "axis") || kind == nullptr ||
            find_named(keys_of(*kind), name) != nullptr)
            return false;
        if (name == "axis" && find_named(keys_of(*kind), "profile") != nullptr)
            diagnostics.report(Code::key_unused, flag_place("--axis", value),
                               "this shape always lies along z: here --axis only asks for a moment",
                               "to turn it, give it a 'rotation' in a model file");
        (name == "about" ? options.summary.about : options.summary.axis) = value;
        return true;
    });
    return options;
}

Outcome shape(const ShapeFlags& options, const Output& output) {
    Diagnostics diagnostics = diagnostics_for(output);
    note_bare_sizes(options, diagnostics);
    const ShapeFlags flags = with_queries_apart(options, diagnostics);
    if (flags.get)
        refuse_additions(flags.summary, "leave them out, or leave out --get", diagnostics);
    const std::optional<Design> design =
        design_of_shape(flags.kind, guarded(flags.load, output), diagnostics);
    const std::optional<Body> body = chosen_body(design, {}, diagnostics);
    if (!body || !flags.get) return summarize(body, flags.summary, output, diagnostics);
    const UnitSystem units = output_units(flags.summary.units, body->model.get(), diagnostics);
    const std::string line = line_for_get(*flags.get, *body, units, diagnostics);
    return diagnostics.errors() > 0 ? refusal(diagnostics) : Outcome{line, diagnostics.list()};
}

}  // namespace

Command shape_command() {
    const auto flags = std::make_shared<ShapeFlags>();
    Command command{
        "shape",
        "The same for one shape, without a file",
        "massprop shape box --size 1,2,3 --mass \"5 lb\"\n"
        "massprop shape tube --unit mm --radius 15 --inner-radius 13 --length 900 --material "
        "steel\n"
        "massprop shape extrusion --profile \"0,0; 2,0; 0,1\" --length 0.1 --density 500\n\n"
        "'massprop list shapes' shows which fields each shape takes. For a shape that\n"
        "has no such field, --about and --axis are those of 'massprop compute'.",
        {required({"KIND", "", listed(names_of(shape_kinds())), into(flags->kind)}),
         units_flag(flags->summary.units), get_flag(flags->get)},
        running(shape, flags),
        summary_formats()};
    for (const Key& key : one_part_keys())
        command.flags.push_back(field_flag(key, flags->load, "Fields"));
    return command;
}

}  // namespace massprop::app
