#include "core/units/expression.hpp"

#include <cmath>
#include <vector>

#include <fmt/format.h>

#include "core/diag/limits.hpp"
#include "core/units/arithmetic.hpp"
#include "core/units/scanner.hpp"
#include "massprop/diag/text.hpp"

namespace massprop {
namespace {

class Parser {
public:
    Parser(std::string_view text, const NameLookup& lookup, const PlainAngle& plain_angle)
        : scanner_(text), lookup_(lookup), arithmetic_(text, plain_angle) {}

    Quantity whole() {
        Quantity result = sum();
        if (!scanner_.at_end()) throw scanner_.unexpected();
        return result;
    }

private:
    Quantity sum() {
        Quantity left = product();
        while (scanner_.has_sign()) {
            const double sign = scanner_.take_sign();
            Quantity right = product();
            right.value *= sign;
            left = arithmetic_.add(left, right);
        }
        return left;
    }

    Quantity product() {
        for (Quantity left = signed_power();;) {
            if (scanner_.take("*") || scanner_.take("×")) {
                left = arithmetic_.multiply(left, signed_power());
            } else if (scanner_.take("/")) {
                left = arithmetic_.divide(left, signed_power());
            } else {
                return left;
            }
        }
    }

    // As in print, -a^2 is -(a^2), and a^b^c is a^(b^c).
    Quantity signed_power() {
        if (++depth_ > limits::expression_depth) {
            throw Fault(Code::limit_exceeded,
                        fmt::format("the arithmetic is nested past the limit of {}",
                                    limits::expression_depth),
                        "give its pieces names under \"parameters\"");
        }
        const double sign = scanner_.take_sign();
        Quantity result = operand();
        if (scanner_.take("^") || scanner_.take("**"))
            result = arithmetic_.raise(result, signed_power());
        result.value *= sign;
        --depth_;
        return result;
    }

    Quantity operand() {
        if (scanner_.take("(")) return closed(sum());
        if (std::optional<Quantity> quantity = scanner_.take_quantity())
            return arithmetic_.finite(std::move(*quantity));
        const std::string_view name = scanner_.take_name();
        if (name.empty()) throw scanner_.unexpected();
        if (!scanner_.take("(")) return lookup_(name);

        std::vector<Quantity> arguments{sum()};
        while (scanner_.take(",")) arguments.push_back(sum());
        return closed(arithmetic_.call(name, arguments));
    }

    Quantity closed(Quantity inside) {
        if (scanner_.take(")")) return inside;
        if (!scanner_.at_end()) throw scanner_.unexpected();
        throw Fault(Code::number_invalid, "a bracket is never closed", "add the ')'");
    }

    Scanner scanner_;
    const NameLookup& lookup_;
    Arithmetic arithmetic_;
    std::size_t depth_ = 0;
};

}  // namespace

bool is_identifier(std::string_view text) {
    return !text.empty() && Scanner(text).take_name() == text;
}

Quantity evaluate_expression(std::string_view text, const NameLookup& lookup,
                             const PlainAngle& plain_angle) {
    return Parser(text, lookup, plain_angle).whole();
}

}  // namespace massprop
