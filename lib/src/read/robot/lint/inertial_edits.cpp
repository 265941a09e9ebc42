#include "read/robot/lint/inertial_edits.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/math/eigensystem.hpp"
#include "massprop/diag/text.hpp"
#include "massprop/mass/principal.hpp"
#include "massprop/math/rotation.hpp"

namespace massprop {
namespace {

// The values as they will be written.
struct Digits {
    std::string mass;
    std::string center;
    std::array<std::string, 6> tensor;
    std::string principal_moments;
    std::string principal_quaternion;  // Empty if the axes are the link's.
};

Digits digits_of(const MassProperties& body, bool is_center_exact) {
    Sym3 tensor = inertia_about_com(body);
    const Vec3 moments = eigensystem(tensor).values;
    // A plate must still be possible once it is rounded.
    const double padding = std::max(moments.x - moments.y - moments.z + 1e-7 * moments.x, 0.0);
    tensor += padding * Sym3{1, 1, 1};
    const auto text = [](double value, double scale) {
        return fmt::format("{:.9g}", std::abs(value) < 1e-10 * scale ? 0 : value);
    };
    const Vec3 center = to_vector(body.center_of_mass);
    const double size = max_abs(radii_of_gyration(body));
    const auto texts = [&](const Vec3& v, double scale) {
        return fmt::format("{} {} {}", text(v.x, scale), text(v.y, scale), text(v.z, scale));
    };
    const PrincipalFrame principal =
        nearest_to_model_axes(principal_frame(std::array{PlacedMass{{}, body}}, body));
    const Quaternion q = to_quaternion(transposed(principal.axes));
    const std::string turn = texts({q.x, q.y, q.z}, 1);
    Digits digits{text(body.mass, 0),
                  is_center_exact ? fmt::format("{} {} {}", center.x, center.y, center.z)
                                  : texts(center, size),
                  {},
                  texts(principal.moments + padding * Vec3{1, 1, 1}, 0),
                  turn == "0 0 0" ? "" : text(q.w, 1) + " " + turn};
    for (std::size_t i = 0; i < 6; ++i)
        digits.tensor.at(i) = text(tensor.*sym3_entries.at(i), moments.x);
    return digits;
}

// What goes before an element to put it on its own line, as `element` is; nothing if that shares
// one.
std::string line_break_before(const Element& element) {
    const std::string_view text = element.file().source().text;
    const std::size_t begin = element.file().start_tag_of(element.node()).begin;
    const std::size_t last = text.find_last_not_of(" \t", begin - 1);
    if (text[last] != '\n' && text[last] != '\r') return "";
    const std::size_t start = last > 0 && text.substr(last - 1, 2) == "\r\n" ? last - 1 : last;
    return std::string(text.substr(start, begin - start));
}

// An element's text. A newline in it starts a line, and a tab indents by one step.
struct Piece {
    const char* tag;
    std::string text;
};

std::vector<Piece> pieces_for(RobotFormat format, const Digits& digits) {
    std::string tensor;
    for (const std::size_t i : {0U, 3U, 4U, 1U, 5U, 2U}) {
        const char* name = tensor_entry_names.at(i);
        tensor += format == RobotFormat::urdf
                      ? fmt::format(" {}=\"{}\"", name, digits.tensor.at(i))
                      : fmt::format("\n\t<{0}>{1}</{0}>", name, digits.tensor.at(i));
    }
    if (format == RobotFormat::urdf) {
        return {{"origin", fmt::format(R"(<origin xyz="{}" rpy="0 0 0"/>)", digits.center)},
                {"mass", fmt::format(R"(<mass value="{}"/>)", digits.mass)},
                {"inertia", "<inertia" + tensor + "/>"}};
    }
    return {{"pose", "<pose>" + digits.center + " 0 0 0</pose>"},
            {"mass", "<mass>" + digits.mass + "</mass>"},
            {"inertia", "<inertia>" + tensor + "\n</inertia>"}};
}

class Editor {
public:
    explicit Editor(const Link& link) : link_(link), file_(link.element.file()) {
        const std::string outer = line_break_before(link.element);
        const std::string inner = line_break_before(link.element.children().front());
        step_ = inner.size() > outer.size() && !outer.empty() ? inner.substr(outer.size())
                : inner.empty()                               ? ""
                                                              : "  ";
    }

    // In place of `old`, or else first within `parent`, which has children.
    void put(const Element& parent, const Element& old, const std::string& text) {
        const std::string line_break = line_break_before(old ? old : parent.children().front());
        const std::string laid_out = replaced(replaced(text, "\t", step_), "\n", line_break);
        const std::size_t inside = file_.start_tag_of(parent.node()).end;
        const Edit edit = old ? Edit{file_.span_of(old.node()), laid_out}
                              : Edit{{inside, inside}, line_break + laid_out};
        if (file_.source().text.compare(edit.span.begin, edit.span.end - edit.span.begin,
                                        edit.text) != 0)
            edits_.push_back(edit);
    }

    void put_whole(const std::string& text) {
        put(link_.element, link_.element.child("inertial"), text);
    }

    std::vector<Edit> take() { return std::move(edits_); }

private:
    const Link& link_;
    const XmlFile& file_;
    std::string step_;
    std::vector<Edit> edits_;
};

}  // namespace

std::vector<Edit> inertial_edits(RobotFormat format, const Link& link,
                                 const MassProperties& in_link) {
    const Element& old = link.inertial.element;
    const Pose& old_frame = link.inertial.link_from_inertial;
    const bool keeps_center = to_vector(in_link.center_of_mass) == to_vector(old_frame.position);
    const bool keeps_frame = keeps_center && old_frame.rotation == Mat3{};
    const Digits digits = digits_of(in_link, keeps_center);
    const bool keeps_mass =
        old && std::abs(in_link.mass - link.inertial.mass) <= 1e-14 * in_link.mass;
    Editor editor(link);
    if (format == RobotFormat::mjcf) {
        // As moments and axes: MuJoCo's solver for "fullinertia" loses small tensors.
        const std::string& quaternion = digits.principal_quaternion;
        editor.put_whole(
            fmt::format(R"(<inertial pos="{}"{} mass="{}" diaginertia="{}"/>)", digits.center,
                        quaternion.empty() ? "" : " quat=\"" + quaternion + "\"",
                        keeps_mass ? old.text("mass") : digits.mass, digits.principal_moments));
        return editor.take();
    }
    std::string whole;
    for (const Piece& piece : pieces_for(format, digits)) {
        whole += "\n\t" + replaced(piece.text, "\n", "\n\t");
        const std::string_view tag = piece.tag;
        const bool is_kept =
            old.child(piece.tag) && tag != "inertia" && (tag == "mass" ? keeps_mass : keeps_frame);
        if (!old.children().empty() && !is_kept) editor.put(old, old.child(piece.tag), piece.text);
    }
    if (old.children().empty()) editor.put_whole("<inertial>" + whole + "\n</inertial>");
    return editor.take();
}

}  // namespace massprop
