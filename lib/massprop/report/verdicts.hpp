#pragma once

#include <span>
#include <string>
#include <vector>

#include "massprop/diag/diagnostics.hpp"

// What `massprop check` prints.
namespace massprop {

struct FileVerdict {
    std::string file;
    bool evaluated = false;
    bool passed = false;
    std::vector<Diagnostic> diagnostics{};
};

std::vector<Diagnostic> all_diagnostics(std::span<const FileVerdict> verdicts);

std::string verdicts_as_text(std::span<const FileVerdict> verdicts, bool color);
std::string verdicts_as_json(std::span<const FileVerdict> verdicts);

}  // namespace massprop
