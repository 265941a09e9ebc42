#include "geometry/mesh/findings.hpp"
#include "geometry/mesh/integrals.hpp"
#include "geometry/mesh/wrapped_solid.hpp"
#include "massprop/mesh/mesh_data.hpp"

// This gives the solid for `enclose`, from a surface that may have gaps of any size. A surface that
// ordinary mending can close gets its exact solid. Any other is patched, and `wrapped_solid` then
// decides what is inside by the generalised winding number. If the patched surface doesn't bound
// nearly that same space, the mesh is marked as loose, and isn't used as a region.

namespace massprop {
namespace {

// None if the surface is open, or if mending it leaves out anything that might enclose space.
std::optional<MeshData> enclosed_by_closed(const TriangleSoup& soup) {
    Diagnostics unheard;
    const MeshRef closed = solid_mesh(soup, Holes::refuse, unheard);
    const std::vector<Diagnostic> found = unheard.list();
    if (!closed || std::any_of(found.begin(), found.end(), [](const Diagnostic& one) {
            return one.code == Code::mesh_feature_ignored;
        }))
        return std::nullopt;
    MeshData data = *closed;
    data.relative_error = 0;
    return data;
}

}  // namespace

MeshRef enclosed_mesh(const TriangleSoup& soup, Diagnostics& diagnostics) {
    const MeshFindings findings(soup, diagnostics);
    if (!findings.is_usable()) return nullptr;
    findings.step("enclosing");
    if (std::optional<MeshData> exact = enclosed_by_closed(soup))
        return std::make_shared<const MeshData>(std::move(*exact));

    Patched surface = patched(soup.triangles);
    std::optional<WrappedSolid> wrapped = wrapped_solid(surface);
    if (!wrapped) {
        findings.report_no_volume();
        return nullptr;
    }
    findings.report_enclosed(surface.holes, wrapped->doubt);
    const bool is_loose = wrapped->stray > slight_share;
    return std::make_shared<const MeshData>(
        MeshData{.file = soup.file,
                 .origin = soup.origin,
                 .triangle_count = soup.triangles.size(),
                 .bounds = bounds_of(surface.faces),
                 .area = area_of(surface.faces),
                 .solid = wrapped->solid,
                 .triangles = std::move(is_loose ? surface.faces : wrapped->closed),
                 .overlaps_itself = wrapped->overlaps_itself,
                 .relative_error = wrapped->doubt,
                 .is_loose = is_loose});
}

}  // namespace massprop
