#include "massprop/mesh/mesh_data.hpp"

#include <fmt/format.h>

#include "massprop/diag/limits.hpp"
#include "massprop/diag/text.hpp"
#include "massprop/mesh/convex_hull.hpp"
#include "massprop/mesh/cracks.hpp"
#include "massprop/mesh/duplicates.hpp"
#include "massprop/mesh/holes.hpp"
#include "massprop/mesh/nesting.hpp"
#include "massprop/mesh/scan.hpp"
#include "massprop/mesh/winding.hpp"

namespace massprop {
namespace {

constexpr std::string_view mend_normals = "recalculate the normals where the mesh was made";

// Puts findings into words. Places and sizes are in the file's own units, as a viewer shows them.
class Findings {
public:
    Findings(const TriangleSoup& soup, Diagnostics& diagnostics)
        : soup_(soup), diagnostics_(diagnostics) {}

    void report(Code code, std::string message, std::string_view hint) const {
        diagnostics_.report(code, Place{soup_.file}, std::move(message), std::string(hint));
    }

    void step(std::string_view work) const {
        diagnostics_.progress(fmt::format("{} {}", work, soup_.file));
    }

    [[nodiscard]] std::string at(const Vec3& place) const {
        const Vec3 p = soup_.origin + place;
        const auto tidy = [&](double x) { return std::abs(x) <= 1e-7 * max_abs(p) ? 0 : x; };
        return fmt::format("({:.6g}, {:.6g}, {:.6g})", tidy(p.x), tidy(p.y), tidy(p.z));
    }

    [[nodiscard]] bool is_usable() const {
        constexpr double largest = 1e50;  // Its fifth power is finite.
        const auto in_range = [](const Vec3& v) { return is_finite(v) && max_abs(v) < largest; };
        if (std::all_of(soup_.triangles.begin(), soup_.triangles.end(), [&](const Triangle& t) {
                return in_range(t.a) && in_range(t.b) && in_range(t.c);
            })) {
            return true;
        }
        report_overflow();
        return false;
    }

    void report_overflow() const {
        report(Code::overflow, "the mesh has coordinates that are too large, or not numbers",
               "export it again");
    }

    void report_no_volume() const {
        report(Code::mesh_invalid, "the mesh encloses no volume",
               "for a sheet, use \"shell\": true (--shell) with a mass");
    }

    void describe(const Duplicates& duplicates) const {
        if (duplicates.dropped > 0) {
            report(Code::mesh_duplicated,
                   fmt::format("duplicates were left out: {}",
                               counted(duplicates.dropped, "triangle")),
                   "each surface counts once; remove the copies, or export it one-sided");
        }
        if (duplicates.kept > 0) {
            report(Code::mesh_overlap,
                   fmt::format("shells overlap, with {} in common; what they share counts twice",
                               counted(duplicates.kept, "triangle")),
                   "join them with a Boolean union");
        }
        if (duplicates.opposed > 0) {
            report(Code::mesh_mended,
                   fmt::format("{} triangles lie back to back, and enclose nothing",
                               duplicates.opposed),
                   "that is as it should be where bodies touch");
        }
    }

    void describe(const std::vector<Hole>& holes, double mesh_area, Holes policy) const {
        double area = 0;
        for (const Hole& hole : holes) area += hole.area;
        if (policy == Holes::cap) {
            return report(
                Code::mesh_capped,
                fmt::format("capped {}, adding an area of {:.6g} ({:.3g}% of the mesh's)",
                            counted(holes.size(), "hole"), area, 100 * area / mesh_area),
                "a cap is exact for a flat hole; check the result if one is large and curved");
        }
        constexpr std::size_t most_listed = 3;
        std::string list;
        for (const Hole& hole : std::span(holes).first(std::min(holes.size(), most_listed))) {
            list += fmt::format("{}{:.3g} wide with {} edges at {}", list.empty() ? "" : "; ",
                                hole.width, hole.rim.size(), at(hole.center));
        }
        report(
            Code::mesh_open,
            fmt::format(
                "the mesh is open, so it has no volume: it has {}, {:.3g}% of its area ({}{})",
                counted(holes.size(), "hole"), 100 * area / mesh_area,
                holes.size() > most_listed ? "the widest: " : "", list),
            R"(close the holes with "cap": true (--cap), use its convex hull with "shape": "hull" (--hull), or spread a mass over its surface with "shell": true (--shell))");
    }

    void describe(const Nesting& nesting) const {
        const auto which = [&](const std::vector<Vec3>& centers) {
            return fmt::format("{} of {}, the largest at {}", centers.size(), nesting.shells,
                               at(centers.front()));
        };
        if (!nesting.turned.empty()) {
            report(Code::mesh_reoriented,
                   nesting.shells == 1
                       ? "the mesh is inside out, and was turned round"
                       : "inside-out shells were turned round: " + which(nesting.turned),
                   mend_normals);
        }
        if (!nesting.overlapping.empty()) {
            report(
                Code::mesh_overlap,
                fmt::format(
                    "shells cut through or lie within others, and what they share counts twice: {}",
                    which(nesting.overlapping)),
                "join them with a Boolean union; a cavity's triangles must face into it");
        }
    }

private:
    const TriangleSoup& soup_;
    Diagnostics& diagnostics_;
};

MeshData data_of(const TriangleSoup& soup, const MassProperties& solid,
                 std::vector<Triangle> triangles) {
    return {soup.file,          soup.origin, soup.triangles.size(), bounds_of(triangles),
            area_of(triangles), solid,       std::move(triangles)};
}

}  // namespace

MeshRef solid_mesh(const TriangleSoup& soup, Holes holes, Diagnostics& diagnostics) {
    const Findings findings(soup, diagnostics);
    if (!findings.is_usable()) return nullptr;
    findings.step("welding");
    IndexedMesh mesh = welded(soup.triangles);
    const double hairline = mesh.faces.empty() ? 0 : hairline_of(mesh);
    // Copies hide each other's cracks, and closing a crack can reveal a copy.
    Duplicates duplicates = drop_duplicates(mesh);
    const std::size_t cracks = close_cracks(mesh, hairline);
    if (cracks > 0) duplicates.dropped += drop_duplicates(mesh).dropped;
    findings.describe(duplicates);

    findings.step("checking the winding of");
    const Rewinding rewinding = unify_winding(mesh);
    if (rewinding.twist) {
        findings.report(Code::mesh_invalid,
                        fmt::format("the surface through {} has only one side, so it has no inside",
                                    findings.at(*rewinding.twist)),
                        "mend it in a mesh editor, or use its hull or a shell");
        return nullptr;
    }
    if (const std::vector<Hole> found = holes_of(mesh); !found.empty()) {
        findings.describe(found, area_of(soup.triangles), holes);
        if (holes == Holes::refuse) return nullptr;
        cap_holes(mesh, found);
    }
    if (cracks > 0) {
        findings.report(
            Code::mesh_mended,
            fmt::format("closed {} along hairline cracks and T-junctions, none wider than {:.2g}",
                        counted(cracks, "edge"), hairline),
            "nothing need be done");
    }
    if (rewinding.first_turned && !duplicates.had_two_sided_shells) {
        findings.report(Code::mesh_reoriented,
                        fmt::format("turned round {} that faced the wrong way, the first at {}",
                                    counted(rewinding.turned, "triangle"),
                                    findings.at(*rewinding.first_turned)),
                        mend_normals);
    }

    findings.step("comparing the shells of");
    Nesting nesting = nest_shells(shells_of(mesh), hairline, !duplicates.had_two_sided_shells);
    findings.describe(nesting);
    if (nesting.solid.mass > 0)
        return std::make_shared<const MeshData>(
            data_of(soup, nesting.solid, std::move(nesting.triangles)));
    findings.report_no_volume();
    return nullptr;
}

MeshRef surface_mesh(const TriangleSoup& soup, Diagnostics& diagnostics) {
    const Findings findings(soup, diagnostics);
    if (!findings.is_usable()) return nullptr;
    MeshData data = data_of(soup, {}, {soup.triangles.begin(), soup.triangles.end()});
    if (data.area > 0) return std::make_shared<const MeshData>(std::move(data));
    findings.report(Code::mesh_invalid, "the mesh has no area", "export it again, with its faces");
    return nullptr;
}

MeshRef hull_mesh(const TriangleSoup& soup, Diagnostics& diagnostics) {
    const Findings findings(soup, diagnostics);
    if (!findings.is_usable()) return nullptr;
    findings.step("finding the hull of");
    const std::optional<Polyhedron> hull = convex_hull(corners_of(soup.triangles));
    if (!hull) {
        findings.report_no_volume();
        return nullptr;
    }
    MeshData data = data_of(soup, solid_properties(*hull), triangles_of(*hull));
    data.is_hull = true;
    return std::make_shared<const MeshData>(std::move(data));
}

MeshRef streamed_mesh(const MeshScan& scan, const TriangleSoup& soup, Diagnostics& diagnostics) {
    const Findings findings(soup, diagnostics);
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
        findings.describe(Nesting{.shells = 1, .turned = {Vec3{}}});
        data.solid = scaled(data.solid, -1);
        std::transform(data.triangles.begin(), data.triangles.end(), data.triangles.begin(),
                       reversed);
    }
    findings.report(Code::mesh_unchecked,
                    fmt::format("the mesh is closed, but with over {} triangles it wasn't checked "
                                "for inside-out, duplicated or overlapping shells",
                                limits::triangles_always_checked),
                    "add --check-meshes, or run 'massprop check'");
    return std::make_shared<const MeshData>(std::move(data));
}

}  // namespace massprop
