#pragma once

#include <span>

#include "massprop/mass/mass_properties.hpp"

namespace massprop {

/// One piece of a body. Its properties stay in its own frame until they are summed, because a
/// needle's smallest moment doesn't survive being rotated in doubles.
struct PlacedMass {
    Pose model_from_part{};
    MassProperties in_part{};
};

/// The same for a part of a Body, which shares its pose with its model where it can.
struct PartMass {
    const Pose& model_from_part;
    MassProperties in_part{};

    operator PlacedMass() const { return {model_from_part, in_part}; }
};

inline MassProperties in_model(const PartMass& piece) {
    return piece.model_from_part * piece.in_part;
}

inline Point center_in_model(const PartMass& piece) {
    return piece.model_from_part * piece.in_part.center_of_mass;
}

inline MassProperties in_model(const PlacedMass& piece) {
    return piece.model_from_part * piece.in_part;
}

inline Point center_in_model(const PlacedMass& piece) {
    return piece.model_from_part * piece.in_part.center_of_mass;
}

/// The sum of the pieces, some of which may be negative. Where it has no mass it has no centre,
/// and the result is all zero.
MassProperties combine(std::span<const PlacedMass> pieces);
MassProperties combine(std::span<const PartMass> pieces);

/// The pieces' second moment about `center`, in the axes that are the rows of `axes`.
Sym3 second_moment_about(std::span<const PlacedMass> pieces, const Point& center, const Mat3& axes);
Sym3 second_moment_about(std::span<const PartMass> pieces, const Point& center, const Mat3& axes);

/// The moment of inertia about the line through `point` along `direction`, of any length but zero.
double moment_about_axis(std::span<const PlacedMass> pieces, const Point& point,
                         const Vec3& direction);
double moment_about_axis(std::span<const PartMass> pieces, const Point& point,
                         const Vec3& direction);

}  // namespace massprop
