#include "geometry/mesh/cutting.hpp"

#include "geometry/mesh/integrals.hpp"
#include "geometry/mesh/surplus.hpp"
#include "massprop/mass/combine.hpp"

// A cutter that lies wholly inside the solid is just a cavity, so its triangles are added facing
// inward and its moments are subtracted, which is exact. Any part that sticks out has a negative
// winding number. Rays look for that, and such a cut is refused.

namespace massprop {

constexpr double most_share_outside = 1e-5;  // Of the volume that is left.

MeshRef cut_mesh(const MeshData& solid, const TriangleSoup& cutters, Diagnostics& diagnostics) {
    const MeshRef cavity = solid_mesh(cutters, Holes::refuse, diagnostics);
    if (!cavity) return nullptr;
    MeshData left = solid;
    for (const Triangle& t : cavity->triangles) left.triangles.push_back(reversed(t));
    left.triangle_count += cavity->triangle_count;
    left.area += cavity->area;
    left.overlaps_itself |= cavity->overlaps_itself;
    left.solid =
        combine(std::array{PlacedMass{{}, solid.solid}, PlacedMass{{}, scaled(cavity->solid, -1)}});
    if (surplus_of(left.triangles).inverted < most_share_outside && left.solid.mass > 0)
        return std::make_shared<const MeshData>(std::move(left));
    diagnostics.report(Code::format_unsupported, Place{solid.file},
                       "a negative volume reaches outside the object that it cuts",
                       "have the slicer export it as STL, with the cut applied");
    return nullptr;
}

}  // namespace massprop
