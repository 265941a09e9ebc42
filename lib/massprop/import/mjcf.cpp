#include <algorithm>

#include <fmt/format.h>

#include "massprop/diag/limits.hpp"
#include "massprop/diag/text.hpp"
#include "massprop/import/geometry.hpp"
#include "massprop/import/mjcf_geom.hpp"
#include "massprop/math/eigensystem.hpp"

namespace massprop {
namespace {

// Where an element stands among bodies and frames.
struct Enclosing {
    std::optional<std::size_t> link{};
    Pose link_from_frame{};
    std::string child_class = "main";
    std::size_t depth = 0;
};

struct WeighedGeom {
    Styled styled;
    LinkGeom geom;
};

class MjcfReader {
public:
    MjcfReader(const Element& root, const Resources& resources, Diagnostics& diagnostics)
        : document_(std::make_shared<MjcfDocument>(root, resources)),
          diagnostics_(diagnostics),
          robot_{RobotFormat::mjcf, root, std::string(root.text("model"))} {}

    Robot read() {
        for (const Element& world : document_->sections("worldbody")) add_contents(world, {});
        for (const Element& section : document_->sections("equality")) add_equalities(section);
        double total = 0;
        for (std::size_t i = 0; i < robot_.links.size(); ++i) {
            Link& link = robot_.links[i];
            read_part_of(link.name, diagnostics_, [&] { settle_inertial(link, geoms_[i]); });
            total += link.inertial.mass;
        }
        if (const double wanted = document_->compiler().number_or(-1, "settotalmass");
            wanted > 0 && total > 0)
            robot_.mass_scale = wanted / total;
        return std::move(robot_);
    }

private:
    void add_contents(const Element& parent, const Enclosing& around) {
        if (around.depth > limits::xml_depth)
            throw parent.fault(
                Code::limit_exceeded,
                fmt::format("bodies are nested past the limit of {}", limits::xml_depth),
                "flatten them");
        for (const Element& child : document_->children(parent)) {
            const std::string_view tag = child.tag();
            if (tag == "composite" || tag == "flexcomp" || tag == "replicate" || tag == "attach")
                throw child.unsupported(fmt::format("<{}>", tag),
                                        "let MuJoCo expand it: load the model, and save it as XML");
            if (tag == "body" || tag == "frame") {
                add_contents(child, inside(child, around));
            } else if (around.link) {
                read_part_of(robot_.links[*around.link].name, diagnostics_,
                             [&] { add_to_link(child, around); });
            }
        }
    }

    Enclosing inside(const Element& element, Enclosing around) {
        around.link_from_frame = around.link_from_frame * document_->pose_of(Styled({element}));
        if (element.has("childclass")) around.child_class = element.text("childclass");
        ++around.depth;
        if (element.tag() == "frame") return around;

        const Pose robot_from_link =
            (around.link ? robot_.links[*around.link].robot_from_link : Pose{}) *
            around.link_from_frame;
        Link& link = add_link(robot_,
                              element.has("name") ? std::string(element.text("name"))
                                                  : fmt::format("body {}", robot_.links.size() + 1),
                              element);
        link.robot_from_link = robot_from_link;
        link.parent = around.link;
        geoms_.emplace_back();
        return {robot_.links.size() - 1, {}, around.child_class, around.depth};
    }

    void add_to_link(const Element& element, const Enclosing& around) {
        Link& link = robot_.links[*around.link];
        const std::string_view tag = element.tag();
        if (tag == "inertial") link.inertial = read_inertial(element, around.link_from_frame);
        if (tag == "freejoint")
            link.joints.push_back({std::string(element.text("name")), Joint::other});
        if (tag == "joint")
            link.joints.push_back(read_joint(document_->styled(element, around.child_class),
                                             link.robot_from_link * around.link_from_frame));
        if (tag != "geom") return;

        const Styled styled = document_->styled(element, around.child_class);
        if (styled.text("type") == "plane") return;
        const LinkGeom geom{element, [styled, document = document_,
                                      frame = around.link_from_frame](Diagnostics& diagnostics) {
                                PlacedSolid placed = read_mjcf_geom(styled, *document, diagnostics);
                                placed.link_from_solid = frame * placed.link_from_solid;
                                return placed;
                            }};
        geoms_[*around.link].push_back({styled, geom});
        (styled.number_or(1, "contype") == 0 && styled.number_or(1, "conaffinity") == 0
             ? link.visuals
             : link.collisions)
            .push_back(geom);
    }

    [[nodiscard]] Inertial read_inertial(const Element& element,
                                         const Pose& link_from_frame) const {
        Inertial inertial{element.any_number("mass"),
                          link_from_frame * document_->pose_of(Styled({element})),
                          symmetric(element.vector_or({}, "diaginertia")), 0, element};
        const char* attribute = element.has("fullinertia") ? "fullinertia" : "diaginertia";
        if (element.has("fullinertia")) {
            const std::vector<double> v = element.numbers(attribute, 6);
            inertial.tensor = {v[0], v[1], v[2], v[3], v[4], v[5]};
        }
        for (const std::string_view number : split(element.text(attribute), ' '))
            inertial.rounding += number.find_first_of("123456789") != std::string_view::npos
                                     ? rounding_of(number)
                                     : 0;
        return inertial;
    }

    [[nodiscard]] Joint read_joint(const Styled& styled, const Pose& robot_from_frame) const {
        const std::string_view type = styled.text("type");
        const Joint::Kind kind = type == "slide"                   ? Joint::slide
                                 : type.empty() || type == "hinge" ? Joint::hinge
                                                                   : Joint::other;
        const auto in_si = [&](double value) {
            return kind == Joint::hinge ? document_->radians(value) : value;
        };
        Joint joint{std::string(styled.element().text("name")), kind,
                    robot_from_frame * to_point(styled.vector_or({}, "pos")),
                    robot_from_frame.rotation * styled.vector_or({0, 0, 1}, "axis"),
                    in_si(styled.number_or(0, "ref"))};
        const std::vector<double> range = styled.with({"range"}).numbers("range");
        if (range.size() == 2 && range[0] < range[1] && styled.text("limited") != "false") {
            joint.min = in_si(range[0]);
            joint.max = in_si(range[1]);
        }
        return joint;
    }

    void add_equalities(const Element& section) {
        for (const Element& constraint : document_->children(section))
            robot_.has_loops |= constraint.text("active") != "false";
    }

    void settle_inertial(Link& link, const std::vector<WeighedGeom>& geoms) {
        const Styled& compiler = document_->compiler();
        const std::string_view rule = compiler.text("inertiafromgeom");
        std::vector<double> groups =
            compiler.with({"inertiagrouprange"}).numbers("inertiagrouprange");
        if (groups.size() != 2) groups = {0, 5};
        std::vector<MassProperties> pieces;
        for (const auto& [styled, geom] : geoms) {
            const std::optional<double> mass =
                styled.with({"mass"}) ? std::optional(styled.number_or(0, "mass")) : std::nullopt;
            const double density = styled.number_or(1000, "density");
            const double group = styled.number_or(0, "group");
            if (rule == "false" || (rule != "true" && link.inertial.element) || group < groups[0] ||
                group > groups[1] || mass.value_or(density) == 0)
                continue;
            pieces.push_back(weighed(read_geom(geom, diagnostics_), mass, density, geom.element));
        }
        link.is_derived = !pieces.empty();
        if (link.is_derived) link.inertial = inertial_of(sum_of(pieces));
        apply_bounds(link);
    }

    // The compiler's own repairs, which the file asks for.
    void apply_bounds(Link& link) {
        const Styled& compiler = document_->compiler();
        Inertial& inertial = link.inertial;
        if (const double least = compiler.number_or(0, "boundmass"); least > 0)
            inertial.mass = std::max(inertial.mass, least);
        const Eigensystem principal = eigensystem(inertial.tensor);
        Vec3 moments = principal.values;
        for (std::size_t i = 0; i < 3 && compiler.number_or(0, "boundinertia") > 0; ++i)
            moments[i] = std::max(moments[i], compiler.number_or(0, "boundinertia"));
        if (compiler.text("balanceinertia") == "true" && moments.z >= 0 &&
            moments.x > moments.y + moments.z) {
            moments = (moments.x + moments.y + moments.z) / 3 * Vec3{1, 1, 1};
            diagnostics_.report(
                Severity::warning, Code::simulator_differs, link.element.origin(),
                "the tensor is impossible, so balanceinertia replaces its moments with their mean",
                "state the true tensor");
        }
        if (moments != principal.values)
            inertial.tensor = transformed(transposed(principal.vectors), symmetric(moments));
    }

    std::shared_ptr<MjcfDocument> document_;
    Diagnostics& diagnostics_;
    Robot robot_;
    std::vector<std::vector<WeighedGeom>> geoms_;  // Of each link.
};

}  // namespace

Robot read_mjcf(const Element& root, const Resources& resources, Diagnostics& diagnostics) {
    return MjcfReader(root, resources, diagnostics).read();
}

}  // namespace massprop
