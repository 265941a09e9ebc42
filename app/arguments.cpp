#include "arguments.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "commands.hpp"
#include "massprop/diag/text.hpp"
#include "massprop/emit/emit.hpp"
#include "massprop/report/reference.hpp"
#include "massprop/report/verdicts.hpp"

// The only file that includes CLI11, which is slow to compile.
namespace massprop::app {
namespace {

using Names = std::vector<std::string_view>;

CLI::Validator one_of(const Names& names) {
    return {[names](std::string& value) {
                for (const std::string_view name : names) {
                    if (!same_name(name, value)) continue;
                    value = name;
                    return std::string();
                }
                return fmt::format("{} isn't a choice; {}", cited(value), suggestion(value, names));
            },
            ""};
}

CLI::Option* add_choice(CLI::App& command, const std::string& name, std::string& value,
                        const std::string& help, const Names& names) {
    return command.add_option(name, value, help)
        ->transform(one_of(names))
        ->type_name(fmt::to_string(fmt::join(names, "|")));
}

void add_field(CLI::App& command, const Key& key, std::vector<FieldFlag>& fields,
               const std::string& group) {
    const std::string snake_case = "--" + std::string(key.name);
    const std::string names =
        flag_name(key) == snake_case ? snake_case : flag_name(key) + "," + snake_case;
    const std::string help(flag_help(key));
    if (key.type == "flag") {
        command
            .add_flag_callback(
                names,
                [key, &fields] {
                    fields.push_back({key, ""});
                },
                help)
            ->group(group);
        return;
    }
    command
        .add_option_function<std::string>(
            names,
            [key, &fields](const std::string& value) {
                fields.push_back({key, value});
            },
            help)
        ->type_name(std::string(flag_syntax(key)))
        ->group(group);
}

constexpr const char* any_input = "A model, a parts table or a mesh";

// Each use takes one value, so that a FILE may follow it.
CLI::Option* add_repeatable(CLI::App& command, const std::string& name,
                            std::vector<std::string>& values, const std::string& help) {
    return command.add_option(name, values, help)->allow_extra_args(false);
}

void add_units(CLI::App& command, std::string& units) {
    command.add_option("--units", units, "Of the output: si, imperial, or a list such as mm,g")
        ->type_name("UNITS");
}

void add_input_flags(CLI::App& command, InputFlags& flags) {
    command.add_option("--case", flags.case_name, "One of the model's loading cases")
        ->type_name("NAME");
    add_repeatable(command, "--set", flags.settings,
                   "A parameter's value, which overrides the case's")
        ->type_name("NAME=VALUE");
    const std::string group = "For a mesh as FILE";
    for (const Key& key : mesh_field_flags()) add_field(command, key, flags.mesh.fields, group);
    command.add_flag("--hull", flags.mesh.hull, "Uses its convex hull")->group(group);
    command.add_flag("--check-meshes", flags.check_meshes,
                     "Run every check on meshes of any size, as 'check' does");
}

class Parser {
public:
    explicit Parser(Invocation& invocation) : invocation_(invocation) {
        app_.set_version_flag("--version", "massprop " MASSPROP_VERSION);
        app_.require_subcommand(1);
        app_.footer(R"(Examples:
  massprop car.json                       mass, centre of mass and inertia
  massprop car.json --parts --units mm,g  with each part's contribution
  massprop shape box --size 1,2,3 --mass "5 lb"
  massprop bracket.stl --unit mm --material aluminium
  massprop emit ode car.json -o car.h     code that creates the body
  massprop check models/*.json            for CI

'massprop COMMAND --help' lists a command's flags. A FILE of - is standard input.
Exit status: 0 done, 1 a check failed (or a warning, with --strict), 2 no answer.)");
        add_compute();
        add_shape();
        add_emit();
        add_check();
        add_solve();
        add_diff();
        add_reference();
    }

    void parse(std::vector<std::string> arguments) {
        if (arguments.empty()) arguments.emplace_back("--help");
        if (arguments.front() == "help") {
            arguments.erase(arguments.begin());
            arguments.emplace_back("--help");
        }
        const std::string first = arguments.front();
        const bool names_command =
            first == "-h" || first == "--help" || first == "--version" ||
            std::find(commands_.begin(), commands_.end(), first) != commands_.end();
        if (!names_command) arguments.insert(arguments.begin(), "compute");
        std::reverse(arguments.begin(), arguments.end());
        try {
            app_.parse(arguments);
        } catch (const CLI::CallForVersion& version) {
            say(std::string(version.what()) + "\n");
        } catch (const CLI::Success&) {
            say(app_.help());
        } catch (const CLI::ParseError& error) {
            refuse(error, names_command ? "" : first);
        }
    }

private:
    void say(const std::string& text) {
        invocation_.output.path = "-";
        invocation_.run = [text](const Output&) { return Outcome{text}; };
    }

    // `word` is what stood in the place of a command, if none did.
    void refuse(const CLI::ParseError& error, const std::string& word) {
        const CLI::App& command =
            app_.get_subcommands().empty() ? app_ : *app_.get_subcommands().front();
        std::string message = error.what();
        std::string hint = fmt::format("see 'massprop {} --help'", command.get_name());
        if (const std::vector<std::string> extras = command.remaining(); !extras.empty()) {
            std::vector<std::string> flags;
            for (const CLI::Option* option : command.get_options())
                flags.push_back(option->get_name());
            const std::string typed = extras.front().substr(0, extras.front().find('='));
            const bool is_flag = typed.starts_with('-');
            const auto meant = is_flag ? closest(typed, Names(flags.begin(), flags.end()))
                                       : closest(word, commands_);
            message = is_flag ? "unknown flag " + cited(typed)
                      : meant ? "unknown command " + cited(word)
                              : "unexpected argument " + cited(extras.front());
            if (meant) hint = fmt::format("did you mean '{}'?", *meant);
        }
        if (const CLI::Option* format = command.get_option_no_throw("--format");
            format != nullptr && format->count() > 0) {
            invocation_.output.format = format->results().back();
        }
        invocation_.run = [message, hint](const Output&) {
            Diagnostics diagnostics;
            diagnostics.report(Code::usage, Place{}, message, hint);
            return refusal(diagnostics);
        };
    }

    // Options live as long as the function that runs the command.
    template <class Options>
    std::pair<CLI::App&, Options&> add_command(std::string_view name, const std::string& summary,
                                               const std::string& examples,
                                               Outcome (*run)(const Options&, const Output&)) {
        commands_.push_back(name);
        const auto options = std::make_shared<Options>();
        CLI::App& command = *app_.add_subcommand(std::string(name), summary);
        command.footer("Examples:\n" + examples);
        command.callback([this, options, run] {
            invocation_.run = [options, run](const Output& output) {
                return run(*options, output);
            };
        });
        command
            .add_option("-o,--output", invocation_.output.path,
                        "Write to a file, whole or not at all")
            ->type_name("FILE");
        return {command, *options};
    }

    void add_format(CLI::App& command, const Names& formats) {
        add_choice(command, "--format", invocation_.output.format, "text by default", formats);
    }

    void add_strict(CLI::App& command) {
        command.add_flag("--strict", invocation_.output.strict, "Exit with 1 after a warning");
    }

    void add_summary_flags(CLI::App& command, SummaryFlags& flags) {
        add_format(command, {"text", "json", "csv", "markdown"});
        add_strict(command);
        add_units(command, flags.units);
    }

    void add_compute() {
        auto [command, options] = add_command(
            "compute", "Mass, centre of mass and inertia of a model (the default command)",
            "  massprop car.json --parts\n"
            "  massprop car.json --units imperial --format json\n"
            "  massprop car.json --about front_left --axis y",
            compute);
        command.add_option("FILE", options.file, any_input)->required()->type_name("");
        add_input_flags(command, options.input);
        add_summary_flags(command, options.summary);
        command
            .add_option(
                "--about", options.summary.about,
                "Add the tensor about x,y,z (in the model's units), a named point or 'origin'")
            ->type_name("POINT");
        command
            .add_option("--axis", options.summary.axis,
                        "Add the moment about x, y, z or a direction x,y,z, through --about")
            ->type_name("DIR");
        command.add_flag("--parts", options.summary.parts, "Add each part's contribution");
        command
            .add_flag("--all-cases", options.all_cases,
                      "One table, with a row for each loading case")
            ->excludes("--case", "--parts", "--about", "--axis");
    }

    void add_shape() {
        auto [command, options] = add_command(
            "shape", "The same for one shape, without a file",
            "  massprop shape box --size 1,2,3 --mass \"5 lb\"\n"
            "  massprop shape tube --unit mm --radius 15 --inner-radius 13 --length 900 --material "
            "steel\n"
            "  massprop shape extrusion --profile \"0,0; 2,0; 0,1\" --length 0.1 --density 500\n\n"
            "'massprop list shapes' shows which fields each shape takes. For a shape that\n"
            "has no such field, --about and --axis are those of 'massprop compute'.",
            shape);
        command.add_option("KIND", options.kind, listed(names_of(shape_kinds())))
            ->required()
            ->type_name("");
        add_summary_flags(command, options.summary);
        for (const Key& key : field_flags()) add_field(command, key, options.fields, "Fields");
    }

    void add_emit() {
        auto [command, options] =
            add_command("emit", "A body for a physics engine, with its geometry recentred",
                        "  massprop emit ode car.json -o car.h\n"
                        "  massprop emit newton4 car.json --name player_car\n"
                        "  massprop emit json car.json --layout principal",
                        emit);
        add_choice(command, "TARGET", options.target, "The engine or format", names_of(targets()))
            ->required();
        command.add_option("FILE", options.file, any_input)->required()->type_name("");
        add_input_flags(command, options.input);
        add_strict(command);
        add_choice(command, "--meshes", options.meshes, "How meshes collide; hull by default",
                   {"hull", "triangles"});
        command
            .add_option("--max-vertices", options.max_vertices,
                        "The most that a convex hull may have; 255 by default")
            ->type_name("N");
        command
            .add_option("--name", options.name,
                        "The prefix of identifiers; the model's name by default")
            ->type_name("NAME");
        add_choice(command, "--layout", options.layout,
                   "The body frame for json; recentred by default",
                   {layout_names.begin(), layout_names.end()});
    }

    void add_check() {
        auto [command, options] =
            add_command("check", "Test models against their own checks, and for likely mistakes",
                        "  massprop check models/*.json --strict\n"
                        "  massprop check car.json --format junit -o report.xml",
                        check);
        command.add_option("FILE", options.files, "Models, parts tables or meshes")
            ->required()
            ->type_name("");
        add_input_flags(command, options.input);
        add_format(command, names_of(verdict_formats()));
        add_strict(command);
    }

    void add_solve() {
        auto [command, options] =
            add_command("solve", "Find the parameter values that meet targets",
                        "  massprop solve car.json --vary ballast --target mass=\"720 kg\"\n"
                        "  massprop solve car.json --vary battery_x battery_y --target "
                        "front_percent=50 left_percent=50",
                        solve);
        command.add_option("FILE", options.file, "A model")->required()->type_name("");
        command.add_option("--vary", options.unknowns, "Parameters, each within its range")
            ->required()
            ->delimiter(',')
            ->type_name("PARAM");
        command
            .add_option("--target", options.goals,
                        "As many as there are parameters; bare values are in the model's units")
            ->required()
            ->type_name("QUANTITY=VALUE");
        add_input_flags(command, options.input);
        add_format(command, {"text", "json", "markdown"});
        add_strict(command);
    }

    void add_diff() {
        auto [command, options] = add_command(
            "diff", "What changed between two models, and which parts caused it",
            "  massprop diff old/car.json car.json --tolerance 0.5%\n"
            "  git show main:car.json | massprop diff - car.json --format markdown\n\n"
            "It exits with 1 past any tolerance that is given, or with none, on any change.",
            diff);
        command.add_option("OLD", options.old_file, any_input)->required()->type_name("");
        command.add_option("NEW", options.new_file, "The same, changed")->required()->type_name("");
        command
            .add_option("--tolerance", options.tolerance,
                        "For all three, relative to the old body: 0.01 or 1%")
            ->type_name("FRACTION");
        command.add_option("--mass-tolerance", options.mass_tolerance, "A mass, or a percentage")
            ->type_name("VALUE");
        command
            .add_option("--com-tolerance", options.com_tolerance,
                        "A distance, or a percentage of the largest radius of gyration")
            ->type_name("VALUE");
        command
            .add_option("--inertia-tolerance", options.inertia_tolerance,
                        "For any entry: a moment, or a percentage of the largest")
            ->type_name("VALUE");
        add_input_flags(command, options.input);
        add_format(command, {"text", "json", "markdown"});
        add_strict(command);
        add_units(command, options.units);
    }

    void add_reference() {
        auto [lister, topic] = add_command("list", "Shapes, materials, units, targets or rules",
                                           "  massprop list materials", list);
        add_choice(lister, "TOPIC", topic, "What to list", names_of(topics()))->required();
        add_format(lister, {"text", "json", "csv", "markdown"});

        auto [printer, name] = add_command<std::string>(
            "schema", "The JSON Schema of a model file, or of an output",
            "  massprop schema -o model.schema.json",
            [](const std::string& chosen, const Output&) { return schema(chosen); });
        add_choice(printer, "NAME", name, "model by default", schema_names());
    }

    Invocation& invocation_;
    CLI::App app_{"Mass, centre of mass and inertia from a description of parts.", "massprop"};
    Names commands_;
};

}  // namespace

Invocation parse_arguments(std::vector<std::string> arguments) {
    Invocation invocation;
    Parser(invocation).parse(std::move(arguments));
    return invocation;
}

}  // namespace massprop::app
