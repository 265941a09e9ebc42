#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "massprop/diag/diagnostics.hpp"

// With InputFile, all that massprop asks of the operating system. The path "-" is standard input or
// output.
namespace massprop {

/// How messages name the file at `path`.
std::string display_name(const std::string& path);

/// `path` as the file `referrer` means it: from that file's folder, with either kind of slash.
std::string path_beside(const std::string& referrer, std::string_view path);

/// As a URI: relative if the path is, and else with "file://".
std::string uri_of(std::string_view path);

/// The folder of the file at `path`, and each one above it.
std::vector<std::string> folders_above(const std::string& path);

/// The folders that an environment variable lists, as PATH does.
std::vector<std::string> folders_in(const char* variable);

/// Equal for all the paths that lead to one file.
std::string file_identity(const std::string& path);

/// The file's name without folder or extension.
std::string stem_of(const std::string& path);

/// Without its dot.
std::string extension_of(const std::string& path);

struct OutputFile {
    std::string path;
    std::string content;
};

/// Whether a regular file is there with exactly this content.
bool is_current(const OutputFile& file);

/// Replaces regular files only once all are written, so that a failure leaves the old ones whole.
/// One that is current keeps its time.
bool write_files(std::span<const OutputFile> files, Diagnostics& diagnostics);

/// With any folders above it.
bool make_folder(const std::string& path, Diagnostics& diagnostics);

bool is_regular_file(const std::string& path);

/// False for standard output, a device or a pipe, which have no folder for other files.
bool is_regular_or_new(const std::string& path);

/// Turns a closed pipe or a file-size limit from a fatal signal into a failure that `write_files`
/// handles.
void survive_failed_writes();

/// Whether `stream` is a terminal that understands escape codes.
bool is_terminal(std::FILE* stream);

/// Whether `stream` is a terminal on which the user wants colour.
bool shows_color(std::FILE* stream);

using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// A stream that discards what is written, for C libraries that insist on one.
Stream open_null_stream();

}  // namespace massprop
