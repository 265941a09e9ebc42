#include <algorithm>

#include "commands.hpp"
#include "massprop/diag/text.hpp"
#include "massprop/units/quantity.hpp"

namespace massprop::app {
namespace {

// "--size 10,20,30 --units mm" looks as if it gave millimetres, but --units is for the output.
void note_bare_sizes(const ShapeFlags& options, Diagnostics& diagnostics) {
    Diagnostics reported_later;
    const auto units = parse_unit_system(options.summary.units, Place{}, reported_later);
    const auto is_unit = [](const FieldFlag& field) { return field.key.name == "unit"; };
    if (std::any_of(options.fields.begin(), options.fields.end(), is_unit) || !units ||
        units->length.name == "m")
        return;
    for (const FieldFlag& field : options.fields) {
        if (!field.key.type.starts_with("size") ||
            std::any_of(field.value.begin(), field.value.end(), is_letter))
            continue;
        diagnostics.report(Code::unit_assumed, flag_place(flag_name(field.key), field.value),
                           "sizes without a unit are in metres: --units sets only the output's",
                           "add --unit " + units->length.name + " if that is what you meant");
        return;
    }
}

// --about and --axis are a shape's fields where it has them, and else ask for a moment.
ShapeFlags with_queries_apart(ShapeFlags options) {
    const ShapeKind* kind = find_named(shape_kinds(), lower_case(trimmed(options.kind)));
    std::erase_if(options.fields, [&](const FieldFlag& field) {
        const std::string_view name = field.key.name;
        if ((name != "about" && name != "axis") || kind == nullptr ||
            find_named(keys_of(*kind), name) != nullptr)
            return false;
        (name == "about" ? options.summary.about : options.summary.axis) = field.value;
        return true;
    });
    return options;
}

}  // namespace

Outcome shape(const ShapeFlags& options, const Output& output) {
    Diagnostics diagnostics(output.progress);
    note_bare_sizes(options, diagnostics);
    const ShapeFlags flags = with_queries_apart(options);
    return summarize(chosen_body(design_from_flags(flags.kind, flags.fields,
                                                   {.meshes = MeshDetail::totals}, diagnostics),
                                 {}, diagnostics),
                     flags.summary, output, diagnostics);
}

}  // namespace massprop::app
