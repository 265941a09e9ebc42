#include "core/units/arithmetic.hpp"

#include <array>
#include <cmath>

#include <fmt/format.h>

#include "core/diag/fault.hpp"
#include "massprop/diag/text.hpp"

namespace massprop {
namespace {

constexpr auto function_names = std::to_array<std::string_view>(
    {"abs", "sqrt", "min", "max", "sin", "cos", "tan", "asin", "acos", "atan", "atan2"});

bool is_bare(const Quantity& quantity) {
    return quantity.dimension == dimension::none && !quantity.unit;
}

void check_call(std::string_view name, std::size_t arguments) {
    if (std::find(function_names.begin(), function_names.end(), name) == function_names.end()) {
        throw Fault(Code::unknown_name, "unknown function " + cited(name),
                    suggestion(name, function_names));
    }
    const bool takes_more = name == "min" || name == "max";
    const std::size_t wanted = takes_more || name == "atan2" ? 2 : 1;
    if (arguments == wanted || (takes_more && arguments > wanted)) return;
    throw Fault(Code::number_invalid,
                fmt::format("{} takes {}{}, not {}", name, counted(wanted, "value"),
                            takes_more ? " or more" : "", arguments),
                "commas separate values; use a point for decimals");
}

}  // namespace

Quantity Arithmetic::finite(Quantity quantity) const {
    if (std::isnan(quantity.value)) {
        throw Fault(Code::number_invalid, cited(expression_) + " has no real value",
                    "check for the root of a negative number, or asin or acos of more than 1");
    }
    constexpr int highest_power = 1000;  // Far from overflowing an int.
    const Dimension& d = quantity.dimension;
    if (std::isinf(quantity.value) ||
        std::abs(d.length) + std::abs(d.mass) + std::abs(d.angle) > highest_power)
        throw Fault(Code::overflow, cited(expression_) + " is too large", "check the exponent");
    quantity.pi_power = std::clamp(quantity.pi_power, -highest_power, highest_power);
    return quantity;
}

Quantity Arithmetic::like_both(const Quantity& a, const Quantity& b, double value) const {
    if (a.dimension == b.dimension) {
        const bool share_unit = a.unit && b.unit && a.unit->name == b.unit->name;
        return finite({value, a.dimension, share_unit ? a.unit : std::nullopt,
                       std::max(a.pi_power, b.pi_power)});
    }
    // Zero is the same in every unit.
    if (is_bare(a) && a.value == 0) return {value, b.dimension, b.unit};
    if (is_bare(b) && b.value == 0) return {value, a.dimension, a.unit};
    throw Fault(Code::wrong_dimension,
                fmt::format("{} mixes {} with {}", cited(expression_), describe(a.dimension),
                            describe(b.dimension)),
                is_bare(a) || is_bare(b) ? "give each term its unit, as in \"width + 30 mm\""
                                         : "the terms must measure the same thing");
}

Quantity Arithmetic::add(const Quantity& a, const Quantity& b) const {
    return like_both(a, b, a.value + b.value);
}

Quantity Arithmetic::multiply(const Quantity& a, const Quantity& b) const {
    return finite({a.value * b.value, a.dimension * b.dimension,
                   is_bare(a)   ? b.unit
                   : is_bare(b) ? a.unit
                                : std::nullopt,
                   a.pi_power + b.pi_power});
}

Quantity Arithmetic::divide(const Quantity& a, const Quantity& b) const {
    if (b.value == 0) {
        throw Fault(Code::number_invalid, cited(expression_) + " divides by zero",
                    "check the divisor, and the parameters in it");
    }
    return finite({a.value / b.value, a.dimension * power(b.dimension, -1),
                   is_bare(b) ? a.unit : std::nullopt, a.pi_power - b.pi_power});
}

Quantity Arithmetic::raise(const Quantity& base, const Quantity& exponent) const {
    const double n = plain(exponent);
    if (base.value == 0 && n < 0) return divide({1}, base);
    const auto times_n = [&](int old_power) {
        const double exact = old_power * n;
        if (std::abs(exact) <= 100 && std::abs(exact - std::round(exact)) < 1e-12)
            return static_cast<int>(std::lround(exact));
        throw Fault(Code::wrong_dimension,
                    fmt::format("{} raises {} to the power {:.6g}, which no unit measures",
                                cited(expression_), describe(base.dimension), n),
                    "divide by a unit first, as in \"sqrt(x / 1 m)\"");
    };
    const Dimension& d = base.dimension;
    return finite(
        {std::pow(base.value, n), {times_n(d.length), times_n(d.mass), times_n(d.angle)}});
}

double Arithmetic::plain(const Quantity& quantity) const {
    if (quantity.dimension == dimension::none) return quantity.value;
    throw Fault(Code::wrong_dimension,
                fmt::format("{} has {} where a plain number belongs", cited(expression_),
                            describe(quantity.dimension)),
                "divide it by another of its kind");
}

double Arithmetic::radians(const Quantity& angle) const {
    return angle.dimension == dimension::angle
               ? angle.value
               : plain_angle_({plain(angle), {}, {}, angle.pi_power});
}

Quantity Arithmetic::call(std::string_view name, std::span<const Quantity> arguments) const {
    check_call(name, arguments.size());
    Quantity x = arguments[0];
    if (name == "abs") return {std::abs(x.value), x.dimension, x.unit, x.pi_power};
    if (name == "sqrt") return raise(x, {0.5});
    if (name == "sin") return {std::sin(radians(x))};
    if (name == "cos") return {std::cos(radians(x))};
    if (name == "tan") return {std::tan(radians(x))};
    if (name == "asin") return finite({std::asin(plain(x)), dimension::angle});
    if (name == "acos") return finite({std::acos(plain(x)), dimension::angle});
    if (name == "atan") return {std::atan(plain(x)), dimension::angle};
    if (name == "atan2") {
        return {like_both(x, arguments[1], std::atan2(x.value, arguments[1].value)).value,
                dimension::angle};
    }
    for (const Quantity& next : arguments.subspan(1)) {
        x = like_both(
            x, next, name == "min" ? std::min(x.value, next.value) : std::max(x.value, next.value));
    }
    return x;
}

}  // namespace massprop
