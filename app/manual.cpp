#include <fmt/format.h>
#include <fmt/ranges.h>

#include "massprop/diag/text.hpp"
#include "spelling.hpp"

namespace massprop::app {
namespace {

// Safe at the start of a line too. The encoding is declared, so other characters stay as they are.
std::string roff(std::string_view text) {
    return "\\&" + replaced(replaced(replaced(replaced(replaced(text, "\\", "\\e"), "-", "\\-"),
                                              "'", "\\(aq"),
                                     "^", "\\(ha"),
                            "\n", "\n\\&");
}

std::string section_for(const Command& command) {
    std::string text = fmt::format(".SS massprop {}\n{}.\n", command.name, roff(command.summary));
    for (const Option& flag : command.options) {
        const std::string value = !flag.choices.empty()
                                      ? fmt::to_string(fmt::join(flag.choices, " | "))
                                  : is_positional(flag) ? ""
                                                        : flag.value;
        text += fmt::format(".TP\n\\fB{}\\fR {}\n{}.\n", roff(heading_of(flag)), roff(value),
                            roff(with_flags_spelled(flag.help)));
    }
    return text + fmt::format(".PP\n.EX\n{}\n.EE\n", roff(command.examples));
}

}  // namespace

std::string manual(const std::vector<Command>& all) {
    std::string text = fmt::format(R"(.\" -*- coding: UTF-8 -*-
.TH MASSPROP 1 "" "massprop {}" "User Commands"
.ad l
.SH NAME
massprop \- {}
.SH SYNOPSIS
.B massprop
[\fICOMMAND\fR] [\fIFLAG\fR...] \fIFILE\fR
.SH COMMANDS
)",
                                   version(), lower_case(tool_summary));
    for (const Command& command : all) text += section_for(command);
    return text + R"(.SH EXIT STATUS
0 when done; 1 when a check failed, or after a warning with \-\-strict; 2 when there is no answer.
.SH ENVIRONMENT
NO_COLOR turns colour off.
.SH SEE ALSO
The manual in share/doc/massprop, under the folder that massprop is installed in.
)";
}

}  // namespace massprop::app
