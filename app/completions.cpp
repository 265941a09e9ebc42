#include <fmt/format.h>
#include <fmt/ranges.h>

#include "massprop/diag/text.hpp"
#include "spelling.hpp"

namespace massprop::app {
namespace {

bool takes_path(const Option& flag) {
    return flag.value == "FILE" || flag.value == "FOLDER";
}

std::string words(const Names& names) {
    return fmt::to_string(fmt::join(names, " "));
}

std::string bash_script(const std::vector<Command>& all) {
    std::string values;
    std::string flags;
    for (const Command& command : all) {
        std::string names;
        for (const Option& flag : command.options) {
            if (!is_positional(flag)) names += flag_of(flag) + " ";
            if (!flag.choices.empty())
                values += fmt::format("        {}:{}) words='{}' ;;\n", command.name,
                                      is_positional(flag) ? command.name : flag_of(flag),
                                      words(flag.choices));
        }
        flags += fmt::format("        {}) flags='{}--help' ;;\n", command.name, names);
    }
    return fmt::format(R"(_massprop() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} command=compute flags words=
    [[ ' {0} ' == *" ${{COMP_WORDS[1]}} "* ]] && command=${{COMP_WORDS[1]}}
    case $command in
{1}    esac
    case $command:${{COMP_WORDS[COMP_CWORD - 1]}} in
{2}    esac
    ((COMP_CWORD == 1)) && words='{0}'
    [[ $word == -* ]] && words=$flags
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
    ((COMP_CWORD == 1)) && mapfile -t -O "${{#COMPREPLY[@]}}" COMPREPLY < <(compgen -f -- "$word")
    return 0
}}
complete -o default -o filenames -F _massprop massprop
)",
                       words(names_of(all)), flags, values);
}

std::string zsh_quoted(std::string_view text) {
    return "'" + replaced(text, "'", R"('\'')") + "'";
}

std::string zsh_spec(const Option& flag) {
    const std::string action = !flag.choices.empty() ? "(" + words(flag.choices) + ")"
                               : takes_path(flag)    ? "_files"
                                                     : " ";
    const std::string repeats = flag.count == Option::Count::one ? "" : "*";
    if (is_positional(flag)) return zsh_quoted(repeats + ":" + flag_of(flag) + ":" + action);
    const std::string help =
        replaced(replaced(with_flags_spelled(flag.help), "[", "\\["), "]", "\\]");
    return zsh_quoted(repeats + flag_of(flag) + "[" + help + "]" +
                      (flag.value.empty() ? "" : ":value:" + action));
}

std::string zsh_script(const std::vector<Command>& all) {
    std::string summaries;
    std::string cases;
    for (const Command& command : all) {
        summaries += "    " + zsh_quoted(command.name + ":" + command.summary) + "\n";
        cases += "    " + command.name + ") _arguments";
        for (const Option& flag : command.options) cases += " \\\n        " + zsh_spec(flag);
        cases += " ;;\n";
    }
    return fmt::format(R"(#compdef massprop
local command=compute
local -a commands=(
{}    )
if ((CURRENT == 2)); then
    _describe command commands
elif [[ -n ${{(M)commands:#$words[2]:*}} ]]; then
    command=$words[2]
    shift words
    ((CURRENT--))
fi
case $command in
{}esac
)",
                       summaries, cases);
}

std::string fish_script(const std::vector<Command>& all) {
    const auto quoted = [](std::string_view text) {
        return "'" + replaced(replaced(text, "\\", "\\\\"), "'", "\\'") + "'";
    };
    std::string script;
    for (const Command& command : all) {
        script += fmt::format("complete -c massprop -n __fish_use_subcommand -a {} -d {}\n",
                              command.name, quoted(command.summary));
        const std::string condition =
            &command == all.data()
                ? "not __fish_seen_subcommand_from " + words(names_of(std::span(all).subspan(1)))
                : "__fish_seen_subcommand_from " + command.name;
        for (const Option& flag : command.options) {
            if (is_positional(flag) && flag.choices.empty()) continue;
            script += "complete -c massprop -n " + quoted(condition);
            if (!is_positional(flag))
                script += " -l " + flag_of(flag).substr(2) +
                          (flag.value.empty() ? ""
                           : takes_path(flag) ? " -r"
                                              : " -x");
            if (!flag.choices.empty()) script += " -a " + quoted(words(flag.choices));
            script += " -d " + quoted(with_flags_spelled(flag.help)) + "\n";
        }
    }
    return script;
}

}  // namespace

std::string completions(std::string_view shell, const std::vector<Command>& all) {
    return shell == "bash" ? bash_script(all) : shell == "zsh" ? zsh_script(all) : fish_script(all);
}

}  // namespace massprop::app
