#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "outcome.hpp"

namespace massprop::app {

// Each command is described once, and the parser, the help, the manual page and the shells'
// completions are all made from that.

using Names = std::vector<std::string_view>;

enum class Count : std::uint8_t {
    one,
    repeated,  ///< A value for each use, so that a FILE may follow.
    many,      ///< All the values up to the next flag.
};

/// A flag, or with no dash in its name a positional argument.
struct Flag {
    std::string name;
    std::string value;  ///< What stands for it in the help. Empty for a switch.
    std::string help;
    std::function<void(const std::string&)> take;
    Names choices{};
    Count count = Count::one;
    bool is_required = false;
    std::string alias{};
    std::string group = "Options";
    Names excludes{};
};

struct Command {
    std::string name;
    std::string summary;
    std::string examples;  ///< A line each, and then any remarks after an empty one.
    std::vector<Flag> flags;
    std::function<Outcome(const Output&)> run;
    Names formats{};  ///< The first is the default.
    bool can_warn = true;
};

inline bool is_positional(const Flag& flag) {
    return !flag.name.starts_with('-');
}

/// Its name, after its one-letter form if it has one.
inline std::string heading_of(const Flag& flag) {
    return flag.alias.size() == 2 ? flag.alias + ", " + flag.name : flag.name;
}

// For `Flag::take`. The target must outlive the parse.

template <class Text>
auto into(Text& target) {
    return [&target](const std::string& value) { target = value; };
}

inline auto into(bool& target) {
    return [&target](const std::string&) { target = true; };
}

inline auto into(std::vector<std::string>& target) {
    return [&target](const std::string& value) { target.push_back(value); };
}

inline Flag required(Flag flag) {
    flag.is_required = true;
    return flag;
}

/// For `Command::run`, which then keeps alive the options that the flags fill in.
template <class Options>
auto running(Outcome (*run)(const Options&, const Output&), std::shared_ptr<Options> options) {
    return [run, options](const Output& output) { return run(*options, output); };
}

}  // namespace massprop::app
