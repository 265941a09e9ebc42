#include "massprop/import/fix.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "massprop/import/inertial_edits.hpp"
#include "massprop/import/lint.hpp"
#include "massprop/model/labels.hpp"

namespace massprop {
namespace {

struct Repair {
    const Link* link;
    MassProperties at_unit_density;
};

bool is_faulty(const Link& link, const std::vector<LinkFinding>& findings,
               const FixOptions& options) {
    return find_impossible(link.inertial, link.element) ||
           std::any_of(findings.begin(), findings.end(), [&](const LinkFinding& finding) {
               return finding.code == Code::inertia_placeholder ||
                      finding.code == Code::inertia_size ||
                      (finding.code == Code::link_massless && options.density);
           });
}

// Throws a Fault that says why not.
Repair repair_of(const Link& link, const Geometry& collisions, const Robot& robot,
                 bool needs_mass) {
    if (&link.element.file() != &robot.element.file())
        throw Fault(Code::fix_skipped, "it is in an included file", "fix that file");
    if (link.inertial.element && link.inertial.element.node().parent() != link.element.node())
        throw Fault(Code::fix_skipped, "its <inertial> is in a <frame> or an include",
                    "move it into the body");
    if (needs_mass && !(link.inertial.mass > 0 && std::isfinite(link.inertial.mass)))
        throw Fault(Code::fix_skipped, "it has no usable mass",
                    "state one, or add --density, --material or --mass");
    if (is_usable(collisions)) return {&link, collisions.at_unit_density};
    const Geometry visuals = geometry_of(link.visuals);
    if (is_usable(visuals)) return {&link, visuals.at_unit_density};
    throw collisions.fault.value_or(
        visuals.fault.value_or(Fault(Code::fix_skipped, "it has no geometry with a volume",
                                     "add some, or state the tensor yourself")));
}

std::vector<Repair> repairs_for(const Robot& robot, const FixOptions& options,
                                Diagnostics& diagnostics) {
    std::vector<Geometry> collisions;
    for (const Link& link : robot.links) {
        diagnostics.progress("reading the geometry of " + link.name);
        collisions.push_back(geometry_of(link.collisions));
    }
    const std::vector<std::vector<LinkFinding>> findings = lint(robot, collisions);
    const bool needs_mass = !options.density && !options.total_mass;
    std::vector<Repair> repairs;
    for (std::size_t i = 0; i < robot.links.size(); ++i) {
        const Link& link = robot.links[i];
        const bool has_geometry = !link.collisions.empty() || !link.visuals.empty();
        const bool is_asked_for = (options.is_for_all || options.total_mass) && has_geometry &&
                                  (link.inertial.mass != 0 || !needs_mass);
        if (link.is_derived || !(is_asked_for || is_faulty(link, findings[i], options))) continue;
        try {
            repairs.push_back(repair_of(link, collisions[i], robot, needs_mass));
        } catch (const Fault& reason) {
            const Diagnostics::Scope scope(diagnostics, [&] { return label_for(link.name); });
            diagnostics.report(Code::fix_skipped, link.element.origin(),
                               std::string("the inertial is left as it is: ") + reason.what(),
                               reason.hint);
        }
    }
    return repairs;
}

// The links that aren't recomputed keep their part of the total.
double density_for(double total, const Robot& robot, const std::vector<Repair>& repairs,
                   Diagnostics& diagnostics) {
    std::vector<bool> is_repaired(robot.links.size());
    double volume = 0;
    for (const Repair& repair : repairs) {
        is_repaired[static_cast<std::size_t>(repair.link - robot.links.data())] = true;
        volume += repair.at_unit_density.mass;
    }
    double kept = 0;
    for (std::size_t i = 0; i < robot.links.size(); ++i)
        kept += is_repaired[i] ? 0 : robot.links[i].inertial.mass;
    if (!(total > kept && volume > 0) || robot.mass_scale != 1) {
        diagnostics.report(Code::mass_invalid, robot.element.origin(),
                           robot.mass_scale != 1
                               ? "the file sets its own total mass"
                               : fmt::format("the links that can't be recomputed weigh {:.6g} kg, "
                                             "and the others can't make that {:.6g} kg",
                                             kept, total),
                           "check --mass, and that the links have stated inertials and geometry");
    }
    return (total - kept) / volume;
}

}  // namespace

std::vector<Edit> fix_inertials(const Robot& robot, const FixOptions& options,
                                Diagnostics& diagnostics) {
    const std::vector<Repair> repairs = repairs_for(robot, options, diagnostics);
    const std::optional<double> density =
        options.total_mass ? density_for(*options.total_mass, robot, repairs, diagnostics)
                           : options.density;
    std::vector<Edit> edits;
    for (const auto& [link, unit] : repairs) {
        for (Edit& edit :
             inertial_edits(robot.format, *link,
                            scaled(unit, density.value_or(link->inertial.mass / unit.mass))))
            edits.push_back(std::move(edit));
    }
    std::stable_sort(edits.begin(), edits.end(), [](const Edit& a, const Edit& b) {
        return std::pair(a.span.begin, a.span.end) < std::pair(b.span.begin, b.span.end);
    });
    return edits;
}

}  // namespace massprop
