#include "write/text/motion.hpp"

#include "commands.hpp"
#include "input.hpp"
#include "read/scene_reader.hpp"

namespace massprop::app {
namespace {

struct MotionFlags {
    std::string file;
    LoadOptions load{MeshDetail::totals};
    bool parts = false;
};

Outcome motion(const MotionFlags& flags, const Output& output) {
    Diagnostics diagnostics = diagnostics_for(output);
    if (flags.parts && output.format == "csv") {
        diagnostics.report(Code::usage, Place{},
                           "a trajectory has a row for each body, and none for its parts",
                           "leave out `parts`, or use another format");
        return refusal(diagnostics);
    }
    const std::optional<Scene> scene =
        load_scene(flags.file, guarded(flags.load, output), diagnostics);
    std::string trajectory;
    const SceneObserver record = [&](double time, std::span<const MovingBody> bodies) {
        add_to_trajectory(trajectory, *scene, time, bodies);
    };
    const std::optional<SceneState> state =
        scene ? play(*scene, output.format == "csv" ? record : nullptr, diagnostics) : std::nullopt;
    if (!state) return refusal(diagnostics);

    const std::vector<Diagnostic> remarks = diagnostics.list();
    if (output.format == "json") return {motion_json(*scene, *state, remarks), remarks};
    if (output.format == "csv") return {std::move(trajectory), remarks};
    return {render(motion_tables(*scene, *state, flags.parts), output), remarks};
}

}  // namespace

Command motion_command() {
    const auto flags = std::make_shared<MotionFlags>();
    Command command{"motion",
                    "Poses, velocities, momenta and spin of an array of bodies",
                    "massprop motion skater.json --parts\nmassprop motion handle.json --format csv "
                    "-o trajectory.csv",
                    {required({"SCENE", "FILE", "A scene file", into(flags->file)}),
                     {"--parts", "", "Add each part and group to the text; JSON always has them",
                      into(flags->parts)}},
                    running(motion, flags),
                    {"text", "json", "csv", "markdown"}};
    for (Flag& flag : search_flags(flags->load)) command.flags.push_back(std::move(flag));
    return command;
}

}  // namespace massprop::app
