#include "massprop/system/files.hpp"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "massprop/diag/limits.hpp"
#include "massprop/diag/text.hpp"

namespace massprop {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view standard_stream = "-";

// Throws the failure of the system call just made. None gets out of this file.
[[noreturn]] void throw_errno() {
    throw std::system_error(errno, std::generic_category());
}

std::string reason_of(const std::system_error& failure) {
    return lower_case(failure.code().message());
}

class Descriptor {
public:
    explicit Descriptor(int descriptor) : descriptor_(descriptor) {
        if (descriptor_ < 0) throw_errno();
    }
    ~Descriptor() { ::close(descriptor_); }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    [[nodiscard]] int get() const { return descriptor_; }

private:
    int descriptor_;
};

// Stops early once past `limit` bytes.
std::string read_all(int descriptor, std::size_t expected_size, std::size_t limit) {
    std::string bytes(expected_size + 1, '\0');
    std::size_t size = 0;
    while (size <= limit) {
        if (size == bytes.size()) bytes.resize(std::min(2 * size + 65536, limit + 1));
        const ssize_t count = ::read(descriptor, &bytes[size], bytes.size() - size);
        if (count == 0) break;
        if (count < 0 && errno != EINTR) throw_errno();
        if (count > 0) size += static_cast<std::size_t>(count);
    }
    bytes.resize(size);
    return bytes;
}

void write_all(int descriptor, std::string_view content) {
    while (!content.empty()) {
        const ssize_t count = ::write(descriptor, content.data(), content.size());
        if (count < 0 && errno == EPIPE) return;  // The reader has all that it wants.
        if (count < 0 && errno != EINTR) throw_errno();
        if (count > 0) content.remove_prefix(static_cast<std::size_t>(count));
    }
}

void replace_file(const fs::path& target, std::string_view content) {
    const fs::path temporary = target.parent_path() / fmt::format(".massprop-{}.tmp", ::getpid());
    const Descriptor file(::open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0666));
    try {
        write_all(file.get(), content);
        if (fs::exists(target)) fs::permissions(temporary, fs::status(target).permissions());
        fs::rename(temporary, target);
    } catch (const std::system_error&) {
        ::unlink(temporary.c_str());
        throw;
    }
}

std::string hint_for_missing(const fs::path& path, NamedBy named_by) {
    std::error_code ignored;
    std::vector<std::string> neighbours;
    for (const auto& entry :
         fs::directory_iterator(path.has_parent_path() ? path.parent_path() : ".", ignored)) {
        neighbours.push_back(entry.path().filename().string());
    }
    std::sort(neighbours.begin(), neighbours.end());
    const std::vector<std::string_view> names(neighbours.begin(), neighbours.end());
    if (const auto name = closest(path.filename().string(), names);
        name && *name != path.filename()) {
        return "did you mean " + cited((path.parent_path() / *name).string()) + "?";
    }
    return named_by == NamedBy::file ? "the path starts from the folder of the file that names it"
                                     : "check the path and its permissions";
}

}  // namespace

std::string display_name(const std::string& path) {
    return path == standard_stream ? "<stdin>" : path;
}

std::string path_beside(const std::string& referrer, std::string_view path) {
    std::string portable(path);
    std::replace(portable.begin(), portable.end(), '\\', '/');
    const std::string joined = (fs::path(referrer).parent_path() / portable).string();
    return joined == standard_stream ? "./-" : joined;
}

std::string file_identity(const std::string& path) {
    std::error_code failure;
    const fs::path canonical = fs::canonical(path, failure);
    return failure ? path : canonical.string();
}

std::string stem_of(const std::string& path) {
    return path == standard_stream ? "" : fs::path(path).stem().string();
}

std::optional<std::string> read_file(const std::string& path, NamedBy named_by,
                                     const Where& reference, Diagnostics& diagnostics) {
    const auto refuse = [&](Code code, std::string_view reason, std::string hint) {
        diagnostics.report(code, reference,
                           fmt::format("cannot read {}: {}", cited(display_name(path)), reason),
                           std::move(hint));
        return std::nullopt;
    };
    try {
        // Without O_NONBLOCK, opening a named pipe would wait for a writer before it could be
        // refused.
        const int flags = named_by == NamedBy::file ? O_RDONLY | O_NONBLOCK : O_RDONLY;
        const Descriptor file(path == standard_stream ? ::dup(STDIN_FILENO)
                                                      : ::open(path.c_str(), flags));
        struct stat status {};
        if (::fstat(file.get(), &status) != 0) throw_errno();
        const bool is_stream =
            path == standard_stream || (named_by == NamedBy::user && S_ISFIFO(status.st_mode));
        if (!S_ISREG(status.st_mode) && !is_stream) {
            return refuse(Code::file_unreadable,
                          S_ISDIR(status.st_mode) ? "it is a folder" : "it is a device or a pipe",
                          "name a regular file");
        }

        constexpr std::size_t limit = limits::text_file_bytes;
        const auto size = static_cast<std::size_t>(status.st_size);
        if (size <= limit) {
            std::string bytes = read_all(file.get(), size, limit);
            if (bytes.size() <= limit) return bytes;
        }
        return refuse(Code::limit_exceeded,
                      fmt::format("it is over the limit of {} GiB", limit >> 30U),
                      "split it, or use 'repeat' for regular patterns");
    } catch (const std::system_error& failure) {
        return refuse(Code::file_unreadable, reason_of(failure), hint_for_missing(path, named_by));
    }
}

bool write_file(const std::string& path, std::string_view content, Diagnostics& diagnostics) {
    try {
        if (path == standard_stream) {
            write_all(STDOUT_FILENO, content);
        } else if (fs::exists(path) && !fs::is_regular_file(path)) {
            write_all(Descriptor(::open(path.c_str(), O_WRONLY)).get(), content);
        } else {
            replace_file(fs::weakly_canonical(path), content);
        }
        return true;
    } catch (const std::system_error& failure) {
        diagnostics.report(
            Code::file_unwritable, Place{},
            fmt::format("cannot write {}: {}", path == standard_stream ? "the output" : cited(path),
                        reason_of(failure)),
            "check that the folder exists, is writable and has room");
        return false;
    }
}

void survive_failed_writes() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

bool shows_color(std::FILE* stream) {
    const auto variable = [](const char* name) {
        const char* value = std::getenv(name);
        return std::string_view(value != nullptr ? value : "");
    };
    return ::isatty(::fileno(stream)) != 0 && variable("NO_COLOR").empty() &&
           variable("TERM") != "dumb";
}

Stream open_null_stream() {
    return {std::fopen("/dev/null", "w"), &std::fclose};
}

}  // namespace massprop
