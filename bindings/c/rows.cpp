#include "rows.hpp"

#include <cstring>

namespace massprop::c {
namespace {

template <class Value>
Value cell_of(const massprop_rows& rows, std::size_t row, std::ptrdiff_t column) {
    Value value{};  // Copied, as it needn't be aligned.
    std::memcpy(&value,
                static_cast<const char*>(rows.data) +
                    static_cast<std::ptrdiff_t>(row) * rows.row_stride +
                    column * rows.column_stride,
                sizeof value);
    return value;
}

template <class Real, class Index>
TriangleSource source_of(const massprop_rows& vertices, const massprop_rows& faces) {
    const auto fetch_corner = [vertices, faces](std::size_t face, std::ptrdiff_t which,
                                                Vec3& corner) {
        const auto row = static_cast<std::size_t>(cell_of<Index>(faces, face, which));
        if (row >= vertices.count) return false;
        corner = {cell_of<Real>(vertices, row, 0), cell_of<Real>(vertices, row, 1),
                  cell_of<Real>(vertices, row, 2)};
        return is_finite(corner);
    };
    return {faces.count, [fetch_corner](std::size_t face, std::span<Triangle> triangles) {
                for (Triangle& t : triangles) {
                    if (!fetch_corner(face, 0, t.a) || !fetch_corner(face, 1, t.b) ||
                        !fetch_corner(face, 2, t.c))
                        return false;
                    ++face;
                }
                return true;
            }};
}

template <class Real>
std::optional<TriangleSource> source_of_any_indices(const massprop_rows& vertices,
                                                    const massprop_rows& faces) {
    if (faces.type == MASSPROP_INT32) return source_of<Real, std::int32_t>(vertices, faces);
    if (faces.type == MASSPROP_UINT32) return source_of<Real, std::uint32_t>(vertices, faces);
    if (faces.type == MASSPROP_INT64) return source_of<Real, std::int64_t>(vertices, faces);
    return std::nullopt;
}

}  // namespace

std::optional<TriangleSource> triangles_in_rows(const massprop_rows& vertices,
                                                const massprop_rows& faces) {
    if (vertices.type == MASSPROP_FLOAT) return source_of_any_indices<float>(vertices, faces);
    if (vertices.type == MASSPROP_DOUBLE) return source_of_any_indices<double>(vertices, faces);
    return std::nullopt;
}

}  // namespace massprop::c
