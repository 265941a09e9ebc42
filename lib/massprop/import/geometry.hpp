#pragma once

#include <span>

#include "massprop/import/robot.hpp"
#include "massprop/math/bounds.hpp"

namespace massprop {

/// A mesh file as a solid, capped if it is open. Throws a Fault at `reference`.
Mesh read_mesh_file(const std::string& path, const Vec3& scale, MeshUse use,
                    const Element& reference, const Resources& resources, Diagnostics& diagnostics);

/// Throws a Fault if the geom can't be read, or no solid has its sizes.
PlacedSolid read_geom(const LinkGeom& geom, Diagnostics& diagnostics);

/// What could be read of a link's geoms.
struct Geometry {
    std::vector<PlacedSolid> solids{};
    std::optional<Fault> fault{};  ///< The first that couldn't.
    Bounds bounds{};               ///< In the link's frame.
    MassProperties at_unit_density{};
};

/// The defects of its meshes are mended, and not reported.
Geometry geometry_of(std::span<const LinkGeom> geoms);

inline bool is_usable(const Geometry& geometry) {
    return !geometry.fault && geometry.at_unit_density.mass > 0;
}

/// With `mass`, or else with `density`. Throws a Fault.
MassProperties weighed(const PlacedSolid& placed, std::optional<double> mass, double density,
                       const Element& element);

MassProperties sum_of(std::span<const MassProperties> pieces);

}  // namespace massprop
