#pragma once

#include <span>

#include "massprop/mass/combine.hpp"

namespace massprop {

/// A right-handed frame in which the inertia tensor is diagonal.
struct PrincipalFrame {
    Vec3 moments{};
    Mat3 axes{};  ///< Row i is the unit axis of moment i.
};

/// Moments ascend. The first two axes have their largest component positive, and the axes of
/// equal moments lie as near to the model's as they can, so equal bodies give equal frames.
PrincipalFrame principal_frame(std::span<const PlacedMass> pieces, const MassProperties& total);
PrincipalFrame principal_frame(std::span<const PartMass> pieces, const MassProperties& total);

/// The same axes, reordered and reversed to lie nearest to the model's x, y and z.
PrincipalFrame nearest_to_model_axes(const PrincipalFrame& frame);

}  // namespace massprop
