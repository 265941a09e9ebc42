#include <fmt/format.h>
#include <fmt/ranges.h>

#include "read/text/json_writer.hpp"
#include "write/engines/c_text.hpp"
#include "write/engines/conventions.hpp"
#include "write/engines/targets.hpp"

namespace massprop {
namespace {

// Its products are +∫xy dm.
std::string avl_row(const MassProperties& part, double per_kg) {
    const Vec3 at = to_vector(part.center_of_mass);
    const Vec3 moments = per_kg * diagonal(inertia_about_com(part));
    const Sym3 s = per_kg * part.second_moment;
    const std::array figures{per_kg * part.mass, at.x,      at.y, at.z, moments.x,
                             moments.y,          moments.z, s.xy, s.xz, s.yz};
    constexpr std::size_t longest_read = 128;
    for (int digits = 12;; --digits) {
        std::string row;
        for (const double figure : figures) row += fmt::format("{:.{}g} ", figure + 0.0, digits);
        if (row.size() <= longest_read) return row;
    }
}

}  // namespace

Emitted write_avl(Mechanism mechanism, Diagnostics& /*diagnostics*/) {
    const EngineBody& body = mechanism.bodies.front();
    const UnitSystem& units = body.options.units;
    std::string text = fmt::format(
        "# {}\n\nLunit = {} m\nMunit = {} kg\nTunit = 1.0 s\n\ng   = 9.80665\nrho = 1.225\n\n# "
        "mass x y z Ixx Iyy Izz Ixy Ixz Iyz\n",
        identifier_from(body.name) + ". " + generated_remark(body),
        real_literal(to_si(1, units.length.scale)), real_literal(to_si(1, units.mass.scale)));
    const Conversion convert(body.source->model->axes, body.options);
    for (std::size_t i = 0; i < body.placed_parts.size(); ++i) {
        const MassProperties part = convert(in_model(body.source->masses[body.placed_parts[i]]));
        if (part.mass != 0)
            text += avl_row(part, from_si(1, units.mass.scale)) + "! " +
                    identifier_from(body.parts[i].path) + "\n";
    }
    return {text};
}

}  // namespace massprop
