#pragma once

#include <list>

#include "massprop/commands/reply.hpp"
#include "massprop/massprop.h"

struct massprop_result {  // NOLINT(readability-identifier-naming)
    massprop::Status status = massprop::Status::no_answer;
    std::vector<massprop_file> files{};
    std::vector<massprop_diagnostic> diagnostics{};
    std::list<std::string> texts{};  // What those point into.

    std::optional<massprop::Body> body{};  // If it is of one.
    massprop_properties properties{};
    massprop_principal principal{};
    std::vector<massprop_body> bodies{};
    std::vector<massprop_joint> joints{};
    // Listed when the first is asked for, since that costs more than adding them up.
    mutable std::vector<std::string> paths{};
    mutable std::vector<massprop_part> parts{};
};

namespace massprop::c {

void add_file(massprop_result& result, std::string name, std::string content);
void add_diagnostics(massprop_result& result, const Diagnostics& diagnostics);
void set_body(massprop_result& result, Body body);

}  // namespace massprop::c
