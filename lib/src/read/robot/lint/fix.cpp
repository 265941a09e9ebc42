#include "read/robot/lint/fix.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "geometry/shapes/distribution.hpp"
#include "massprop/diag/text.hpp"
#include "massprop/model/evaluate.hpp"
#include "model/labels.hpp"
#include "read/robot/lint/inertial_edits.hpp"
#include "read/robot/lint/lint.hpp"
#include "read/robot/lint/number_edits.hpp"

namespace massprop {
namespace {

struct Repair {
    const Link* link;
    std::optional<Inertial> mended{};  // If there is none, it is recomputed.
    MassProperties at_unit_density{};
    Code cause{};  // Of what is mended.
};

using Findings = std::vector<LinkFinding>;

template <class Test>
const LinkFinding* first_finding(const Findings& findings, Test test) {
    const auto found = std::find_if(findings.begin(), findings.end(), test);
    return found == findings.end() ? nullptr : &*found;
}

bool has_finding(const Findings& findings, Code code) {
    return first_finding(findings, [&](const auto& found) { return found.code == code; }) !=
           nullptr;
}

bool gives_masses(const FixOptions& options) {
    return options.density || options.total_mass;
}

bool is_faulty(const Link& link, const Findings& findings, const FixOptions& options) {
    constexpr std::array codes{Code::inertia_placeholder, Code::inertia_size, Code::inertia_extent,
                               Code::inertia_about_origin, Code::density_implausible};
    return find_impossible(link.inertial, link.element) ||
           std::any_of(codes.begin(), codes.end(),
                       [&](Code code) { return has_finding(findings, code); }) ||
           (options.density && has_finding(findings, Code::link_massless));
}

bool is_chosen(const Link& link, const FixOptions& options) {
    const std::vector<std::string>& names = options.links;
    return !link.is_derived &&
           (names.empty() || std::find(names.begin(), names.end(), link.name) != names.end());
}

bool is_asked_for(const Link& link, const FixOptions& options) {
    return (options.is_for_all || options.total_mass) &&
           !(link.collisions.empty() && link.visuals.empty()) &&
           (link.inertial.mass != 0 || gives_masses(options));
}

// These throw a Fault that says why a link is left.

void require_editable(const Link& link, const Robot& robot) {
    if (&link.element.file() != &robot.element.file())
        throw Fault(Code::fix_skipped, "it is in an included file", "fix that file");
    if (link.shares_text)
        throw Fault(Code::fix_skipped, "<replicate> or <attach> makes several bodies of it",
                    "edit its <inertial> yourself");
    if (link.inertial.element && link.inertial.element.node().parent() != link.element.node())
        throw Fault(Code::fix_skipped, "its <inertial> is in a <frame> or an include",
                    "move it into the body");
}

// A tensor that may be right mustn't be scaled to a mass that may be wrong.
void require_mass(const Link& link, const Findings& findings, const FixOptions& options,
                  Diagnostics& diagnostics) {
    if (!(link.inertial.mass > 0 && std::isfinite(link.inertial.mass)))
        throw Fault(Code::fix_skipped, "it has no usable mass",
                    "state one, or add `density`, `material` or `mass`");
    const LinkFinding* doubt =
        first_finding(findings, [](const LinkFinding& found) { return found.doubts_mass; });
    if (doubt == nullptr) return;
    const bool is_insisted_on = options.is_for_all && !options.links.empty();
    if (is_insisted_on || !is_nearly_possible(link.inertial) ||
        has_finding(findings, Code::inertia_placeholder))
        return report(*doubt, diagnostics);
    throw Fault(Code::fix_skipped, "its mass is in doubt, since " + doubt->message,
                doubt->hint + "; if it is right, add `all` and name the link with `link`");
}

MassProperties counted_once(const Geometry& geometry, const Link& link, Overlap overlap,
                            Diagnostics& diagnostics) {
    Model model{.origin = link.element.origin(), .overlap = overlap};
    for (auto [solid, link_from_solid] : geometry.solids) {
        if (auto* mesh = std::get_if<Mesh>(&solid.shape); mesh != nullptr && !solid.shell)
            mesh->data = settle_overlap(mesh->data, Shells::counted_once, diagnostics);
        if (distribution_of(solid).value_or(Distribution{}).volume > 0)
            model.parts.push_back({.content = solid,
                                   .density = 1,
                                   .parent_from_part = link_from_solid,
                                   .origin = model.origin});
    }
    const std::optional<Body> body = evaluate(std::move(model), diagnostics);
    if (!body)
        throw Fault(Code::fix_skipped, "its shapes can't be merged",
                    R"(sum them with `overlap: "add"`)");
    return body->total;
}

MassProperties geometry_for(const Link& link, const Geometry& collisions, const FixOptions& options,
                            Diagnostics& diagnostics) {
    const Geometry geometry = is_usable(collisions) ? collisions : geometry_of(link.visuals);
    if (!is_usable(geometry))
        throw collisions.fault.value_or(
            geometry.fault.value_or(Fault(Code::fix_skipped, "it has no geometry with a volume",
                                          "add some, or state the tensor yourself")));
    // The guess goes into the file, so it is more than a note.
    if (const std::optional<Diagnostic>& up = geometry.assumed_up)
        diagnostics.report(Severity::warning, up->code, up->place, up->message, up->hint);
    const Overlap overlap = options.overlap.value_or(Overlap::automatic);
    return overlap == Overlap::add ? geometry.at_unit_density
                                   : counted_once(geometry, link, overlap, diagnostics);
}

Repair repair_of(const Link& link, const Geometry& collisions, const Findings& findings,
                 const FixOptions& options, Diagnostics& diagnostics) {
    if (!gives_masses(options)) {
        // With --all the tensor comes from the geometry, but never for a mistyped mass.
        const LinkFinding* mistake = first_finding(findings, [&](const LinkFinding& found) {
            return found.mended && (found.doubts_mass || !options.is_for_all);
        });
        if (mistake != nullptr) {
            diagnostics.report(Severity::note, mistake->code, mistake->where,
                               mistake->message + "; only that is mended",
                               "check the new value against its source");
            return {&link, mistake->mended, {}, mistake->code};
        }
        require_mass(link, findings, options, diagnostics);
    }
    return {&link, std::nullopt, geometry_for(link, collisions, options, diagnostics)};
}

std::vector<Repair> repairs_for(const Robot& robot, const FixOptions& options,
                                Diagnostics& diagnostics) {
    std::vector<Geometry> collisions;
    for (const Link& link : robot.links) {
        diagnostics.progress("reading the geometry of " + link.name);
        collisions.push_back(geometry_of(link.collisions));
    }
    const std::vector<Findings> findings = lint(robot, collisions);
    std::vector<Repair> repairs;
    SharedFindings untested;
    for (std::size_t i = 0; i < robot.links.size(); ++i) {
        const Link& link = robot.links[i];
        if (!is_chosen(link, options)) continue;
        if (!is_asked_for(link, options) && !is_faulty(link, findings[i], options)) {
            for (const LinkFinding& finding : findings[i]) untested.take(finding);
            continue;
        }
        const Diagnostics::Scope scope(diagnostics, [&] { return label_for(link.name); });
        try {
            require_editable(link, robot);
            repairs.push_back(repair_of(link, collisions[i], findings[i], options, diagnostics));
        } catch (const Fault& reason) {
            diagnostics.report(Code::fix_skipped, link.element.origin(),
                               std::string("the inertial is left as it is: ") + reason.what(),
                               reason.hint);
        }
    }
    untested.report_to(diagnostics);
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
                           "check `mass`, and that the links have stated inertials and geometry");
    }
    return (total - kept) / volume;
}

std::vector<Edit> edits_for(const Repair& repair, RobotFormat format, std::optional<double> density,
                            bool keeps_center) {
    const Link& link = *repair.link;
    if (repair.mended) {
        // A tensor that is moved changes in every entry, and may need padding.
        const bool is_moved = repair.cause == Code::inertia_about_origin;
        const auto edits =
            is_moved ? std::nullopt : number_edits(format, link.inertial, *repair.mended);
        return edits ? *edits : inertial_edits(format, link, properties_of(*repair.mended));
    }
    const MassProperties& unit = repair.at_unit_density;
    MassProperties body = scaled(unit, density.value_or(link.inertial.mass / unit.mass));
    if (keeps_center && link.inertial.element)
        body.center_of_mass = link.inertial.link_from_inertial.position;
    return inertial_edits(format, link, body);
}

bool knows_links(const Robot& robot, const FixOptions& options, Diagnostics& diagnostics) {
    const std::size_t errors = diagnostics.errors();
    for (const std::string& name : options.links) {
        if (find_named(robot.links, name) == nullptr)
            diagnostics.report(Code::unknown_name, Place{robot.element.file().source().name},
                               "unknown link " + cited(name),
                               suggestion(name, names_of(robot.links)));
    }
    return diagnostics.errors() == errors;
}

void report_unchanged(const Robot& robot, const FixOptions& options, bool has_warned,
                      Diagnostics& diagnostics) {
    const auto say = [&](const std::string& reason, const char* hint) {
        diagnostics.report(Code::fix_unchanged, Place{robot.element.file().source().name},
                           "nothing is changed: " + reason, hint);
    };
    const auto any_link = [&](bool (*test)(const Link&, const FixOptions&)) {
        return std::any_of(robot.links.begin(), robot.links.end(), [&](const Link& link) {
            return is_chosen(link, options) && test(link, options);
        });
    };
    if (has_warned)
        return say("no inertial that could be tested and repaired needs it", "see the warnings");
    if (!any_link([](const Link& link, const FixOptions&) { return bool(link.inertial.element); }))
        return say("no inertial is stated, or the file has them come from the geometry",
                   "edit the geometry and its densities");
    if (any_link(is_asked_for))
        return say("the inertials are those of the geometry already", "there is nothing to do");
    say("no inertial is faulty in a way that the geometry can mend",
        options.is_for_all ? "give the links geometry" : "`all` recomputes the sound ones too");
}

}  // namespace

std::vector<Edit> fix_inertials(const Robot& robot, const FixOptions& options,
                                Diagnostics& diagnostics) {
    if (!knows_links(robot, options, diagnostics)) return {};
    const std::size_t errors = diagnostics.errors();
    const std::size_t warnings = diagnostics.count(Severity::warning);
    const std::vector<Repair> repairs = repairs_for(robot, options, diagnostics);
    const std::optional<double> density =
        options.total_mass ? density_for(*options.total_mass, robot, repairs, diagnostics)
                           : options.density;
    if (diagnostics.errors() > errors) return {};
    std::vector<Edit> edits;
    for (const Repair& repair : repairs) {
        for (Edit& edit : edits_for(repair, robot.format, density, options.keeps_center))
            edits.push_back(std::move(edit));
    }
    if (edits.empty())
        report_unchanged(robot, options, diagnostics.count(Severity::warning) > warnings,
                         diagnostics);
    std::stable_sort(edits.begin(), edits.end(), [](const Edit& a, const Edit& b) {
        return std::pair(a.span.begin, a.span.end) < std::pair(b.span.begin, b.span.end);
    });
    return edits;
}

}  // namespace massprop
