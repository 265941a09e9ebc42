#pragma once

#include <array>
#include <map>
#include <set>

#include "massprop/analysis/reconcile.hpp"
#include "massprop/math/bounds.hpp"
#include "write/page/part_figures.hpp"

namespace massprop {

/// Where a weighing found the centre of mass. Along an axis that it can't tell, this is the
/// model's.
struct WeighedCenter {
    std::string name;
    Vec3 position;
    std::array<bool, 3> is_known;
};

/// A body as it is drawn, in the model's axes and from some point near it.
struct Sketch {
    const Body* body;
    Point origin;
    std::vector<std::size_t> parts{};  ///< Those that have figures, in their order.
    std::map<std::size_t, std::string> paths{};
    std::vector<std::string> group_paths{};
    std::set<std::size_t> faulty_parts{};  ///< Those that a warning or an error is about.
    std::vector<Figure> figures{};         ///< The largest first.
    std::vector<Figure> hulls{};           ///< Of the parts that don't collide as they look.
    std::vector<Vec3> specks{};            ///< Where the other parts are.
    /// The uniform box that has the body's mass and inertia, and the ends of the principal axes, in
    /// pairs. Both are empty if a faulty tensor makes nonsense of them.
    IndexedMesh equivalent_box{};
    std::vector<Vec3> principal_axes{};
    std::vector<WeighedCenter> weighed{};
    Bounds bounds{};
    std::vector<std::string> simplifications{};
};

struct SketchOptions {
    Point origin;
    double share = 1;  ///< Of what one page can hold.
    std::span<const Diagnostic> diagnostics{};
    std::vector<const Reconciled*> weighings{};
    std::optional<MeshOptions> collision{};  ///< Without this there are no hulls.
};

Sketch sketch_of(const Body& body, const SketchOptions& options);

/// The named points that are drawn.
std::span<const NamedPoint> points_of(const Sketch& sketch);

/// The outline on which a vehicle stands. Empty for any other body.
std::vector<Vec3> support_of(const Sketch& sketch);

/// A part's or group's own name, from its path, with no escapes.
std::string own_name(const Sketch& sketch, const Instance& instance, const std::string& path);

}  // namespace massprop
