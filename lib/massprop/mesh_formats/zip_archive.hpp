#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

namespace massprop {

/// A ZIP file in memory. Its functions throw a Fault.
class ZipArchive {
public:
    explicit ZipArchive(std::string bytes);
    ZipArchive(const ZipArchive&) = delete;
    ZipArchive& operator=(const ZipArchive&) = delete;

    /// An entry's content, whatever the case of its name. All that is unpacked counts against one
    /// limit.
    std::string unpack(const std::string& name);

    struct Stream {
        std::string bytes;
        std::size_t at = 0;
    };

private:
    struct Entry {
        std::uint64_t offset;  // In the archive's directory.
        std::uint64_t index;
        std::uint64_t size;
    };

    Stream stream_;
    std::unique_ptr<void, int (*)(void*)> archive_;
    std::map<std::string, Entry> entries_;
    std::size_t unpacked_ = 0;
};

}  // namespace massprop
