#include "massprop/import/geometry.hpp"

#include <numbers>

#include "massprop/diag/text.hpp"
#include "massprop/mass/combine.hpp"
#include "massprop/shapes/distribution.hpp"
#include "massprop/shapes/faults.hpp"
#include "massprop/shapes/interior.hpp"
#include "massprop/shapes/mesh_shape.hpp"

namespace massprop {
namespace {

double shell_area(const Shape& shape) {
    using std::numbers::pi;
    return std::visit(
        Overloaded{[](const Box& b) {
                       return 2 * (b.size.x * b.size.y + b.size.x * b.size.z + b.size.y * b.size.z);
                   },
                   [](const Sphere& s) { return 4 * pi * s.radius * s.radius; },
                   [](const Cylinder& c) { return 2 * pi * c.radius * (c.radius + c.length); },
                   [](const Capsule& c) { return 2 * pi * c.radius * (2 * c.radius + c.length); },
                   [](const Mesh& mesh) { return area_of(mesh); }, [](const auto&) { return 0.0; }},
        shape);
}

}  // namespace

Mesh read_mesh_file(const std::string& path, const Vec3& scale, MeshUse use,
                    const Element& reference, const Resources& resources,
                    Diagnostics& diagnostics) {
    Diagnostics own;
    resources.meshes.forget_failures();
    const LoadedMesh loaded = resources.meshes.load(path, reference.origin(), {use, true}, own);
    if (!loaded.data) throw as_fault(own);
    for (const Diagnostic& found : own.list()) {
        const bool was_capped = found.code == Code::mesh_capped;
        diagnostics.report(was_capped ? Severity::warning : found.severity, found.code, found.place,
                           found.message,
                           was_capped ? "the mesh is open, so its volume is a guess; close it, or "
                                        "state the link's inertial"
                                      : found.hint);
    }
    return {loaded.data, loaded.unit.value_or(1) * scale};
}

PlacedSolid read_geom(const LinkGeom& geom, Diagnostics& diagnostics) {
    PlacedSolid placed = geom.read(diagnostics);
    for (const ShapeFault& fault : faults_of(placed.solid, {}))
        throw geom.element.fault(Code::shape_invalid, fault.message, fault.hint);
    if (!distribution_of(placed.solid))
        throw geom.element.fault(Code::shape_invalid, "the vertices lie in one plane",
                                 "give the mesh a thickness");
    return placed;
}

Geometry geometry_of(std::span<const LinkGeom> geoms) {
    Geometry geometry;
    std::vector<MassProperties> pieces;
    for (const LinkGeom& geom : geoms) {
        try {
            Diagnostics unheard;
            const PlacedSolid& placed = geometry.solids.emplace_back(read_geom(geom, unheard));
            pieces.push_back(weighed(placed, {}, placed.solid.shell ? 0 : 1, geom.element));
            geometry.bounds = merged(
                geometry.bounds,
                transformed(placed.link_from_solid, interior_of(placed.solid).value().bounds));
        } catch (Fault& fault) {
            if (!fault.where) fault.where = geom.element.origin();
            if (!geometry.fault) geometry.fault = fault;
        }
    }
    geometry.at_unit_density = sum_of(pieces);
    return geometry;
}

MassProperties weighed(const PlacedSolid& placed, std::optional<double> mass, double density,
                       const Element& element) {
    if (mass.value_or(density) < 0)
        throw element.fault(Code::mass_invalid, "the mass or density is negative",
                            "make it zero or more");
    const Distribution distribution = distribution_of(placed.solid).value();
    const double extent = placed.solid.shell ? shell_area(placed.solid.shape) : distribution.volume;
    return placed.link_from_solid * with_mass(distribution, mass.value_or(density * extent));
}

MassProperties sum_of(std::span<const MassProperties> pieces) {
    std::vector<PlacedMass> placed;
    placed.reserve(pieces.size());
    for (const MassProperties& piece : pieces) placed.push_back({{}, piece});
    return combine(placed);
}

}  // namespace massprop
