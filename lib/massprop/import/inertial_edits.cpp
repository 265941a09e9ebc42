#include "massprop/import/inertial_edits.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "massprop/diag/text.hpp"
#include "massprop/math/eigensystem.hpp"

namespace massprop {
namespace {

// The values as they will be written.
struct Digits {
    std::string mass;
    std::string center;
    std::array<std::string, 6> tensor;
};

Digits digits_of(const MassProperties& body) {
    Sym3 tensor = inertia_about_com(body);
    const Vec3 moments = eigensystem(tensor).values;
    // A plate must still be possible once it is rounded.
    tensor += std::max(moments.x - moments.y - moments.z + 1e-7 * moments.x, 0.0) * Sym3{1, 1, 1};
    const auto text = [](double value, double scale) {
        return fmt::format("{:.9g}", std::abs(value) < 1e-10 * scale ? 0 : value);
    };
    const Vec3 center = to_vector(body.center_of_mass);
    const double size = max_abs(radii_of_gyration(body));
    Digits digits{
        text(body.mass, 0),
        fmt::format("{} {} {}", text(center.x, size), text(center.y, size), text(center.z, size)),
        {}};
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
    Digits digits = digits_of(in_link);
    const bool keeps_mass =
        old && std::abs(in_link.mass - link.inertial.mass) <= 1e-14 * in_link.mass;
    Editor editor(link);
    if (format == RobotFormat::mjcf) {
        const auto& t = digits.tensor;
        const bool is_diagonal = t[3] == "0" && t[4] == "0" && t[5] == "0";
        editor.put_whole(fmt::format(R"(<inertial pos="{}" mass="{}" {}="{}"/>)", digits.center,
                                     keeps_mass ? old.text("mass") : digits.mass,
                                     is_diagonal ? "diaginertia" : "fullinertia",
                                     fmt::join(t.begin(), t.begin() + (is_diagonal ? 3 : 6), " ")));
        return editor.take();
    }
    std::string whole;
    for (const Piece& piece : pieces_for(format, digits)) {
        whole += "\n\t" + replaced(piece.text, "\n", "\n\t");
        const bool is_kept =
            keeps_mass && std::string_view(piece.tag) == "mass" && old.child("mass");
        if (!old.children().empty() && !is_kept) editor.put(old, old.child(piece.tag), piece.text);
    }
    if (old.children().empty()) editor.put_whole("<inertial>" + whole + "\n</inertial>");
    return editor.take();
}

}  // namespace massprop
