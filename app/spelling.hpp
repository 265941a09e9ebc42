#pragma once

#include "command.hpp"

namespace massprop::app {

/// "--all-cases" for "all_cases". A positional argument keeps its name.
std::string flag_named(std::string_view option);

inline std::string flag_of(const Option& option) {
    return flag_named(option.name);
}

/// That, after its one-letter form if it has one.
std::string heading_of(const Option& option);

/// With a flag for each option that the library names in backticks.
std::string with_flags_spelled(std::string_view text);

}  // namespace massprop::app
