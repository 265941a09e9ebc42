#include "read/model/tolerance_reader.hpp"

#include "massprop/diag/text.hpp"
#include "read/model/fields.hpp"
#include "read/model/keys.hpp"

namespace massprop {

namespace {

void read_mass_tolerance(const MaybeNode& node, const Reading& reading, Tolerance& tolerance) {
    const std::optional<Quantity> amount = read_quantity(node, reading);
    if (!amount) return;
    if (!is_percentage(*amount)) {
        tolerance.mass = read_number(node, dimension::mass, reading).value_or(0);
    } else if (is_lone_percentage(*amount, *node)) {
        tolerance.mass = amount->value;
        tolerance.mass_is_relative = true;
    } else {
        reading.diagnostics.report(
            Code::number_ambiguous, node->origin(),
            cited(node->string()) + " could be a mass or a percentage",
            "give a factor its unit of mass, or make the percentage a parameter");
    }
}

}  // namespace

Rare<Tolerance> read_tolerance(const MaybeNode& node, const Reading& reading) {
    if (!node) return {};
    const Fields fields(*node, "a tolerance", {keys::tolerance}, reading.diagnostics);
    Tolerance tolerance{.origin = node->origin()};
    read_mass_tolerance(fields.find("mass"), reading, tolerance);
    tolerance.position =
        read_vector(fields.find("position"), dimension::length, reading).value_or(Vec3{});
    if (const MaybeNode tensor = fields.find("inertia")) {
        const Fields entries(*tensor, "a tensor", {keys::tensor_tolerance}, reading.diagnostics);
        for (std::size_t i = 0; i < sym3_entries.size(); ++i) {
            tolerance.inertia.*sym3_entries.at(i) =
                read_number(entries.find(keys::tensor_tolerance.at(i).name), dimension::inertia,
                            reading)
                    .value_or(0);
        }
    }
    return tolerance;
}

}  // namespace massprop
