#include "commands.hpp"
#include "core/diag/text.hpp"
#include "core/system/output_file.hpp"
#include "core/system/paths.hpp"
#include "input.hpp"
#include "massprop/model/materials.hpp"
#include "read/fix_file.hpp"

namespace massprop::app {
namespace {

struct FixFlags {
    std::string file;
    LoadOptions load;
    FixOptions settings;
    std::string density;
    std::string material;
    std::string mass;
    bool is_in_place = false;
    bool only_checks = false;
};

FixOptions fix_options_from(const FixFlags& flags, Diagnostics& diagnostics) {
    FixOptions options = flags.settings;
    if (!flags.density.empty())
        options.density =
            positive_from_flag("--density", flags.density, dimension::density, diagnostics);
    if (!flags.mass.empty())
        options.total_mass = positive_from_flag("--mass", flags.mass, dimension::mass, diagnostics);
    if (!flags.material.empty()) options.density = density_of(flags.material);
    if (!flags.material.empty() && !options.density)
        diagnostics.report(Code::unknown_name, flag_place("--material", flags.material),
                           "unknown material " + cited(flags.material),
                           suggestion(flags.material, names_of(materials())));
    if (flags.is_in_place && !is_regular_or_new(flags.file))
        diagnostics.report(Code::usage, Place{}, "only a regular file can be fixed in place",
                           "use -o FILE");
    return options;
}

Outcome fix(const FixFlags& flags, const Output& output) {
    Diagnostics diagnostics = diagnostics_for(output);
    const FixOptions options = fix_options_from(flags, diagnostics);
    std::optional<FixedFile> fixed =
        diagnostics.errors() == 0
            ? fix_file(flags.file, options, guarded(flags.load, output), diagnostics)
            : std::nullopt;
    if (!fixed) return refusal(diagnostics);
    if (flags.is_in_place) {
        if (!write_files(std::array{OutputFile{flags.file, std::move(fixed->bytes)}}, diagnostics))
            return refusal(diagnostics);
        return {std::nullopt, diagnostics.list()};
    }
    const Exit exit = flags.only_checks && !fixed->diff.empty() ? Exit::failed : Exit::done;
    return {output.is_given ? fixed->bytes : fixed->diff, diagnostics.list(), exit};
}

}  // namespace

Command fix_command() {
    const auto flags = std::make_shared<FixFlags>();
    Command command{
        "fix",
        "Mend the faulty inertials of a URDF, SDF or MJCF file, or recompute them",
        "massprop fix robot.urdf\nmassprop fix robot.urdf --all --material aluminium "
        "--in-place\n\nIt prints a diff, unless -o or --in-place is given.",
        {required({"FILE", "FILE", "A URDF, SDF or MJCF file", into(flags->file)}),
         {"--all", "", "Every link that has geometry, faulty or not",
          into(flags->settings.is_for_all)},
         {.name = "--link",
          .value = "NAME",
          .help = "Change no link but this one",
          .take = into(flags->settings.links),
          .count = Count::repeated},
         overlap_flag(flags->settings.overlap,
                      "add sums a link's overlapping shapes, which otherwise count once"),
         {"--keep-center", "", "Keep each stated centre of mass",
          into(flags->settings.keeps_center)},
         {.name = "--density",
          .value = "VALUE",
          .help = "For the recomputed links, in place of their stated masses",
          .take = into(flags->density),
          .excludes = {"--material", "--mass"}},
         {.name = "--material",
          .value = "NAME",
          .help = "The same, by one from 'massprop list materials'",
          .take = into(flags->material),
          .excludes = {"--mass"}},
         {"--mass", "VALUE", "The robot's total, spread over all its links at one density",
          into(flags->mass)},
         {.name = "--in-place",
          .help = "Replace the file",
          .take = into(flags->is_in_place),
          .excludes = {"--output"}},
         {.name = "--check",
          .help = "Exit with 1 if anything would change",
          .take = into(flags->only_checks),
          .excludes = {"--output", "--in-place"}}},
        running(fix, flags)};
    for (Flag& flag : search_flags(flags->load)) command.flags.push_back(std::move(flag));
    return command;
}

}  // namespace massprop::app
