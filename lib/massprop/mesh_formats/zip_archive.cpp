#include "massprop/mesh_formats/zip_archive.hpp"

#include <fmt/core.h>
#include <zip.h>

#include "massprop/diag/limits.hpp"
#include "massprop/diag/text.hpp"
#include "massprop/mesh_formats/mesh_sink.hpp"

namespace massprop {

ZipArchive::ZipArchive(std::string bytes)
    : bytes_(std::move(bytes)), archive_(nullptr, zip_discard) {
    zip_source_t* source = zip_source_buffer_create(bytes_.data(), bytes_.size(), 0, nullptr);
    if (source != nullptr) archive_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (archive_) return;
    zip_source_free(source);
    throw damaged("the file isn't a whole ZIP archive");
}

std::string ZipArchive::unpack(const std::string& name) {
    zip_stat_t status;
    if (zip_stat(archive_.get(), name.c_str(), ZIP_FL_NOCASE, &status) != 0)
        throw damaged("the archive has no " + cited(name));
    if (status.size > limits::file_bytes - unpacked_) {
        throw Fault(Code::limit_exceeded,
                    fmt::format("the archive unpacks to more than the limit of {} GiB",
                                limits::file_bytes >> 30U),
                    "export binary STL, which is streamed");
    }
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> entry(
        zip_fopen_index(archive_.get(), status.index, 0), zip_fclose);
    std::string content;
    std::vector<char> buffer(std::size_t{1} << 16U);
    for (zip_int64_t count = 1; count != 0;) {
        count = entry ? zip_fread(entry.get(), buffer.data(), buffer.size()) : -1;
        if (count < 0 || content.size() > status.size)
            throw damaged(fmt::format("cannot unpack {}: it is damaged or encrypted", cited(name)));
        content.append(buffer.data(), static_cast<std::size_t>(count));
    }
    unpacked_ += std::min<std::size_t>(content.size(), status.size);
    return content;
}

}  // namespace massprop
