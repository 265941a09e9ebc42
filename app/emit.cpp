#include <algorithm>
#include <map>

#include "collision_flags.hpp"
#include "commands.hpp"
#include "core/diag/fault.hpp"
#include "core/diag/text.hpp"
#include "core/system/output_file.hpp"
#include "core/system/parallel.hpp"
#include "core/system/paths.hpp"
#include "input.hpp"
#include "write/engines/conventions.hpp"
#include "write/engines/targets.hpp"
#include "write/text/depfile.hpp"

namespace massprop::app {
namespace {

struct EmitFlags {
    std::string target;
    std::vector<std::string> files;
    InputFlags input;
    EmitOptions settings;
    std::string layout;
    CollisionFlags collision;
    std::string axes;
    std::string units = "si";
    std::string out_dir;
    std::string depfile;
    bool only_checks = false;
};

// One input, and what has come of it.
struct Job {
    std::string file;
    std::string output;
    Diagnostics diagnostics;
    std::vector<std::string> inputs{};
    std::vector<OutputFile> files{};  // Empty after an error.
};

EmitOptions settings_from(const EmitFlags& flags, Diagnostics& diagnostics) {
    EmitOptions settings = flags.settings;
    const auto* layout = std::find(layout_names.begin(), layout_names.end(), flags.layout);
    if (layout != layout_names.end())
        settings.layout = static_cast<Layout>(layout - layout_names.begin());
    read_collision_flags(flags.collision, settings.meshes, diagnostics);
    settings.units = output_units(flags.units, nullptr, diagnostics);
    const std::string_view axes =
        same_name(flags.axes, "native") ? find_named(targets(), flags.target)->axes : flags.axes;
    settings.keeps_axes = same_name(axes, "model");
    if (!axes.empty() && !settings.keeps_axes)
        settings.axes = reporting(flag_place("--axes", flags.axes), diagnostics,
                                  [&] { return parse_axes(axes); });
    return settings;
}

std::vector<Job> jobs_from(const EmitFlags& flags, const Output& output, Diagnostics& diagnostics) {
    const auto refuse = [&](std::string message, std::string hint) {
        diagnostics.report(Code::usage, Place{}, std::move(message), std::move(hint));
    };
    const bool is_batch = !flags.out_dir.empty();
    if (!is_batch && flags.files.size() > 1)
        refuse("several inputs need a folder for their outputs", "add --out-dir FOLDER");
    if (flags.files.size() > 1 && !flags.settings.name.empty())
        refuse("--name would give all the bodies one name", "name each in its model");
    if (!is_batch && output.path == "-" && (flags.only_checks || !flags.depfile.empty()))
        refuse("--check and --depfile need an output file", "add -o FILE or --out-dir FOLDER");

    std::vector<Job> jobs;
    std::map<std::string, std::string> sources;
    for (const std::string& file : flags.files) {
        const std::string name = (file == "-" ? "body" : stem_of(file)) + "." +
                                 std::string(find_named(targets(), flags.target)->extension);
        jobs.push_back({file, is_batch ? path_beside(flags.out_dir + "/", name) : output.path,
                        diagnostics_for(output)});
        if (const auto [earlier, is_new] = sources.try_emplace(name, file); !is_new && is_batch)
            refuse(cited(earlier->second) + " and " + cited(file) + " would both become " +
                       cited(name),
                   "rename one, or emit them apart");
    }
    return jobs;
}

std::vector<OutputFile> files_for(Emitted emitted, Job& job, const Body& body,
                                  const Output& output) {
    std::vector<OutputFile> files;
    if (output.keeps_files || is_regular_or_new(job.output)) {
        for (MeshFileContent& mesh : emitted.mesh_files)
            files.push_back({path_beside(job.output, mesh.name), std::move(mesh.bytes)});
    } else if (!emitted.mesh_files.empty()) {
        const Diagnostics::Scope scope(job.diagnostics, {}, body.model->notes.allow);
        job.diagnostics.report(Code::meshes_unwritten, Place{display_name(job.file)},
                               "the output names " +
                                   counted(emitted.mesh_files.size(), "mesh file") +
                                   ", and none was written",
                               "use -o FILE, which puts them beside it");
    }
    files.push_back({job.output, std::move(emitted.text)});
    return files;
}

Exit compare(std::span<const OutputFile> files, Diagnostics& diagnostics) {
    for (const OutputFile& file : files) {
        if (!is_current(file))
            diagnostics.report(Code::output_stale, Place{file.path},
                               "the file is missing or out of date",
                               "run this again without --check");
    }
    return diagnostics.errors() > 0 ? Exit::failed : Exit::done;
}

void prepare(Job& job, const EmitFlags& flags, EmitOptions settings, const Output& output) {
    Diagnostics& diagnostics = job.diagnostics;
    const std::optional<Design> design =
        load_input(job.file, flags.input, MeshDetail::triangles, output, diagnostics);
    const std::optional<Body> body = chosen_body(design, flags.input, diagnostics);
    if (body && same_name(flags.units, "model")) {
        set_unit(settings.units, body->model->units.mass);
        set_unit(settings.units, body->model->units.length);
    }
    settings.meshes.file_prefix = stem_of(job.output);
    settings.is_binary = lower_case(extension_of(job.output)) == "glb";
    std::optional<Emitted> emitted =
        body ? emit(*body, flags.target, settings, diagnostics) : std::nullopt;
    if (!emitted) return;
    job.files = files_for(std::move(*emitted), job, *body, output);
    job.inputs = design->files();
}

Exit finish(Job& job, const EmitFlags& flags, const Output& output, Outcome& outcome) {
    if (job.files.empty()) return Exit::no_answer;
    if (flags.only_checks) return compare(job.files, job.diagnostics);
    // A fresh file would make the next build skip this step, and pass.
    if (fails_strictly(job.diagnostics.list(), output)) return Exit::failed;
    if (output.keeps_files && job.output == "-") {
        outcome.result = std::move(job.files.back().content);
        job.files.pop_back();
        outcome.side_files = std::move(job.files);
        return Exit::done;
    }
    return write_files(job.files, job.diagnostics) ? Exit::done : Exit::no_answer;
}

std::vector<OutputFile> depfile_of(std::span<const Job> jobs, const EmitFlags& flags) {
    if (flags.depfile.empty() || flags.only_checks) return {};
    std::string rules;
    for (const Job& job : jobs) rules += depfile_rule(job.output, job.inputs);
    return {{flags.depfile, rules}};
}

Outcome emit_all(const EmitFlags& flags, const Output& output) {
    Diagnostics diagnostics = diagnostics_for(output);
    const EmitOptions settings = settings_from(flags, diagnostics);
    std::vector<Job> jobs = jobs_from(flags, output, diagnostics);
    if (diagnostics.errors() > 0) return refusal(diagnostics);
    in_parallel(jobs.size(), [&](std::size_t i) { prepare(jobs[i], flags, settings, output); });

    // One job's output may be another's input, so none is written until all are known.
    const std::vector<OutputFile> depfile = depfile_of(jobs, flags);
    std::vector<const OutputFile*> outputs;
    for (const Job& job : jobs) {
        for (const OutputFile& file : job.files) outputs.push_back(&file);
    }
    for (const OutputFile& file : depfile) outputs.push_back(&file);
    if (!output.guard->permits(outputs, diagnostics) ||
        (!flags.out_dir.empty() && !flags.only_checks && !make_folder(flags.out_dir, diagnostics)))
        return refusal(diagnostics);

    Outcome outcome;
    for (Job& job : jobs) {
        outcome.exit = std::max(outcome.exit, finish(job, flags, output, outcome));
        for (Diagnostic& diagnostic : job.diagnostics.list())
            outcome.diagnostics.push_back(std::move(diagnostic));
    }
    if (outcome.exit == Exit::done && !write_files(depfile, diagnostics))
        return refusal(diagnostics);
    return outcome;
}

}  // namespace

Command emit_command() {
    const auto flags = std::make_shared<EmitFlags>();
    EmitOptions& settings = flags->settings;
    return {
        "emit", "A body for a physics engine, with its geometry recentred",
        "massprop emit ode car.json -o car.h\n"
        "massprop emit jolt car.json --name player_car\n"
        "massprop emit urdf models/*.json --out-dir robots --depfile robots.d\n"
        "massprop emit json car.json --layout principal --axes unreal --units cm",
        with_input_flags(
            flags->input,
            with_collision_flags(
                flags->collision,
                {required({"TARGET", "", "The engine or format", into(flags->target),
                           names_of(targets())}),
                 required({"FILE", "FILE", any_input, into(flags->files), {}, Count::many}),
                 {"--name", "NAME", "The prefix of identifiers; the model's name by default",
                  into(settings.name)},
                 {"--layout",
                  "LAYOUT",
                  "The body frame for json, gltf, obj, stl and usd; recentred by default",
                  into(flags->layout),
                  {layout_names.begin(), layout_names.end()}},
                 {"--axes", "AXES",
                  "model (as they are), native (the target's), y-up, z-up, ros, gltf, godot, "
                  "unity, unreal, or a list such as forward=-z,up=+y,left-handed",
                  into(flags->axes)},
                 units_flag(flags->units),
                 {"--mesh-uri", "PREFIX",
                  "What URDF and SDF put before a mesh file's name, such as package://robot/",
                  into(settings.meshes.uri_prefix)},
                 {.name = "--weld",
                  .help = "One rigid body, with every joint fixed at its value",
                  .take = [&settings](const std::string&) { settings.joints = KeptJoints::none; },
                  .excludes = {"--body", "--link"}},
                 {.name = "--joints",
                  .help = "Refuse an output that has no joints, where it would be welded",
                  .take = [&settings](const std::string&) { settings.joints = KeptJoints::all; },
                  .excludes = {"--weld"}},
                 {"--fixed-base", "", "Fix a mechanism's root body to the world",
                  into(settings.is_fixed)},
                 body_flag(flags->input),
                 {"--fragment", "", "Only the inertial element of an XML target",
                  into(settings.is_fragment)},
                 {.name = "--out-dir",
                  .value = "FOLDER",
                  .help = "Write a file for each input, in parallel",
                  .take = into(flags->out_dir),
                  .excludes = {"--output"}},
                 {"--depfile", "FILE", "List the files that were read, for Make and Ninja",
                  into(flags->depfile)},
                 {"--check", "", "Write nothing, and exit with 1 if the output is out of date",
                  into(flags->only_checks)}})),
        running(emit_all, flags)};
}

}  // namespace massprop::app
