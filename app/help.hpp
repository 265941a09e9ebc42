#pragma once

#include <span>

#include "command.hpp"

namespace massprop::app {

// CLI11 could write these, but its versions differ, and the newer ones reflow the examples.
std::string tool_help(std::span<const Command> commands);
std::string command_help(const Command& command);

}  // namespace massprop::app
