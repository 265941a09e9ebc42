#include "write/engines/binary.hpp"

#include <bit>

namespace massprop {

void append_word(std::string& bytes, std::uint32_t word) {
    for (unsigned shift = 0; shift < 32; shift += 8)
        bytes += static_cast<char>(word >> shift & 0xffU);
}

void append_floats(std::string& bytes, const Vec3& v) {
    for (std::size_t i = 0; i < 3; ++i)
        append_word(bytes, std::bit_cast<std::uint32_t>(static_cast<float>(v[i] + 0.0)));
}

std::string stl_of(const std::vector<Triangle>& triangles, std::string title) {
    std::string bytes = std::move(title);
    bytes.resize(80, ' ');
    append_word(bytes, static_cast<std::uint32_t>(triangles.size()));
    for (const Triangle& t : triangles) {
        for (const Vec3& v :
             {area_normal(t) == Vec3{} ? Vec3{} : normalized(area_normal(t)), t.a, t.b, t.c})
            append_floats(bytes, v);
        bytes.append(2, '\0');
    }
    return bytes;
}

}  // namespace massprop
