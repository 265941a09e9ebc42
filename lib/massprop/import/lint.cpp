#include "massprop/import/lint.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "massprop/math/eigensystem.hpp"

namespace massprop {
namespace {

Origin origin_of(const Inertial& inertial, const Element& link) {
    const Element tensor = inertial.element.child("inertia");
    return (tensor ? tensor : inertial.element ? inertial.element : link).origin();
}

bool is_definite(const Vec3& descending) {
    return descending.z > 4e-15 * descending.x;
}

bool is_possible(const Sym3& tensor) {
    const Vec3 moments = eigensystem(tensor).values;
    return is_definite(moments) && moments.x - moments.y - moments.z <= 1e-12 * moments.x;
}

// Only a violation as small as this is put down to rounding, however few the digits are.
bool is_from_rounding(const Inertial& inertial) {
    const Vec3 moments = eigensystem(inertial.tensor).values;
    return is_definite(moments) &&
           moments.x - moments.y - moments.z <= std::min(inertial.rounding, 0.01 * moments.x);
}

// Of the slips that would make the tensor possible, the smallest; among those, the nearest to the
// geometry.
std::optional<std::string> misplaced_entry(const Sym3& tensor,
                                           const std::optional<Sym3>& expected) {
    for (const double size : {10.0, 100.0, 1000.0}) {
        std::vector<std::pair<double, std::string>> slips;
        for (std::size_t i = 0; i < 2 * sym3_entries.size(); ++i) {
            Sym3 mended = tensor;
            double& entry = mended.*sym3_entries.at(i / 2);
            entry = i % 2 == 0 ? entry / size : entry * size;
            if (is_possible(mended))
                slips.emplace_back(expected ? max_abs(mended - *expected) : 0,
                                   fmt::format("{} = {:.6g}", tensor_entry_names.at(i / 2), entry));
        }
        std::sort(slips.begin(), slips.end());
        if (!slips.empty())
            return slips.size() > 1 && !expected ? slips[0].second + " or " + slips[1].second
                                                 : slips[0].second;
    }
    return std::nullopt;
}

std::string unit_slip(double ratio) {
    constexpr std::array<std::pair<double, const char*>, 6> slips{
        {{1e3, "g*m^2, with g for kg"},
         {1e4, "kg*cm^2"},
         {1e6, "kg*mm^2, with mm^2 for m^2"},
         {1e7, "g*cm^2"},
         {1e9, "g*mm^2"},
         {1e-3, "t*m^2, or the mass in g"}}};
    for (const auto& [factor, unit] : slips) {
        if (std::abs(std::log10(ratio / factor)) < 0.5)
            return fmt::format("it looks like {}; SI is kg*m^2", unit);
    }
    return "check the units of the tensor, the mass and the geometry; 'massprop fix' recomputes it";
}

class LinkLinter {
public:
    LinkLinter(const Link& link, const Geometry& collisions)
        : link_(link), inertial_(link.inertial), collisions_(collisions) {}

    std::vector<LinkFinding> run() {
        if (!is_possible(inertial_.tensor) && !is_from_rounding(inertial_)) suggest_cause();
        if (!is_placeholder()) check_size();
        check_center();
        return std::move(findings_);
    }

private:
    void add(Code code, std::string message, std::string hint) {
        findings_.push_back(
            {code, origin_of(inertial_, link_.element), std::move(message), std::move(hint)});
    }

    // Collision shapes often cover only a part of a link, so the visuals get a say before any
    // alarm.
    const Geometry& visuals() {
        if (!visuals_) visuals_ = geometry_of(link_.visuals);
        return *visuals_;
    }

    const Geometry& shape() { return link_.collisions.empty() ? visuals() : collisions_; }

    // In the frame of the stated tensor.
    std::optional<Sym3> expected(const Geometry& geometry) {
        if (!is_usable(geometry)) return std::nullopt;
        const MassProperties& unit = geometry.at_unit_density;
        return inertial_.mass / unit.mass *
               transformed(transposed(inertial_.link_from_inertial.rotation),
                           inertia_about_com(unit));
    }

    void suggest_cause() {
        if (is_possible(symmetric(diagonal(inertial_.tensor), -off_diagonal(inertial_.tensor)))) {
            add(Code::products_negated, "the tensor would be possible with its products negated",
                "much CAD reports +∫xy dm, and this format wants -∫xy dm");
        } else if (const std::optional<std::string> slip =
                       misplaced_entry(inertial_.tensor, expected(shape()))) {
            add(Code::entry_misplaced, "the tensor would be possible with " + *slip,
                "check that entry's exponent against its source");
        }
    }

    bool is_placeholder() {
        const double value = inertial_.tensor.xx;
        if (value <= 0 || inertial_.tensor != Sym3{value, value, value} ||
            std::abs(std::remainder(std::log10(value), 1)) > 1e-12)
            return false;
        // A ball or cube may really have it.
        const std::optional<Sym3> own = expected(shape());
        if (own && std::min({own->xx, own->yy, own->zz}) > value / 2 && max_abs(*own) < 2 * value)
            return false;
        add(Code::inertia_placeholder,
            fmt::format("all three moments are {:g}, which looks like a placeholder{}", value,
                        own ? fmt::format(": its geometry gives {:.3g}, {:.3g} and {:.3g}", own->xx,
                                          own->yy, own->zz)
                            : ""),
            "'massprop fix' computes the tensor from the geometry");
        return true;
    }

    // By how much the tensor is past what the geometry allows: 1 if it isn't.
    double excess_over(const Geometry& geometry) {
        const double size = trace(inertial_.tensor);
        const Vec3 center = to_vector(inertial_.link_from_inertial.position);
        const Bounds& bounds = geometry.bounds;
        const Vec3 reach = absolute(center - center_of(bounds)) + size_of(bounds) / 2;
        const double most =
            2 * inertial_.mass * dot(reach, reach);  // With all the mass at the furthest corner.
        return std::max({1.0, size / (2 * most), trace(*expected(geometry)) / (30 * size)});
    }

    void check_size() {
        if (!is_usable(shape()) || trace(inertial_.tensor) <= 0 || excess_over(shape()) == 1)
            return;
        if (is_usable(visuals()) ? excess_over(visuals()) == 1
                                 : visuals().fault && excess_over(shape()) < 10)
            return;
        const double ratio = trace(inertial_.tensor) / trace(*expected(shape()));
        add(Code::inertia_size,
            fmt::format("the tensor is {:.3g} times too {} for a solid of this mass and geometry",
                        std::max(ratio, 1 / ratio), ratio > 1 ? "large" : "small"),
            unit_slip(ratio));
    }

    void check_center() {
        const Vec3 center = to_vector(inertial_.link_from_inertial.position);
        const auto distance_from = [&](const Bounds& bounds) {
            const Vec3 gap = absolute(center - center_of(bounds)) - size_of(bounds) / 2;
            const double distance =
                norm({std::max(gap.x, 0.0), std::max(gap.y, 0.0), std::max(gap.z, 0.0)});
            return distance > 0.05 * norm(size_of(bounds)) ? distance : 0;
        };
        if (!is_usable(shape()) || distance_from(shape().bounds) == 0 || visuals().fault) return;
        const double distance = distance_from(merged(shape().bounds, visuals().bounds));
        if (distance == 0) return;
        findings_.push_back(
            {Code::com_outside_geometry,
             (inertial_.element ? inertial_.element : link_.element).origin(),
             fmt::format("the centre of mass is {:.3g} m outside the box round the link's geometry",
                         distance),
             "it must be in metres, and in the link's own frame"});
    }

    const Link& link_;
    const Inertial& inertial_;
    const Geometry& collisions_;
    std::optional<Geometry> visuals_;
    std::vector<LinkFinding> findings_;
};

}  // namespace

std::optional<LinkFinding> find_impossible(const Inertial& inertial, const Element& link) {
    if (!(inertial.mass >= 0 && std::isfinite(inertial.mass))) {
        const Element mass = inertial.element.child("mass");
        return {{Code::mass_invalid, mass ? mass.origin() : origin_of(inertial, link),
                 fmt::format("the mass is {}, but must be finite and not negative", inertial.mass),
                 "state what it weighs, in kg"}};
    }
    if (is_possible(inertial.tensor) || (inertial.mass == 0 && inertial.tensor == Sym3{}))
        return std::nullopt;
    const Vec3 m = eigensystem(inertial.tensor).values;
    const double shortfall = m.x - m.y - m.z;
    const std::string moments = fmt::format(
        "its principal moments are {:.6g}, {:.6g} and {:.6g} kg*m^2",
        std::abs(m.z) < 4e-15 * m.x ? 0 : m.z, std::abs(m.y) < 4e-15 * m.x ? 0 : m.y, m.x);
    const std::string reason =
        is_definite(m)
            ? fmt::format("the largest exceeds the sum of the others by {:.3g} ({:.2g}% of it)",
                          shortfall, 100 * shortfall / m.x)
            : "all must be positive";
    if (is_from_rounding(inertial)) {
        return {{Code::inertia_invalid, origin_of(inertial, link),
                 fmt::format("the tensor is just short of possible, which the rounding of its "
                             "digits explains: {}, and {}",
                             moments, reason),
                 "simulators refuse it all the same; write more digits"}};
    }
    return {{Code::inertia_invalid, origin_of(inertial, link),
             fmt::format("no body has this tensor: {}, and {}", moments, reason),
             "check it against its source, or let 'massprop fix' recompute it"}};
}

std::vector<std::vector<LinkFinding>> lint(const Robot& robot,
                                           std::span<const Geometry> collisions) {
    const std::vector<Link>& links = robot.links;
    double total_mass = 0;
    double total_trace = 0;
    std::vector<double> carried(links.size());  // With all that is fixed to it.
    std::vector<std::size_t> children_first = parents_first(robot);
    std::reverse(children_first.begin(), children_first.end());
    for (const std::size_t i : children_first) {
        const Link& link = links[i];
        const double mass = std::isfinite(link.inertial.mass) ? std::abs(link.inertial.mass) : 1;
        total_mass += mass;
        total_trace += std::abs(trace(link.inertial.tensor));
        carried[i] += mass;
        if (link.parent && link.joints.empty()) carried[*link.parent] += carried[i];
    }

    std::vector<std::vector<LinkFinding>> findings(links.size());
    for (std::size_t i = 0; i < links.size(); ++i) {
        const Inertial& inertial = links[i].inertial;
        // Sensor frames are given token values, which change nothing.
        const bool is_token = inertial.mass < 1e-3 * total_mass &&
                              trace(inertial.tensor) < 1e-4 * total_trace &&
                              is_possible(inertial.tensor);
        if (!links[i].is_derived && inertial.mass > 0 && std::isfinite(inertial.mass) && !is_token)
            findings[i] = LinkLinter(links[i], collisions[i]).run();
        if (links[i].joints.empty() || carried[i] > 0) continue;
        findings[i].push_back(
            {Code::link_massless, links[i].element.origin(),
             "a joint moves the link, but neither it nor anything fixed to it has mass",
             "give it an inertial; simulators drop or refuse such a link"});
    }
    return findings;
}

void report(const LinkFinding& finding, Diagnostics& diagnostics) {
    if (finding.code == Code::inertia_invalid)
        return diagnostics.report_defect(finding.code, finding.origin, finding.message,
                                         finding.hint);
    diagnostics.report(finding.code, finding.origin, finding.message, finding.hint);
}

}  // namespace massprop
