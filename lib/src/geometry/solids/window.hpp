#pragma once

#include <optional>
#include <vector>

#include "core/math/affine.hpp"
#include "geometry/solids/region.hpp"
#include "massprop/mass/mass_properties.hpp"

namespace massprop {

/// A box that is turned with its part.
struct PlacedBox {
    Bounds in_part;
    Pose model_from_part;
};

inline PlacedBox box_of(const PlacedRegion& placed) {
    return {placed.region->bounds, placed.model_from_part};
}

/// Whether no plane lies between them. Boxes that only touch don't meet.
bool boxes_meet(const PlacedBox& a, const PlacedBox& b);

/// Whether a plane is found between the two. It tries only the likely ones, and so may miss it.
bool lie_apart(const PlacedRegion& a, const PlacedRegion& b);

/// Whether the region lies within the box.
bool lies_within(const PlacedRegion& inner, const PlacedBox& outer);

/// The most by which a unit of mass, added or removed within the box, changes the body's mass or
/// any entry of its tensor: as a share of that mass, or of the largest entry.
double leverage_on(const MassProperties& body, const PlacedBox& box);

/// A convex space, outside which there is nothing to measure.
struct Window {
    Pose model_from_frame;
    std::vector<Vec3> corners;  ///< Some may be repeated.
};

Window window_on(const PlacedBox& box);

/// What two boxes share, in the first one's frame. There is none where they only touch.
std::optional<Window> window_on(const PlacedBox& a, const PlacedBox& b);

/// It may say yes for a box that is only near.
bool reaches(const Window& window, const PlacedBox& box);

}  // namespace massprop
