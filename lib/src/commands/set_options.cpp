#include <algorithm>

#include "commands/choices.hpp"
#include "massprop/commands/options.hpp"
#include "massprop/diag/text.hpp"

namespace massprop {
namespace {

void give_value(const Option& option, const GivenOption& given, Diagnostics& diagnostics) {
    const std::string value = given.value.value_or("");
    const auto choice = std::ranges::find_if(
        option.choices, [&](std::string_view name) { return same_name(name, value); });
    if (const bool is_switch = option.value.empty(); is_switch == given.value.has_value()) {
        refuse_usage(diagnostics.name_of_option(option.name) +
                         (is_switch ? " takes no value" : " needs a value"),
                     option.help, diagnostics);
    } else if (option.choices.empty()) {
        option.take(value, diagnostics);
    } else if (choice != option.choices.end()) {
        option.take(std::string(*choice), diagnostics);
    } else {
        diagnostics.report(Code::usage, diagnostics.place_of_option(option.name, value),
                           cited(value) + " isn't a choice", suggestion(value, option.choices));
    }
}

}  // namespace

Options operator+(Options first, Options second) {
    first.insert(first.end(), std::make_move_iterator(second.begin()),
                 std::make_move_iterator(second.end()));
    return first;
}

bool set_options(const Options& options, std::span<const GivenOption> given,
                 Diagnostics& diagnostics) {
    const std::size_t errors = diagnostics.errors();
    for (const GivenOption& one : given) {
        if (const Option* option = find_named(options, one.name)) {
            give_value(*option, one, diagnostics);
        } else {
            refuse_usage("there is no option " + cited(one.name) + " here",
                         suggestion(one.name, names_of(options)), diagnostics);
        }
    }
    for (const Option& option : options) {
        const bool is_given = find_named(given, option.name) != nullptr;
        if (option.is_required && !is_given)
            refuse_usage(diagnostics.name_of_option(option.name) + " is required", option.help,
                         diagnostics);
        for (const std::string_view other : option.excludes) {
            if (is_given && find_named(given, other) != nullptr)
                refuse_usage(diagnostics.name_of_option(option.name) + " excludes " +
                                 diagnostics.name_of_option(other),
                             "keep one", diagnostics);
        }
    }
    return diagnostics.errors() == errors;
}

}  // namespace massprop
