#pragma once

#include <cstdio>

#include "massprop/diag/diagnostics.hpp"

namespace massprop::app {

/// Whether `stream` is a terminal on which the user wants colour.
bool shows_color(std::FILE* stream);

/// To standard error.
void print(const Diagnostics& diagnostics);

/// On a terminal, shows what the library is doing once that has taken a second. The line has a
/// thread of its own, so that it moves during steps that don't report.
void show_progress(const std::string& task, std::optional<double> fraction);

/// Erases that line, until the next `show_progress`.
void end_progress();

}  // namespace massprop::app
