#include "model/merge/stray_cut_outs.hpp"

#include <fmt/format.h>

#include "core/diag/limits.hpp"
#include "core/system/parallel.hpp"
#include "massprop/diag/text.hpp"
#include "model/merge/cut_outs.hpp"
#include "model/part_report.hpp"

// Rays divide each cut-out into cells, and the signed densities of all the parts in a cell are
// added. Where that sum is negative, the cut-out removes matter that isn't there. The cut-out's own
// density is lowered a little first, since one that comes from a stated mass is only as good as its
// digits. The warning gives those cells' share of its volume.

namespace massprop {
namespace {

std::vector<PartIndex> negative_masses_in(const Body& body, const Precedence& precedence) {
    std::vector<PartIndex> cut_outs;
    const auto is_negative_mass = [&](PartIndex i) {
        return body.parts[i].is_cut_out && !precedence.is_member(i) && density_of(body, i) < 0;
    };
    for (PartIndex i = 0; i < body.parts.size(); ++i) {
        if (is_negative_mass(i)) cut_outs.push_back(i);
    }
    // A stated mass may well be taken from a stated tensor.
    if (!cut_outs.empty() && has_matter_without_space(body))
        std::erase_if(cut_outs, [&](PartIndex i) { return !body.parts[i].is_by_density; });
    return cut_outs;
}

double share_outside(PartIndex cut_out, std::span<const PartIndex> near, const Body& body,
                     const Spaces& spaces, std::size_t rays) {
    double all = 0;
    double outside = 0;
    for (const SpaceCell& cell :
         spaces.cells_of(cut_out, near, window_on(spaces.box(cut_out)), rays)) {
        double sum = (1 - stated_density_rounding) * density_of(body, cut_out);
        for (const PartIndex part : cell.members) sum += density_of(body, part);
        all += cell.volume;
        outside += sum < 0 ? cell.volume : 0;
    }
    return outside > 0 ? outside / all : 0;
}

}  // namespace

void warn_of_stray_cut_outs(const Body& body, const Precedence& precedence, const Spaces& spaces,
                            Diagnostics& diagnostics) {
    const std::vector<PartIndex> cut_outs = negative_masses_in(body, precedence);
    if (cut_outs.empty()) return;
    std::vector<PartIndex> solids;
    for (PartIndex i = 0; i < body.parts.size(); ++i) {
        if (density_of(body, i) != 0) solids.push_back(i);
    }

    const Pose origin{body.masses[solids[0]].model_from_part.position};
    const BoundsTree tree(spaces.boxes_in_frame(solids, origin));
    const std::vector<Bounds> boxes = spaces.boxes_in_frame(cut_outs, origin);
    const std::size_t rays = rays_for_each_of(2 * cut_outs.size());
    const std::size_t most_near =
        limits::near_pairs / rays / cut_outs.size() + limits::crowding_per_part;
    std::vector<std::optional<double>> shares(cut_outs.size());
    in_parallel(cut_outs.size(), [&](std::size_t i) {
        const PartIndex cut_out = cut_outs[i];
        std::vector<PartIndex> near;
        const bool is_crowded = tree.find(boxes[i], [&](std::size_t k) {
            if (solids[k] != cut_out && body.parts[solids[k]].body == body.parts[cut_out].body)
                near.push_back(solids[k]);
            return near.size() > most_near;
        });
        const auto has_region = [&](PartIndex part) { return spaces.has_region(part); };
        if (is_crowded || !has_region(cut_out) ||
            !std::all_of(near.begin(), near.end(), has_region))
            return;
        std::sort(near.begin(), near.end());
        shares[i] = share_outside(cut_out, near, body, spaces, rays);
    });

    constexpr double least_share = 0.001;
    const auto unexamined =
        static_cast<std::size_t>(std::count(shares.begin(), shares.end(), std::nullopt));
    for (std::size_t i = 0; i < cut_outs.size(); ++i) {
        const double share = shares[i].value_or(0);
        if (share <= least_share) continue;
        report_on(
            body, body.parts[cut_outs[i]].instance, Code::cut_out_outside,
            fmt::format("the cut-out is subtracted whole, and about {} of it is matter that "
                        "isn't there",
                        two_digit_percent(share)),
            R"(to remove only what is there, give it no mass or density, under `overlap: "auto"`)",
            diagnostics);
    }
    if (unexamined > 0)
        diagnostics.report(Code::check_skipped, field_of(body.model->origin, "parts"),
                           "in a crowd or a tangled mesh, " + counted(unexamined, "cut-out") +
                               " went without a look for matter that isn't there",
                           "see that each lies within its solid");
}

}  // namespace massprop
