#include "model/likely_mistakes.hpp"

#include <fmt/format.h>

#include "massprop/model/materials.hpp"
#include "model/labels.hpp"

namespace massprop {
namespace {

// What some parts leave to the groups around them.
struct Loose {
    bool takes_density = false;
    bool takes_role = false;
    bool has_shares = false;
    bool has_percentages = false;
};

class MistakeFinder {
public:
    MistakeFinder(const UnitSystem& units, Diagnostics& diagnostics)
        : units_(units), diagnostics_(diagnostics) {}

    // The weights are those of the parts from `first` on.
    Loose visit_all(const std::vector<Part>& parts, std::size_t first,
                    const std::vector<Weight>& weights, double scale) {
        Loose all;
        for (std::size_t i = 0; i < weights.size(); ++i) {
            const Part& part = parts[first + i];
            const Diagnostics::Scope scope(
                diagnostics_, [&] { return label_of(parts, first + i); }, allowed_by(part));
            const Loose own = group_in(part) != nullptr ? visit_group(part, weights[i], scale)
                                                        : visit_solid(part, weights[i], scale);
            all.takes_density |= own.takes_density && !part.density;
            all.takes_role |= own.takes_role && !part.role;
            all.has_shares |= part.share || (own.has_shares && !part.mass);
            all.has_percentages |=
                part.share ? part.share_is_percent : own.has_percentages && !part.mass;
        }
        return all;
    }

private:
    void report(Code code, const Part& part, std::string_view field, std::string message,
                std::string hint) {
        diagnostics_.report(code, field_of(part.origin, field), std::move(message),
                            std::move(hint));
    }

    Loose visit_solid(const Part& part, const Weight& weight, double scale) {
        const Rare<Fill>& fill = std::get<Solid>(part.content).fill;
        if (fill && fill->measure == Fill::mass && weight.in_part.mass != 0 &&
            std::abs(std::abs(scale) - 1) > 1e-3) {
            const auto show = [&](double mass) { return describe(mass, dimension::mass, units_); };
            report(Code::fill_rescaled, part, "fill",
                   fmt::format("the fill is {}, but a weighed group around it scales it to {}",
                               show(fill->amount), show(std::abs(scale) * fill->amount)),
                   "move the liquid out of the group, and weigh the group without it");
        }
        check_density(part, weight.is_by_density, std::abs(scale) * weight.density);
        if (part.tolerance && !weighs(weight.role))
            report(Code::key_unused, part, "tolerance",
                   "the 'tolerance' has no effect, as the part only collides", "remove it");
        return {.takes_density = weight.uses_density, .takes_role = true};
    }

    void check_density(const Part& part, bool is_given, double density) {
        const bool is_low = density < (is_given ? below_foam : below_any_airship);
        // A density of 1 is how people ask for a volume.
        if (density == 0 || (!is_low && density <= above_osmium) ||
            (is_given && std::abs(density - 1) < 1e-9))
            return;
        const std::string field = part.density ? "density" : "";
        const std::string figure = fmt::format("{:.4g}", density);
        report(
            Code::density_implausible, part, field,
            fmt::format("the density is {} kg/m^3, {}", figure,
                        is_low ? "lighter than any ordinary solid" : "more than any material's"),
            !is_given ? "check the units of its size and mass; for a mass with no size, use a point"
            : is_low
                ? "a bare density is in kg/m^3; if it is in grams, write \"" + figure + " g/cm^3\""
                : "check its unit");
    }

    Loose visit_group(const Part& part, const Weight& weight, double scale) {
        const Group& group = *group_in(part);
        const Loose within =
            visit_all(group.parts, 0, weight.contents, scale * weight.contents_scale);
        if (part.density && !within.takes_density)
            report(Code::key_unused, part, {},
                   "this 'material' or 'density' has no effect: no part within takes its density "
                   "from here",
                   "a part's own mass or material wins; to change it in an included file, make it "
                   "a parameter");
        if (part.role && !within.takes_role)
            report(Code::key_unused, part, "role",
                   "this 'role' has no effect: every part within has its own",
                   "remove one or the other");
        if ((part.mass || part.share) && within.has_shares && weight.contents_scale != 0)
            check_share_total(part, std::abs(weight.in_part.mass / weight.contents_scale),
                              within.has_percentages);
        return within;
    }

    // Plain shares are a ratio, unless they come near 100.
    void check_share_total(const Part& part, double total, bool are_percentages) {
        const double miss = std::abs(total - 100);
        const bool is_far = miss > 20;
        if (miss < 1e-9 || (is_far && !are_percentages)) return;
        diagnostics_.report(
            is_far ? Severity::warning : Severity::note, Code::share_total,
            field_of(part.origin, "mass"),
            fmt::format("the shares add up to {:.6g}, not 100; they split the mass in proportion",
                        total),
            "if they are percentages, check them; each copy of a repeated part counts");
    }

    const UnitSystem& units_;
    Diagnostics& diagnostics_;
};

}  // namespace

void note_likely_mistakes(const Model& model, std::size_t first, const std::vector<Weight>& weights,
                          Diagnostics& diagnostics) {
    MistakeFinder(model.units, diagnostics).visit_all(model.parts, first, weights, 1);
}

}  // namespace massprop
