#pragma once

#include <span>
#include <string>

#include "massprop/diag/diagnostics.hpp"

namespace massprop {

struct OutputFile {
    std::string path;  ///< "-" is standard output.
    std::string content;
};

/// Whether a regular file is there with exactly this content.
bool is_current(const OutputFile& file);

/// Replaces regular files only once all are written, so that a failure leaves the old ones whole.
/// One that is current keeps its time, and a read-only one is refused.
bool write_files(std::span<const OutputFile> files, Diagnostics& diagnostics);

/// Reports each output that would replace a file that was read, or another output that differs from
/// it.
bool may_write(std::span<const OutputFile* const> outputs, std::span<const std::string> files_read,
               Diagnostics& diagnostics);

/// Writes one file, if it may.
bool write_output(const OutputFile& file, std::span<const std::string> files_read,
                  Diagnostics& diagnostics);

bool is_regular_file(const std::string& path);

/// With any folders above it.
bool make_folder(const std::string& path, Diagnostics& diagnostics);

}  // namespace massprop
