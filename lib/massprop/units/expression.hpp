#pragma once

#include <functional>
#include <string_view>

#include "massprop/units/quantity.hpp"

namespace massprop {

/// The value that a name stands for. It throws a Fault if there is none.
using NameLookup = std::function<Quantity(std::string_view name)>;

/// Whether arithmetic can refer to something by this name.
bool is_identifier(std::string_view text);

/// Arithmetic on quantities and names, with dimensions checked: "wheelbase / 2 + 30 mm". A plain
/// number given to sin, cos or tan is in `angle_unit`. Throws a Fault.
Quantity evaluate_expression(std::string_view text, const NameLookup& lookup,
                             const Scale& angle_unit);

}  // namespace massprop
