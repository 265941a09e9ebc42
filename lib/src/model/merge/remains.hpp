#pragma once

#include "model/merge/pieces.hpp"

namespace massprop {

/// What is left of a part, in its frame and at unit density.
struct Remains {
    MassProperties matter{};
    double error = 0;  ///< A volume.
};

/// From all of one part's pieces. There is none if they leave it whole. Less than the error counts
/// as nothing.
std::optional<Remains> remains_from(const Solid& solid, std::span<const MergePiece> pieces);

struct SettledRemains {
    Remains liquid;
    double level;  ///< Above the part's origin.
};

/// The lowest `volume` of what is left of a tank, which has more than that.
SettledRemains settled_in(SlicingJob job, const Remains& room, double volume,
                          const Vec3& up_in_part, double tolerance);

}  // namespace massprop
