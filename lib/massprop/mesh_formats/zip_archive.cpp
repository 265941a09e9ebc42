#include "massprop/mesh_formats/zip_archive.hpp"

#include <vector>

#include <fmt/format.h>
#include <unzip.h>

#include "massprop/diag/limits.hpp"
#include "massprop/diag/text.hpp"
#include "massprop/mesh_formats/mesh_sink.hpp"

namespace massprop {
namespace {

ZipArchive::Stream& stream_at(void* handle) {
    return *static_cast<ZipArchive::Stream*>(handle);
}

// minizip reads through these.
zlib_filefunc64_def functions_for(ZipArchive::Stream& stream) {
    zlib_filefunc64_def functions{};
    functions.opaque = &stream;
    functions.zopen64_file = [](void* handle, const void*, int) { return handle; };
    functions.zread_file = [](void* handle, void*, void* buffer, uLong size) -> uLong {
        auto& [bytes, at] = stream_at(handle);
        const std::size_t count = bytes.copy(static_cast<char*>(buffer), size, at);
        at += count;
        return count;
    };
    functions.ztell64_file = [](void* handle, void*) -> ZPOS64_T { return stream_at(handle).at; };
    functions.zseek64_file = [](void* handle, void*, ZPOS64_T offset, int origin) -> long {
        auto& [bytes, at] = stream_at(handle);
        if (origin != ZLIB_FILEFUNC_SEEK_SET)
            offset += origin == ZLIB_FILEFUNC_SEEK_CUR ? at : bytes.size();
        if (offset > bytes.size()) return -1;
        at = offset;
        return 0;
    };
    functions.zclose_file = functions.zerror_file = [](void*, void*) { return 0; };
    return functions;
}

// False if the entry isn't stored or deflated, or has another size or checksum than it declares.
bool read_current(unzFile archive, std::uint64_t size, std::string& content) {
    int method = 0;
    if (unzOpenCurrentFile2(archive, &method, nullptr, 0) != UNZ_OK ||
        (method != 0 && method != Z_DEFLATED))
        return false;
    std::vector<char> buffer(std::size_t{1} << 16U);
    for (int count = 1; count > 0 && content.size() <= size;) {
        count = unzReadCurrentFile(archive, buffer.data(), static_cast<unsigned>(buffer.size()));
        if (count > 0) content.append(buffer.data(), static_cast<std::size_t>(count));
    }
    return unzCloseCurrentFile(archive) == UNZ_OK && content.size() == size;
}

}  // namespace

// minizip rather than libzip, whose use of OpenSSL would add half to the time of every small run.
ZipArchive::ZipArchive(std::string bytes) : stream_{std::move(bytes)}, archive_(nullptr, unzClose) {
    zlib_filefunc64_def functions = functions_for(stream_);
    archive_.reset(unzOpen2_64("", &functions));
    if (!archive_) throw damaged("the file isn't a whole ZIP archive");
    unzFile archive = archive_.get();
    std::vector<char> name(std::size_t{1} << 16U);  // The longest that the format allows.
    for (int status = unzGoToFirstFile(archive); status == UNZ_OK;
         status = unzGoToNextFile(archive)) {
        unz_file_info64 info{};
        unz64_file_pos place{};
        if (unzGetCurrentFileInfo64(archive, &info, name.data(), name.size(), nullptr, 0, nullptr,
                                    0) != UNZ_OK ||
            unzGetFilePos64(archive, &place) != UNZ_OK)
            break;
        entries_.emplace(
            lower_case({name.data(), info.size_filename}),
            Entry{place.pos_in_zip_directory, place.num_of_file, info.uncompressed_size});
    }
}

std::string ZipArchive::unpack(const std::string& name) {
    const auto found = entries_.find(lower_case(name));
    if (found == entries_.end()) throw damaged("the archive has no " + cited(name));
    const Entry& entry = found->second;
    if (entry.size > limits::file_bytes - unpacked_) {
        throw Fault(Code::limit_exceeded,
                    fmt::format("the archive unpacks to more than the limit of {} GiB",
                                limits::file_bytes >> 30U),
                    "export binary STL, which is streamed");
    }
    const unz64_file_pos place{entry.offset, entry.index};
    std::string content;
    if (unzGoToFilePos64(archive_.get(), &place) != UNZ_OK ||
        !read_current(archive_.get(), entry.size, content))
        throw damaged(fmt::format(
            "cannot unpack {}: it is damaged, encrypted, or not packed with Deflate", cited(name)));
    unpacked_ += content.size();
    return content;
}

}  // namespace massprop
