#include "input.hpp"

#include <algorithm>

#include "core/diag/text.hpp"
#include "massprop/units/quantity.hpp"
#include "model/joints/excerpt.hpp"
#include "outcome.hpp"
#include "read/one_part.hpp"

namespace massprop::app {

namespace {

Flag direction_flag(std::string name, std::string help, std::optional<Vec3>& direction) {
    return {std::move(name),
            "AXIS",
            std::move(help),
            [&direction](const std::string& axis) {
                direction = (axis.front() == '-' ? -1 : 1) *
                            unit_vector(static_cast<std::size_t>(axis.back() - 'x'));
            },
            {"x", "y", "z", "+x", "+y", "+z", "-x", "-y", "-z"}};
}

std::string spelling_of_direction(const Vec3& direction) {
    const char axis = direction.x != 0 ? 'x' : direction.y != 0 ? 'y' : 'z';
    return {direction == absolute(direction) ? '+' : '-', axis};
}

}  // namespace

std::vector<Flag> with_input_flags(InputFlags& input, std::vector<Flag> own) {
    own.insert(
        own.end(),
        {{"--case", "NAME", "One of the model's loading cases", into(input.case_name)},
         {"--set",
          "NAME=VALUE",
          "A parameter's value, which overrides the case's, or a joint's",
          into(input.settings),
          {},
          Count::repeated},
         {"--link", "NAME", "Only this link of a robot, in its own frame", into(input.load.link)},
         {"--column",
          "FIELD=HEADING",
          "Which column of a parts table holds a field, such as mass or x",
          into(input.columns),
          {},
          Count::repeated},
         {"--sheet", "NAME", "Which sheet of a workbook to read", into(input.load.sheet)},
         overlap_flag(input.load.overlap,
                      "What becomes of space that parts share; auto counts it once"),
         {"--accuracy", "NUMBER", "The relative error that merging aims for; 1e-6 by default",
          into(input.accuracy)},
         direction_flag("--up", "Which way is up in an input that isn't a model", input.load.up),
         direction_flag("--forward", "And which way it faces", input.load.forward),
         {"--check-meshes", "", "Run every check on meshes of any size, as 'check' does",
          into(input.check_meshes)}});
    for (Flag& flag : search_flags(input.load)) own.push_back(std::move(flag));
    const std::string group = "For a mesh as FILE";
    for (const Key& key : mesh_field_flags()) own.push_back(field_flag(key, input.load, group));
    own.push_back(
        {.name = "--hull",
         .help = "Uses its convex hull",
         .take = [&input](const std::string&) { input.load.part.emplace_back("shape", "hull"); },
         .group = group});
    return own;
}

std::vector<Flag> search_flags(LoadOptions& options) {
    return {
        {"--package-path",
         "FOLDER",
         "Where to look for package:// and model:// files",
         into(options.package_paths),
         {},
         Count::repeated},
        {"--root", "FOLDER", "Read no file outside this folder", into(options.root)},
        {"--gltf-up",
         "AXIS",
         "Which way is up in the glTF meshes that a robot names",
         [&options](const std::string& axis) { options.gltf_up = axis == "y" ? Axis::y : Axis::z; },
         {"y", "z"}}};
}

Flag field_flag(const Key& key, LoadOptions& options, const std::string& group) {
    const std::string snake_case = "--" + std::string(key.name);
    return {.name = flag_name(key),
            .value = std::string(key.type == "flag" ? "" : flag_syntax(key)),
            .help = std::string(flag_help(key)),
            .take = [key, &options](
                        const std::string& value) { options.part.emplace_back(key.name, value); },
            .count = is_repeatable(key) ? Count::repeated : Count::one,
            .alias = snake_case == flag_name(key) ? "" : snake_case,
            .group = group};
}

Flag overlap_flag(std::optional<Overlap>& overlap, std::string help) {
    return {"--overlap",
            "RULE",
            std::move(help),
            [&overlap](const std::string& rule) {
                overlap = static_cast<Overlap>(
                    std::find(overlap_names.begin(), overlap_names.end(), rule) -
                    overlap_names.begin());
            },
            {overlap_names.begin(), overlap_names.end()}};
}

Flag body_flag(InputFlags& input) {
    return {"--body", "PATH", "Only the rigid body that this part's joint moves; / is the root",
            into(input.body)};
}

Flag get_flag(std::optional<std::string>& quantity) {
    return {
        .name = "--get",
        .value = "QUANTITY",
        .help = "Print only this figure, such as mass, com.x or center_of_mass, with every digit",
        .take = into(quantity),
        .excludes = {"--format"}};
}

Flag units_flag(std::string& units) {
    return {"--units", "UNITS",
            "Of the output: si, imperial, model (its own), or a list such as mm,g", into(units)};
}

std::optional<Design> load_input(const std::string& file, const InputFlags& flags,
                                 MeshDetail detail, const Output& output,
                                 Diagnostics& diagnostics) {
    LoadOptions options = guarded(flags.load, output);
    options.meshes = flags.check_meshes ? MeshDetail::checked : detail;
    if (flags.accuracy)
        options.accuracy =
            positive_from_flag("--accuracy", *flags.accuracy, dimension::none, diagnostics);
    for (const Setting& column : settings_from_flags("--column", flags.columns, diagnostics))
        options.columns.emplace_back(column.name, std::get<std::string>(column.value));
    return output.load(file, diagnostics, options);
}

std::vector<Case> chosen_cases(const std::optional<Design>& design, const InputFlags& flags,
                               Diagnostics& diagnostics) {
    const std::vector<Setting> settings = settings_from_flags("--set", flags.settings, diagnostics);
    if (!design) return {};
    std::vector<Case> cases;
    if (!flags.case_name) {
        cases = all_cases(*design);
    } else if (const auto named = find_case(*design, *flags.case_name,
                                            flag_place("--case", *flags.case_name), diagnostics)) {
        cases = {*named};
    }
    for (Case& chosen : cases) chosen = overridden(std::move(chosen), settings);
    return cases;
}

std::optional<Body> chosen_body(const std::optional<Design>& design, const InputFlags& flags,
                                Diagnostics& diagnostics) {
    const std::vector<Case> cases = chosen_cases(design, flags, diagnostics);
    std::optional<Body> body =
        cases.empty() ? std::nullopt : evaluate(*design, cases.front(), diagnostics);
    if (!body || diagnostics.errors() > 0) return std::nullopt;
    return narrowed(std::move(body), flags, diagnostics);
}

std::optional<Body> narrowed(std::optional<Body> body, const InputFlags& flags,
                             Diagnostics& diagnostics) {
    if (!body || !flags.body) return body;
    return body_alone(*body, *flags.body, flag_place("--body", *flags.body), diagnostics);
}

std::string as_typed(const InputFlags& flags) {
    std::string typed;
    const auto add = [&](std::string_view flag, const std::string& value) {
        const bool is_plain = std::all_of(value.begin(), value.end(), [](char c) {
            return is_letter(c) || is_digit(c) ||
                   std::string_view("=_./+-").find(c) != std::string_view::npos;
        });
        typed += " " + std::string(flag) + " " +
                 (is_plain ? value : "'" + replaced(value, "'", "'\\''") + "'");
    };
    for (const std::string& setting : flags.settings) add("--set", setting);
    for (const std::string& column : flags.columns) add("--column", column);
    for (const std::string& folder : flags.load.package_paths) add("--package-path", folder);
    if (!flags.load.sheet.empty()) add("--sheet", flags.load.sheet);
    if (!flags.load.link.empty()) add("--link", flags.load.link);
    if (flags.load.overlap)
        add("--overlap",
            std::string(overlap_names.at(static_cast<std::size_t>(*flags.load.overlap))));
    if (flags.load.up) add("--up", spelling_of_direction(*flags.load.up));
    if (flags.load.forward) add("--forward", spelling_of_direction(*flags.load.forward));
    if (flags.accuracy) add("--accuracy", *flags.accuracy);
    return typed;
}

UnitSystem output_units(const std::string& flag, const Model* model, Diagnostics& diagnostics) {
    if (same_name(flag, "model")) return model != nullptr ? model->units : UnitSystem{};
    return parse_unit_system(flag, flag_place("--units", flag), diagnostics).value_or(UnitSystem{});
}

}  // namespace massprop::app
