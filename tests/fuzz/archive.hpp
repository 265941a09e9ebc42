#pragma once

#include <cstdint>
#include <string>

#include "massprop/diag/text.hpp"

namespace massprop::test {

inline std::uint32_t checksum_of(std::string_view bytes) {
    std::uint32_t sum = ~0U;
    for (const char c : bytes) {
        sum ^= static_cast<unsigned char>(c);
        for (int bit = 0; bit < 8; ++bit) sum = (sum >> 1U) ^ ((sum & 1U) != 0 ? 0xedb88320 : 0);
    }
    return ~sum;
}

/// A zip file, with a member for each line of `text`: its name, a space and its content. A fuzzer
/// can't keep checksums right by itself.
inline std::string archive_of(std::string_view text) {
    const auto number = [](std::size_t value, std::size_t bytes) {
        std::string digits;
        for (; digits.size() < bytes; value >>= 8U) digits += static_cast<char>(value & 0xffU);
        return digits;
    };
    std::string members;
    std::string directory;
    std::size_t count = 0;
    for (const std::string_view line : split(text, '\n')) {
        const std::string_view name = line.substr(0, line.find(' '));
        const std::string_view content = trimmed(line.substr(name.size()));
        const std::string header = number(20, 10) + number(checksum_of(content), 4) +
                                   number(content.size(), 4) + number(content.size(), 4) +
                                   number(name.size(), 4);
        (directory +=
         "PK\1\2" + number(20, 2) + header + number(0, 10) + number(members.size(), 4)) += name;
        ((members += "PK\3\4" + header) += name) += content;
        ++count;
    }
    return members + directory + "PK\5\6" + number(0, 4) + number(count, 2) + number(count, 2) +
           number(directory.size(), 4) + number(members.size(), 4) + number(0, 2);
}

}  // namespace massprop::test
