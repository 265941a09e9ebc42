#pragma once

#include "massprop/commands/options.hpp"

namespace massprop::app {

inline constexpr std::string_view tool_summary =
    "Mass, centre of mass and inertia from a description of parts";

using Names = std::vector<std::string_view>;

/// What the commands have in common. Their options fill it in.
struct Invocation {
    std::vector<std::string> files;
    LoadOptions load;
    std::optional<std::string> output;
    Printing printing;
    bool is_strict = false;

    std::vector<Input> opened;            ///< No output may replace what these have read,
    std::vector<std::string> files_read;  ///< nor these.
};

/// Each is described once. The parser, the help, the manual page and the shells' completions are
/// all made from that.
struct Command {
    std::string name;
    std::string summary;
    std::string examples;  ///< A line each, and then any remarks after an empty one.
    Options options;       ///< Those in capitals are positional, and the others are flags.
    std::function<Reply(Diagnostics&)> run;
};

/// To save time at the start, the list may stop at `last`.
std::vector<Command> commands(Invocation& invocation, std::string_view last = {});

inline bool is_positional(std::string_view option) {
    return option.front() < 'a';
}

inline bool is_positional(const Option& option) {
    return is_positional(option.name);
}

// These are in the files of their names.
std::string completions(std::string_view shell, const std::vector<Command>& all);
std::string manual(const std::vector<Command>& all);

}  // namespace massprop::app
