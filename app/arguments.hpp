#pragma once

#include "command.hpp"

namespace massprop::app {

/// Runs the command that the arguments name. Help, the version and a usage error are replies too.
Reply run_arguments(std::vector<std::string> arguments, Invocation& invocation,
                    Diagnostics& diagnostics);

}  // namespace massprop::app
