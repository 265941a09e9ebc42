#include "read/model/forces.hpp"

#include <array>

#include <fmt/format.h>

#include "core/diag/fault.hpp"
#include "core/units/unit_table.hpp"
#include "massprop/diag/text.hpp"
#include "read/model/parameters.hpp"

namespace massprop {
namespace {

// What follows the force's name: nothing, "*m", "/m" or "*s/m".
std::optional<Quantity> with_ending(double newtons, std::string_view text) {
    std::string ending = replaced(text, "·", "");
    std::erase_if(ending, [](char c) { return c == '*' || c == ' ' || c == '-' || c == '.'; });
    if (ending.empty()) return Quantity{newtons, dimension::force};

    const std::size_t slash = ending.find('/');
    const UnitEntry* length = find_unit(std::string_view(ending).substr(slash + 1));
    if (length == nullptr || length->dimension != dimension::length) return std::nullopt;
    if (slash == std::string::npos)
        return Quantity{to_si(newtons, length->scale), dimension::torque};
    if (slash != 0 && !ending.starts_with("s/")) return std::nullopt;
    return Quantity{from_si(newtons, length->scale),
                    slash == 0 ? dimension::stiffness : dimension::damping};
}

// Where the unit starts, and its size.
std::optional<std::pair<std::size_t, Quantity>> force_unit_in(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, double>, 4> forces{
        {{"kN", 1e3}, {"N", 1}, {"lbf", 4.4482216152605}, {"kgf", 9.80665}}};
    for (const auto& [name, newtons] : forces) {
        const std::size_t at = text.rfind(name);
        if (at == std::string_view::npos || at == 0 || is_letter(text[at - 1])) continue;
        const std::string_view number = trimmed(text.substr(0, at));
        if (number.empty() ||
            std::string_view("*/+-_").find(number.back()) != std::string_view::npos)
            continue;
        if (const auto unit = with_ending(newtons, text.substr(at + name.size())))
            return std::pair(at, *unit);
    }
    return std::nullopt;
}

}  // namespace

std::optional<double> read_force(const MaybeNode& node, const Dimension& wanted,
                                 const Reading& reading) {
    if (!node) return std::nullopt;
    const auto unit = node->is(NodeKind::string) ? force_unit_in(node->string()) : std::nullopt;
    if (!unit) return read_number(node, wanted, reading);

    return reporting(node->origin(), reading.diagnostics, [&] {
        Parameters none({}, {}, reading.units, reading.diagnostics);
        const Quantity number =
            (reading.parameters != nullptr ? *reading.parameters : none)
                .evaluate(node->string().substr(0, unit->first), node->origin());
        if (number.dimension != dimension::none || unit->second.dimension != wanted)
            throw Fault(Code::wrong_dimension,
                        fmt::format("{} isn't {}", cited(node->string()), describe(wanted)),
                        "use a unit such as " + unit_name_for({}, wanted));
        return number.value * unit->second.value;
    });
}

}  // namespace massprop
