#pragma once

#include <memory>
#include <string>

struct zip;

namespace massprop {

/// A ZIP file in memory. Its functions throw a Fault.
class ZipArchive {
public:
    explicit ZipArchive(std::string bytes);
    ZipArchive(const ZipArchive&) = delete;
    ZipArchive& operator=(const ZipArchive&) = delete;

    /// An entry's content. All that is unpacked counts against one limit.
    std::string unpack(const std::string& name);

private:
    std::string bytes_;
    std::unique_ptr<zip, void (*)(zip*)> archive_;
    std::size_t unpacked_ = 0;
};

}  // namespace massprop
