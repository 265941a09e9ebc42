#include "massprop/mass/principal.hpp"

#include "core/math/eigensystem.hpp"
#include "massprop/math/rotation.hpp"

namespace massprop {
namespace {

// Moments this close, relative to the largest, are equal to the accuracy of the sums.
constexpr double tie = 1e-13;
// Between directions this close, the earlier wins, so that rounding doesn't decide.
constexpr double direction_tie = 1e-9;

std::size_t dominant_component(const Vec3& v) {
    std::size_t i = 0;
    while (i < 2 && std::abs(v[i]) < max_abs(v) - direction_tie) ++i;
    return i;
}

Vec3 pointing_forward(const Vec3& axis) {
    return axis[dominant_component(axis)] < 0 ? -axis : axis;
}

// The model's axes, tilted as little as it takes for one to be `axis`, which is put in `row`.
Mat3 frame_around(const Vec3& axis, std::size_t row) {
    const std::size_t nearest = dominant_component(axis);
    const Mat3 tilted = transposed(rotation_between(unit_vector(nearest), pointing_forward(axis)));
    const Vec3& first = tilted[nearest == 0 ? 1 : 0];
    const Vec3& second = tilted[nearest == 2 ? 1 : 2];
    return row == 0 ? from_rows(axis, first, second) : from_rows(first, second, axis);
}

Mat3 canonical_axes(const Vec3& moments, Mat3 axes) {
    const bool low_pair = moments.y - moments.x <= tie * moments.z;
    const bool high_pair = moments.z - moments.y <= tie * moments.z;
    if (low_pair && high_pair) return {};
    if (low_pair) axes = frame_around(axes[2], 2);
    if (high_pair) axes = frame_around(axes[0], 0);
    const Vec3 first = pointing_forward(axes[0]);
    const Vec3 second = pointing_forward(axes[1]);
    return from_rows(first, second, cross(first, second));
}

template <class Piece>
PrincipalFrame frame_of(std::span<const Piece> pieces, const MassProperties& total) {
    // Summed again in the axes just found, a small moment is no longer a difference of large
    // entries.
    const Mat3 rough = eigensystem(total.second_moment).vectors;
    const Eigensystem fine = eigensystem(second_moment_about(pieces, total.center_of_mass, rough));
    const Vec3 moments = diagonal(inertia_from_second_moment(symmetric(fine.values)));
    return {moments, canonical_axes(moments, fine.vectors * rough)};
}

}  // namespace

PrincipalFrame principal_frame(std::span<const PlacedMass> pieces, const MassProperties& total) {
    return frame_of(pieces, total);
}

PrincipalFrame principal_frame(std::span<const PartMass> pieces, const MassProperties& total) {
    return frame_of(pieces, total);
}

PrincipalFrame nearest_to_model_axes(const PrincipalFrame& frame) {
    PrincipalFrame best = frame;
    std::array<std::size_t, 3> order{0, 1, 2};
    do {
        for (const Vec3& sign : {Vec3{1, 1}, Vec3{1, -1}, Vec3{-1, 1}, Vec3{-1, -1}}) {
            const Vec3 x = sign.x * frame.axes[order[0]];
            const Vec3 y = sign.y * frame.axes[order[1]];
            const Mat3 axes = from_rows(x, y, cross(x, y));
            // The trace of a rotation grows as its angle shrinks.
            if (trace(axes) <= trace(best.axes) + direction_tie) continue;
            best = {{frame.moments[order[0]], frame.moments[order[1]], frame.moments[order[2]]},
                    axes};
        }
    } while (std::next_permutation(order.begin(), order.end()));
    return best;
}

}  // namespace massprop
