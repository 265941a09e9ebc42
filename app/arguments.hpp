#pragma once

#include <functional>
#include <string>
#include <vector>

#include "outcome.hpp"

namespace massprop::app {

struct Invocation {
    Output output;
    std::function<Outcome(const Output&)> run;
};

/// Help, the version and a usage error are invocations too.
Invocation parse_arguments(std::vector<std::string> arguments);

}  // namespace massprop::app
