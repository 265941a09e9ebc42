#include "write/page/sketch.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "massprop/diag/text.hpp"

namespace massprop {
namespace {

constexpr double most_parts = 900;
constexpr double most_triangles = 40'000;
constexpr double most_specks = 6'000;
constexpr std::size_t most_points = 60;

// The heaviest, the largest and the furthest, because those are the ones that a mistake makes.
std::vector<std::size_t> parts_to_draw(const Body& body, std::size_t most) {
    std::vector<std::size_t> order(body.parts.size());
    std::iota(order.begin(), order.end(), 0);
    if (order.size() <= most) return order;
    std::set<std::size_t> chosen;
    const auto add_most = [&](std::size_t until, const auto& measure) {
        std::partial_sort(order.begin(), order.begin() + static_cast<std::ptrdiff_t>(most),
                          order.end(), [&](std::size_t a, std::size_t b) {
                              return std::pair(measure(a), b) > std::pair(measure(b), a);
                          });
        for (std::size_t i = 0; chosen.size() < until; ++i) chosen.insert(order[i]);
    };
    add_most(most / 10, [&](std::size_t i) {
        return norm(center_in_model(body.masses[i]) - body.total.center_of_mass);
    });
    add_most(most / 3, [&](std::size_t i) { return body.parts[i].volume; });
    add_most(most, [&](std::size_t i) { return std::abs(body.masses[i].in_part.mass); });
    return {chosen.begin(), chosen.end()};
}

// With each part, those in a faulty group, and a faulty link's geometry.
void find_faulty_parts(Sketch& sketch, std::span<const Diagnostic> diagnostics) {
    std::set<std::string_view> faulty;
    for (const Diagnostic& found : diagnostics) {
        if (found.severity != Severity::note && !found.path.empty()) faulty.insert(found.path);
    }
    const Body& body = *sketch.body;
    for (const std::size_t i : sketch.parts) {
        bool is_faulty = faulty.contains(sketch.paths.at(i));
        for (std::uint32_t group = body.parts[i].instance.parent; group != Instance::no_parent;
             group = body.groups[group].instance.parent) {
            const Mount* mount = body.groups[group].instance.source->mount.get();
            is_faulty |= faulty.contains(sketch.group_paths[group]) ||
                         (mount != nullptr && !weighs(body.parts[i].role) &&
                          faulty.contains(mount->on.name));
        }
        if (is_faulty) sketch.faulty_parts.insert(i);
    }
}

double diagonal_of(const IndexedMesh& mesh) {
    return norm(size_of(bounds_of(mesh.vertices)));
}

// A wrong tensor's box can be so large that nothing else would show. Returns whether any was.
bool shrink_faulty_tensors(Sketch& sketch) {
    const auto is_suspect = [&](const Figure& figure) {
        return figure.look == Look::tensor && sketch.faulty_parts.contains(figure.part);
    };
    const auto center_of_part = [&](const Figure& figure) {
        return center_in_model(sketch.body->masses[figure.part]) - sketch.origin;
    };
    Bounds rest;
    for (const Figure& figure : sketch.figures) {
        rest = is_suspect(figure) ? merged(rest, center_of_part(figure))
                                  : merged(rest, bounds_of(figure.mesh.vertices));
    }
    const double room = norm(size_of(rest));
    bool has_any = false;
    for (Figure& figure : sketch.figures) {
        if (!is_suspect(figure) || room == 0 || diagonal_of(figure.mesh) <= room) continue;
        figure = {figure.part, Look::point, {{center_of_part(figure)}, {}}};
        has_any = true;
    }
    if (has_any)
        sketch.simplifications.push_back(
            "A faulty tensor whose box would dwarf the body is drawn as a point. The box of equal "
            "inertia and the principal axes are left out.");
    return has_any;
}

std::vector<Vec3> principal_axes_of(const Body& body, const Point& origin) {
    const Vec3 center = body.total.center_of_mass - origin;
    const double size = max_abs(radii_of_gyration(body.total));
    std::vector<Vec3> ends;
    for (std::size_t i = 0; i < 3; ++i) {
        // A little past the equivalent box.
        const Vec3& axis = body.principal.axes[i];
        const double reach =
            std::sqrt(
                std::max(3 * dot(axis, body.total.second_moment * axis) / body.total.mass, 0.0)) +
            0.2 * size;
        ends.insert(ends.end(), {center - reach * axis, center + reach * axis});
    }
    return ends;
}

// One for each cell of the finest grid that gives no more than `most`.
std::vector<Vec3> specks_of(const Body& body, const Point& origin, double most) {
    std::vector<Vec3> centers;
    for (const PartMass& piece : body.masses) centers.push_back(center_in_model(piece) - origin);
    const Bounds bounds = bounds_of(centers);
    std::vector<Vec3> specks;
    for (double cells = 96; specks.empty() || static_cast<double>(specks.size()) > most;
         cells /= 1.5) {
        const double cell = std::max(max_abs(size_of(bounds)), 1e-300) / cells;
        std::set<std::array<int, 3>> taken;
        specks.clear();
        for (const Vec3& center : centers) {
            const Vec3 at = (center - bounds.low) / cell;
            if (taken
                    .insert(
                        {static_cast<int>(at.x), static_cast<int>(at.y), static_cast<int>(at.z)})
                    .second)
                specks.push_back(center);
        }
    }
    return specks;
}

WeighedCenter weighed_center(const Reconciled& one, const Point& origin) {
    WeighedCenter center{one.weighing.name, one.body.total.center_of_mass - origin, {}};
    for (std::size_t i = 0; i < 3; ++i) {
        const std::optional<Estimate>& measured = one.measured.center_of_mass.at(i);
        center.is_known.at(i) = measured.has_value();
        if (measured) center.position[i] = measured->value - to_vector(origin)[i];
    }
    return center;
}

// A cutter may be far larger than what it cuts.
Bounds bounds_around(const Sketch& sketch) {
    Bounds bounds =
        merged(bounds_of(sketch.specks),
               merged(bounds_of(sketch.equivalent_box.vertices), bounds_of(sketch.principal_axes)));
    bounds = merged(bounds, sketch.body->total.center_of_mass - sketch.origin);
    for (const Figure& figure : sketch.figures) {
        if (figure.look != Look::cutter) bounds = merged(bounds, bounds_of(figure.mesh.vertices));
    }
    for (const NamedPoint& point : points_of(sketch))
        bounds = merged(bounds, point.position - sketch.origin);
    for (const WeighedCenter& center : sketch.weighed) bounds = merged(bounds, center.position);
    return merged(bounds, bounds_of(support_of(sketch)));
}

}  // namespace

Sketch sketch_of(const Body& body, const SketchOptions& options) {
    Sketch sketch{&body, options.origin,
                  parts_to_draw(body, static_cast<std::size_t>(options.share * most_parts))};
    Paths paths = paths_of(body);
    for (const std::size_t part : sketch.parts) sketch.paths[part] = std::move(paths.parts[part]);
    sketch.group_paths = std::move(paths.groups);
    find_faulty_parts(sketch, options.diagnostics);

    PartFigures drawn = figures_of(body, sketch.parts, options.origin,
                                   options.share * most_triangles, options.collision);
    sketch.figures = std::move(drawn.figures);
    sketch.hulls = std::move(drawn.hulls);
    sketch.simplifications = std::move(drawn.simplifications);
    if (!shrink_faulty_tensors(sketch)) {
        sketch.equivalent_box = box_like(body.total, options.origin);
        sketch.principal_axes = principal_axes_of(body, options.origin);
    }
    const auto rank = [](const Figure& figure) {
        return std::pair(figure.look >= Look::cut_out, -diagonal_of(figure.mesh));
    };
    std::stable_sort(sketch.figures.begin(), sketch.figures.end(),
                     [&](const Figure& a, const Figure& b) { return rank(a) < rank(b); });

    if (sketch.parts.size() < body.parts.size()) {
        sketch.specks = specks_of(body, options.origin, options.share * most_specks);
        sketch.simplifications.push_back(
            fmt::format("Of {} parts, the {} heaviest, largest and furthest are drawn and listed. "
                        "Specks show where the others are.",
                        body.parts.size(), sketch.parts.size()));
    }
    if (body.points.size() > most_points)
        sketch.simplifications.push_back(
            fmt::format("Only the first {} named points are drawn.", most_points));
    for (const Reconciled* one : options.weighings)
        sketch.weighed.push_back(weighed_center(*one, options.origin));
    sketch.bounds = bounds_around(sketch);
    return sketch;
}

std::span<const NamedPoint> points_of(const Sketch& sketch) {
    return std::span(sketch.body->points).first(std::min(sketch.body->points.size(), most_points));
}

std::vector<Vec3> support_of(const Sketch& sketch) {
    const std::optional<Stance>& stance = sketch.body->stance;
    if (!stance) return {};
    const Axes& axes = sketch.body->model->axes;
    std::vector<Vec3> corners;
    for (const Vec2& plan : stance->outline)
        corners.push_back(stance->middle - sketch.origin + plan.x * axes.forward +
                          plan.y * left_of(axes));
    return corners;
}

std::string own_name(const Sketch& sketch, const Instance& instance, const std::string& path) {
    const std::size_t start =
        instance.parent == Instance::no_parent ? 0 : sketch.group_paths[instance.parent].size() + 1;
    return replaced(std::string_view(path).substr(start), "\\/", "/");
}

}  // namespace massprop
