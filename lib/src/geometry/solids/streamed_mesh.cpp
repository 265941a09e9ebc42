#include "geometry/solids/streamed_mesh.hpp"

#include "geometry/mesh/findings.hpp"

namespace massprop {

bool has_sound_shells(const MeshScan& scan) {
    const std::optional<RaySample>& rays = scan.rays();
    return rays && is_sound(rays->surplus(scan.solid().mass < 0 ? -1 : 1));
}

MeshRef streamed_mesh(const MeshScan& scan, const TriangleSoup& soup, Shells shells,
                      Diagnostics& diagnostics) {
    const MeshFindings findings(soup, diagnostics);
    MeshData data{soup.file,
                  soup.origin,
                  scan.count(),
                  scan.bounds(),
                  scan.area(),
                  scan.solid(),
                  {soup.triangles.begin(), soup.triangles.end()}};
    if (!is_finite(data.solid)) {
        findings.report_overflow();
        return nullptr;
    }
    if (data.solid.mass < 0) {
        findings.report_turned(Nesting{.shells = 1, .turned = {Vec3{}}});
        data.solid = scaled(data.solid, -1);
        std::transform(data.triangles.begin(), data.triangles.end(), data.triangles.begin(),
                       reversed);
    }
    const std::optional<RaySample>& rays = scan.rays();
    if (!rays || has_sound_shells(scan)) return std::make_shared<const MeshData>(std::move(data));
    return settle_overlap(std::move(data), rays->count_once(scan.solid()), shells, diagnostics);
}

}  // namespace massprop
