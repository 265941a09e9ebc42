#include "read/robot/lint/number_edits.hpp"

#include <fmt/format.h>

#include "massprop/diag/text.hpp"

namespace massprop {
namespace {

// One of the numbers in an attribute, or with no attribute in the element's text.
struct NumberSlot {
    Element element;
    const char* attribute = nullptr;
    std::size_t index = 0;
};

NumberSlot mass_slot(RobotFormat format, const Element& inertial) {
    if (format == RobotFormat::mjcf) return {inertial, "mass"};
    return {inertial.child("mass"), format == RobotFormat::urdf ? "value" : nullptr};
}

NumberSlot entry_slot(RobotFormat format, const Element& inertial, std::size_t entry) {
    if (format == RobotFormat::mjcf)
        return {inertial, inertial.has("fullinertia") ? "fullinertia" : "diaginertia", entry};
    const Element tensor = inertial.child("inertia");
    const char* name = tensor_entry_names.at(entry);
    return format == RobotFormat::urdf ? NumberSlot{tensor, name} : NumberSlot{tensor.child(name)};
}

// These return parts of the file's text, which are empty if there is no such thing.

std::string_view attribute_in(std::string_view start_tag, std::string_view name) {
    for (std::size_t equals = 0; (equals = start_tag.find('=')) != std::string_view::npos;) {
        const std::size_t open = start_tag.find_first_of("\"'", equals);
        const std::size_t close = start_tag.find(start_tag[open], open + 1);
        const std::string_view before = trimmed(start_tag.substr(0, equals));
        if (before.substr(before.find_last_of(" \t\r\n") + 1) == name)
            return start_tag.substr(open + 1, close - open - 1);
        start_tag.remove_prefix(close + 1);
    }
    return {};
}

std::string_view number_in(const NumberSlot& slot) {
    if (!slot.element) return {};
    const XmlFile& file = slot.element.file();
    const std::string_view text = file.source().text;
    const auto tag = file.start_tag_of(slot.element.node());
    std::string_view rest =
        slot.attribute != nullptr
            ? attribute_in(text.substr(tag.begin, tag.end - tag.begin), slot.attribute)
            : text.substr(tag.end, text.find('<', tag.end) - tag.end);
    // Comments and entities make the text differ from the value.
    if (rest.find('&') != std::string_view::npos || slot.element.text(slot.attribute).empty())
        return {};
    std::string_view word;
    for (std::size_t i = 0; i <= slot.index; ++i) {
        rest = trimmed(rest.substr(word.size()));
        word = rest.substr(0, rest.find_first_of(" \t\r\n"));
    }
    return word;
}

}  // namespace

std::optional<std::vector<Edit>> number_edits(RobotFormat format, const Inertial& stated,
                                              const Inertial& mended) {
    std::vector<std::pair<NumberSlot, double>> changes;
    if (mended.mass != stated.mass)
        changes.emplace_back(mass_slot(format, stated.element), mended.mass);
    for (std::size_t i = 0; i < sym3_entries.size(); ++i) {
        const double value = mended.tensor.*sym3_entries.at(i);
        if (value != stated.tensor.*sym3_entries.at(i))
            changes.emplace_back(entry_slot(format, stated.element, i), value);
    }
    std::vector<Edit> edits;
    for (const auto& [slot, value] : changes) {
        const std::string_view number = number_in(slot);
        if (number.empty()) return std::nullopt;
        const auto begin =
            static_cast<std::size_t>(number.data() - slot.element.file().source().text.data());
        // Fifteen digits keep all that was typed, and drop the noise of a division by ten.
        edits.push_back({{begin, begin + number.size()}, fmt::format("{:.15g}", value)});
    }
    return edits;
}

}  // namespace massprop
