#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "massprop/diag/diagnostics.hpp"

namespace massprop {

/// Who asked for a file. The user may name a pipe; a file may name only regular files.
enum class NamedBy : std::uint8_t { user, file };

/// Bytes that can be read in any order, and again: a file on disk, or one held in memory, as a
/// pipe's are. Reading throws a Fault if it fails.
class InputFile {
public:
    /// Failure is reported at `reference`, which named the file. The path "-" is standard input.
    static std::optional<InputFile> open(const std::string& path, NamedBy named_by,
                                         const Where& reference, Diagnostics& diagnostics);

    InputFile(std::string path, std::string content);

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] std::string name() const;
    [[nodiscard]] std::size_t size() const { return size_; }

    /// Fills `buffer` as far as the file goes, and returns how far that is.
    std::size_t read(std::size_t offset, std::span<char> buffer) const;

    [[nodiscard]] std::string head(std::size_t bytes) const;

    /// Refuses a file that is past the limit on size.
    [[nodiscard]] std::string content() const;

private:
    class Descriptor;
    InputFile(std::string path, std::shared_ptr<const Descriptor> descriptor, std::size_t size);

    std::string path_;
    std::shared_ptr<const Descriptor> descriptor_;
    std::shared_ptr<const std::string> content_;
    std::size_t size_;
};

}  // namespace massprop
