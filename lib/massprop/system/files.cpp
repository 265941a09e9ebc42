#include "massprop/system/files.hpp"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <list>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "massprop/diag/fault.hpp"
#include "massprop/diag/limits.hpp"
#include "massprop/diag/text.hpp"
#include "massprop/system/input_file.hpp"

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

}  // namespace

class OpenFile {
public:
    explicit OpenFile(int descriptor) : descriptor_(descriptor) {
        if (descriptor_ < 0) throw_errno();
    }
    ~OpenFile() { ::close(descriptor_); }
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;

    [[nodiscard]] int get() const { return descriptor_; }

private:
    int descriptor_;
};

namespace {

Fault too_large(const std::string& path) {
    return {Code::limit_exceeded,
            fmt::format("{} is over the limit of {} GiB", cited(display_name(path)),
                        limits::file_bytes >> 30U),
            "split it; a mesh may be larger as an STL, OBJ, PLY or OFF file on disk"};
}

// Stops early once past `limit` bytes.
std::string read_all(int descriptor, std::size_t limit) {
    std::string bytes;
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

// A file's new content, beside it until `commit` puts it in its place.
class Draft {
public:
    explicit Draft(const OutputFile& file) : file_(file), target_(fs::weakly_canonical(file.path)) {
        static std::atomic<unsigned> drafts = 0;
        temporary_ =
            target_.parent_path() / fmt::format(".massprop-{}-{}.tmp", ::getpid(), drafts++);
    }
    ~Draft() { ::unlink(temporary_.c_str()); }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;

    [[nodiscard]] const OutputFile& file() const { return file_; }

    void write() const {
        write_all(OpenFile(::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0666)).get(),
                  file_.content);
        if (fs::exists(target_)) fs::permissions(temporary_, fs::status(target_).permissions());
    }

    void commit() const { fs::rename(temporary_, target_); }

private:
    const OutputFile& file_;
    fs::path target_;
    fs::path temporary_;
};

void report_unwritable(const std::string& path, const std::system_error& failure,
                       Diagnostics& diagnostics) {
    diagnostics.report(
        Code::file_unwritable, Place{},
        fmt::format("cannot write {}: {}", path == standard_stream ? "the output" : cited(path),
                    reason_of(failure)),
        "check that the folder exists, is writable and has room");
}

// Links are followed first, so that none leads out.
void refuse_outside(const std::string& path, const std::string& root) {
    if (root.empty() || path == standard_stream) return;
    std::error_code failure;
    const fs::path within =
        fs::weakly_canonical(fs::absolute(path), failure).lexically_relative(fs::canonical(root));
    if (!failure && !within.empty() && *within.begin() != "..") return;
    throw Fault(
        Code::file_unreadable,
        fmt::format("{} is outside {}, to which reading is confined", cited(path), cited(root)),
        "move the file into that folder, or widen --root");
}

std::string_view environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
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

std::string uri_of(std::string_view path) {
    std::string uri = path.starts_with('/') ? "file://" : "";
    for (const char c : path) {
        const bool is_plain = is_letter(c) || is_digit(c) ||
                              std::string_view("/-._~").find(c) != std::string_view::npos;
        uri += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return uri;
}

std::vector<std::string> folders_above(const std::string& path) {
    std::vector<std::string> folders;
    std::error_code unknown;
    for (fs::path folder = fs::absolute(path, unknown).lexically_normal();
         folder.has_relative_path();)
        folders.push_back((folder = folder.parent_path()).string());
    return folders;
}

std::vector<std::string> folders_in(const char* variable) {
    std::vector<std::string> folders;
    for (const std::string_view folder : split(environment_variable(variable), ':')) {
        if (!folder.empty()) folders.emplace_back(folder);
    }
    return folders;
}

std::string file_identity(const std::string& path) {
    std::error_code failure;
    const fs::path canonical = fs::canonical(path, failure);
    return failure ? path : canonical.string();
}

std::string stem_of(const std::string& path) {
    return path == standard_stream ? "" : fs::path(path).stem().string();
}

std::string extension_of(const std::string& path) {
    const std::string extension = fs::path(path).extension().string();
    return extension.empty() ? "" : extension.substr(1);
}

InputFile::InputFile(std::string path, std::string content, std::shared_ptr<FileSet> files)
    : path_(std::move(path)),
      files_(std::move(files)),
      content_(std::make_shared<const std::string>(std::move(content))),
      size_(content_->size()) {}

InputFile::InputFile(std::string path, std::shared_ptr<const OpenFile> descriptor, std::size_t size,
                     std::shared_ptr<FileSet> files)
    : path_(std::move(path)),
      files_(std::move(files)),
      descriptor_(std::move(descriptor)),
      size_(size) {}

std::optional<InputFile> InputFile::open(const std::string& path, NamedBy named_by,
                                         const std::shared_ptr<FileSet>& files,
                                         const Where& reference, Diagnostics& diagnostics) {
    const auto unreadable = [&](std::string_view reason, std::string hint) {
        return Fault(Code::file_unreadable,
                     fmt::format("cannot read {}: {}", cited(display_name(path)), reason),
                     std::move(hint));
    };
    return reporting(reference, diagnostics, [&] {
        try {
            refuse_outside(path, files->root);
            // Without O_NONBLOCK, opening a named pipe would wait for a writer before it could be
            // refused.
            const int flags = named_by == NamedBy::file ? O_RDONLY | O_NONBLOCK : O_RDONLY;
            const auto file = std::make_shared<const OpenFile>(
                path == standard_stream ? ::dup(STDIN_FILENO) : ::open(path.c_str(), flags));
            struct stat status {};
            if (::fstat(file->get(), &status) != 0) throw_errno();
            if (path == standard_stream ||
                (named_by == NamedBy::user && S_ISFIFO(status.st_mode))) {
                std::string bytes = read_all(file->get(), limits::file_bytes);
                if (bytes.size() > limits::file_bytes) throw too_large(path);
                return InputFile(path, std::move(bytes), files);
            }
            if (!S_ISREG(status.st_mode))
                throw unreadable(
                    S_ISDIR(status.st_mode) ? "it is a folder" : "it is a device or a pipe",
                    "name a regular file");
            files->opened.insert(path);
            return InputFile(path, file, static_cast<std::size_t>(status.st_size), files);
        } catch (const std::system_error& failure) {
            throw unreadable(reason_of(failure), hint_for_missing(path, named_by));
        }
    });
}

std::string InputFile::name() const {
    return display_name(path_);
}

std::size_t InputFile::read(std::size_t offset, std::span<char> buffer) const {
    if (offset >= size_) return 0;
    if (content_) return content_->copy(buffer.data(), buffer.size(), offset);
    buffer = buffer.first(std::min(buffer.size(), size_ - offset));
    std::size_t done = 0;
    while (done < buffer.size()) {
        const ssize_t count = ::pread(descriptor_->get(), &buffer[done], buffer.size() - done,
                                      static_cast<off_t>(offset + done));
        if (count < 0 && errno == EINTR) continue;
        if (count <= 0) {
            const std::string reason =
                count == 0 ? "it shrank meanwhile" : reason_of({errno, std::generic_category()});
            throw Fault(Code::file_unreadable,
                        fmt::format("cannot read {}: {}", cited(name()), reason), "try again");
        }
        done += static_cast<std::size_t>(count);
    }
    return done;
}

std::string InputFile::head(std::size_t bytes) const {
    std::string text(std::min(bytes, size_), '\0');
    read(0, text);
    return text;
}

std::string InputFile::content() const {
    if (size_ > limits::file_bytes) throw too_large(path_);
    return head(size_);
}

bool is_regular_file(const std::string& path) {
    std::error_code absent;
    return path != standard_stream && fs::is_regular_file(path, absent);
}

bool is_regular_or_new(const std::string& path) {
    std::error_code absent;
    return path != standard_stream && (!fs::exists(path, absent) || is_regular_file(path));
}

bool is_current(const OutputFile& file) {
    try {
        return is_regular_file(file.path) && fs::file_size(file.path) == file.content.size() &&
               read_all(OpenFile(::open(file.path.c_str(), O_RDONLY)).get(), file.content.size()) ==
                   file.content;
    } catch (const std::system_error&) {
        return false;
    }
}

bool write_files(std::span<const OutputFile> files, Diagnostics& diagnostics) {
    std::list<Draft> drafts;
    std::string path;
    try {
        for (const OutputFile& file : files) {
            path = file.path;
            if (path == standard_stream) {
                write_all(STDOUT_FILENO, file.content);
            } else if (!is_regular_or_new(path)) {
                write_all(OpenFile(::open(path.c_str(), O_WRONLY)).get(), file.content);
            } else if (!is_current(file)) {
                drafts.emplace_back(file).write();
            }
        }
        for (const Draft& draft : drafts) {
            path = draft.file().path;
            draft.commit();
        }
        return true;
    } catch (const std::system_error& failure) {
        report_unwritable(path, failure, diagnostics);
        return false;
    }
}

bool make_folder(const std::string& path, Diagnostics& diagnostics) {
    std::error_code failure;
    fs::create_directories(path, failure);
    if (failure) report_unwritable(path, std::system_error(failure), diagnostics);
    return !failure;
}

void survive_failed_writes() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

bool is_terminal(std::FILE* stream) {
    return ::isatty(::fileno(stream)) != 0 && environment_variable("TERM") != "dumb";
}

bool shows_color(std::FILE* stream) {
    return is_terminal(stream) && environment_variable("NO_COLOR").empty();
}

Stream open_null_stream() {
    return {std::fopen("/dev/null", "w"), &std::fclose};
}

}  // namespace massprop
