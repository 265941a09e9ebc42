#include "solids.hpp"

#include <BRepMesh_IncrementalMesh.hxx>
#include <BRep_Tool.hxx>
#include <Poly_Triangulation.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>
#include <TopoDS_Face.hxx>

#include "integrals.hpp"

namespace massprop {
namespace {

// False if a face got no triangles.
bool tessellate(const TopoDS_Shape& solid, double depth, std::vector<Triangle>& triangles) {
    constexpr double radians_per_facet = 0.35;
    const BRepMesh_IncrementalMesh mesher(solid, depth, false, radians_per_facet);
    for (TopExp_Explorer faces(solid, TopAbs_FACE); faces.More(); faces.Next()) {
        TopLoc_Location location;
        const auto& facets = BRep_Tool::Triangulation(TopoDS::Face(faces.Current()), location);
        if (facets.IsNull()) return false;
        for (int i = 1; i <= facets->NbTriangles(); ++i) {
            const auto corner = [&](int index) {
                return to_vector(facets->Node(facets->Triangle(i).Value(index))
                                     .Transformed(location.Transformation())
                                     .XYZ());
            };
            const Triangle triangle{corner(1), corner(2), corner(3)};
            triangles.push_back(
                faces.Current().Orientation() == TopAbs_REVERSED ? reversed(triangle) : triangle);
        }
    }
    return true;
}

// A closed surface has the same volume from any point, and no area in sum.
bool agrees_with_its_facets(const StepSolid& solid) {
    double volume = 0;
    Vec3 area;
    for (const Triangle& t : solid.triangles) {
        volume += dot(t.a - solid.center, area_normal(t)) / 6;
        area += area_normal(t) / 2;
    }
    return std::abs(volume - solid.volume) < 0.05 * solid.volume && norm(area) < 1e-4 * solid.area;
}

}  // namespace

std::optional<StepSolid> measured(const TopoDS_Shape& solid) {
    StepSolid result = integrated(solid);
    if (!(result.volume > 0)) return std::nullopt;
    if (!tessellate(solid, facet_depth_for(result), result.triangles) ||
        !agrees_with_its_facets(result))
        return std::nullopt;
    return result;
}

}  // namespace massprop
