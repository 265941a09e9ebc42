#include "geometry/convex/decomposition.hpp"

#include <algorithm>
#include <map>

#include "core/math/disjoint_sets.hpp"
#include "core/math/eigensystem.hpp"
#include "core/system/parallel.hpp"
#include "geometry/convex/chunk.hpp"
#include "geometry/mesh/enclosure.hpp"
#include "geometry/mesh/indexed_mesh.hpp"
#include "geometry/mesh/integrals.hpp"
#include "geometry/mesh/simplify.hpp"

// This is an approximate convex decomposition by greedy cutting. A chunk's concavity is measured as
// its air, the volume of its convex hull less its own. The chunk with the most air is cut by the
// best of some candidate planes: those of its largest concave faces, and some across its axes. That
// goes on until the air is tolerable or the hulls are used up. The chunks always partition the
// mesh, so their hulls cover it wherever the search stops, but the number of hulls needn't be the
// least possible.

namespace massprop {
namespace {

// Planes are chosen on a coarse copy, and then cut the mesh itself.
constexpr std::size_t most_trial_triangles = 3000;
constexpr double tolerable_air = 0.05;  // In all the hulls, as a share of the volume.

struct MeasuredChunk {
    Chunk chunk;
    std::size_t shell;
    double volume;
    double air;  // In its hull.
    bool is_final = false;
};

std::vector<std::vector<Triangle>> shells_in(std::span<const Triangle> triangles, bool is_solid,
                                             std::size_t most) {
    const IndexedMesh mesh = welded(triangles);
    DisjointSets sets(mesh.vertices.size());
    for (const Corners& face : mesh.faces) {
        sets.join(face[0], face[1]);
        sets.join(face[0], face[2]);
    }
    std::map<std::uint32_t, std::vector<Triangle>> by_set;
    for (const Corners& face : mesh.faces)
        by_set[sets.find(face[0])].push_back(triangle_at(mesh, face));

    std::vector<std::vector<Triangle>> shells;
    for (auto& [set, shell] : by_set) {
        if (!is_solid || solid_properties(shell).mass > 0) shells.push_back(std::move(shell));
    }
    if (shells.size() <= most) return shells;
    // With more shells than hulls, the small shells are joined into one. That leaves a quarter as
    // many as there are hulls, and the rest of the hulls for cuts.
    std::stable_sort(shells.begin(), shells.end(), [](const auto& a, const auto& b) {
        return norm(size_of(bounds_of(std::span(a)))) > norm(size_of(bounds_of(std::span(b))));
    });
    for (; shells.size() > (most + 3) / 4; shells.pop_back())
        shells[(most - 1) / 4].insert(shells[(most - 1) / 4].end(), shells.back().begin(),
                                      shells.back().end());
    return shells;
}

// Faces are in one plane if their normals and offsets round to the same steps.
constexpr double normal_steps = 1e3;
constexpr double offset_step_in_hairlines = 100;
constexpr double least_dent_in_hairlines = 1000;  // A shallower dent isn't worth a cut.
constexpr std::size_t most_face_planes = 8;       // Each candidate costs two convex hulls.

// The planes of the chunk's largest flat faces that have some of it in front of them. Those are the
// faces at which it is concave.
std::vector<HalfSpace> planes_of_faces(const Chunk& chunk, std::span<const Vec3> corners,
                                       double hairline) {
    std::map<std::array<long, 4>, std::pair<double, HalfSpace>> areas;
    for (const Triangle& face : chunk.faces) {
        if (area_of(face) == 0) continue;
        const Vec3 n = normalized(area_normal(face));
        const HalfSpace behind{n, dot(n, face.a)};
        const std::array key{std::lround(normal_steps * n.x), std::lround(normal_steps * n.y),
                             std::lround(normal_steps * n.z),
                             std::lround(behind.offset / (offset_step_in_hairlines * hairline))};
        areas.try_emplace(key, 0, behind).first->second.first += area_of(face);
    }
    std::vector<std::pair<double, HalfSpace>> largest;
    largest.reserve(areas.size());
    for (const auto& entry : areas) largest.push_back(entry.second);
    std::stable_sort(largest.begin(), largest.end(),
                     [](const auto& a, const auto& b) { return a.first > b.first; });

    std::vector<HalfSpace> planes;
    for (const auto& entry : largest) {
        const HalfSpace& plane = entry.second;
        const auto is_in_front = [&](const Vec3& corner) {
            return dot(plane.normal, corner) > plane.offset + least_dent_in_hairlines * hairline;
        };
        if (std::any_of(corners.begin(), corners.end(), is_in_front)) planes.push_back(plane);
        if (planes.size() == most_face_planes) break;
    }
    return planes;
}

constexpr double same_axis_cosine = 0.999;  // Within 2.6 degrees, an axis adds nothing new.

// Planes across the chunk's principal axes and the mesh's own, at these shares of its extent.
std::vector<HalfSpace> planes_across(const Chunk& chunk, std::span<const Vec3> corners,
                                     std::initializer_list<double> shares) {
    const Mat3 principal = eigensystem(surface_properties(chunk.faces).second_moment).vectors;
    std::vector<Vec3> normals{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    std::copy_if(principal.rows.begin(), principal.rows.end(), std::back_inserter(normals),
                 [](const Vec3& axis) { return max_abs(axis) < same_axis_cosine; });
    std::vector<HalfSpace> planes;
    for (const Vec3& normal : normals) {
        const auto [low, high] = std::minmax_element(
            corners.begin(), corners.end(),
            [&](const Vec3& a, const Vec3& b) { return dot(normal, a) < dot(normal, b); });
        for (const double share : shares)
            planes.push_back({normal, dot(normal, *low + share * (*high - *low))});
    }
    return planes;
}

constexpr double hairline_share = 1e-6;  // Of the mesh's diagonal.
// A side of a cut is finished if it has this little air, and this much of the two sides' volume.
constexpr double convex_air_share = 0.01;
constexpr double large_side_share = 0.15;
constexpr double uneven_air_penalty = 0.2;  // Otherwise the side with more air counts extra.
// If the best cut costs over this share of the air that there was, those that nearly tie with it
// are compared by looking one cut ahead.
constexpr double poor_cut_share = 0.9;
constexpr double near_tie_ratio = 1.02;

class Decomposer {
public:
    Decomposer(std::vector<std::vector<Triangle>> shells, double thickness, double size)
        : shells_(std::move(shells)), thickness_(thickness), hairline_(hairline_share * size) {
        for (const std::vector<Triangle>& shell : shells_) {
            solids_.emplace_back(shell);
            chunks_.push_back(
                measured({triangles_of(simplified(shell, most_trial_triangles))}, chunks_.size()));
        }
    }

    void decompose(std::size_t most_hulls) {
        double volume = 0;
        for (const MeasuredChunk& one : chunks_)
            volume += thickness_ > 0 ? one.volume + one.air : one.volume;
        while (chunks_.size() < most_hulls) {
            double air = 0;
            MeasuredChunk* worst = nullptr;
            for (MeasuredChunk& one : chunks_) {
                air += one.air;
                if (!one.is_final && one.air > 0 && (worst == nullptr || one.air > worst->air))
                    worst = &one;
            }
            if (worst == nullptr || air <= tolerable_air * volume) return;
            split(*worst);
        }
    }

    [[nodiscard]] std::vector<std::vector<Vec3>> hull_points() const {
        std::vector<std::vector<Vec3>> all(chunks_.size());
        in_parallel(all.size(), [&](std::size_t i) {
            Chunk exact{shells_[chunks_[i].shell]};
            for (const HalfSpace& cut : chunks_[i].chunk.cuts)
                exact = clipped(exact, cut, hairline_);
            all[i] = points_of(exact, chunks_[i].shell);
        });
        return all;
    }

private:
    [[nodiscard]] std::vector<Vec3> points_of(const Chunk& chunk, std::size_t shell) const {
        if (thickness_ > 0) return points_of_sheet(chunk);
        std::vector<Vec3> points = corners_of(chunk.faces);
        for (const Vec3& corner : corners_of_cuts(chunk, hairline_)) {
            if (solids_[shell].contains(corner)) points.push_back(corner);
        }
        return points;
    }

    // Each corner goes both ways along the normal of one of its faces.
    [[nodiscard]] std::vector<Vec3> points_of_sheet(const Chunk& chunk) const {
        const IndexedMesh mesh = welded(chunk.faces);
        std::vector<bool> is_done(mesh.vertices.size());
        std::vector<Vec3> points;
        for (const Corners& face : mesh.faces) {
            const Vec3 normal = area_normal(triangle_at(mesh, face));
            for (const std::uint32_t corner : face) {
                if (is_done[corner] || normal == Vec3{}) continue;
                is_done[corner] = true;
                for (const double side : {-0.5, 0.5})
                    points.push_back(mesh.vertices[corner] +
                                     side * thickness_ * normalized(normal));
            }
        }
        return points;
    }

    [[nodiscard]] MeasuredChunk measured(Chunk chunk, std::size_t shell) const {
        const std::optional<Polyhedron> hull = convex_hull(points_of(chunk, shell));
        const double room = hull ? solid_properties(*hull).mass : 0;
        const double volume = std::clamp(
            thickness_ > 0 ? thickness_ * area_of(chunk.faces) : volume_of(chunk), 0.0, room);
        return {std::move(chunk), shell, volume, room - volume};
    }

    // The cost of a cut is the air that it leaves. No single cut removes any air from a ring, so a
    // penalty favours cuts that share the air evenly, or that take off a large convex piece.
    static double cost_of(const MeasuredChunk& a, const MeasuredChunk& b) {
        const auto is_finished = [&](const MeasuredChunk& one) {
            return one.air < convex_air_share * one.volume &&
                   one.volume > large_side_share * (a.volume + b.volume);
        };
        if (a.volume == 0 || b.volume == 0) return Bounds::infinity;
        return a.air + b.air +
               (is_finished(a) || is_finished(b) ? 0 : uneven_air_penalty * std::max(a.air, b.air));
    }

    [[nodiscard]] MeasuredChunk side_of(const MeasuredChunk& whole, const HalfSpace& kept) const {
        return measured(clipped(whole.chunk, kept, hairline_), whole.shell);
    }

    [[nodiscard]] double air_if_halved(const MeasuredChunk& whole) const {
        double air = whole.air;
        for (const HalfSpace& plane :
             planes_across(whole.chunk, corners_of(whole.chunk.faces), {0.5}))
            air = std::min(air, side_of(whole, plane).air + side_of(whole, opposite(plane)).air);
        return air;
    }

    [[nodiscard]] std::optional<HalfSpace> best_cut(const MeasuredChunk& whole) const {
        const std::vector<Vec3> corners = corners_of(whole.chunk.faces);
        std::vector<HalfSpace> planes = planes_of_faces(whole.chunk, corners, hairline_);
        for (const HalfSpace& plane :
             planes_across(whole.chunk, corners, {0.5, 1.0 / 3, 2.0 / 3, 1.0 / 6, 5.0 / 6}))
            planes.push_back(plane);

        std::vector<double> costs(planes.size());
        in_parallel(planes.size(), [&](std::size_t i) {
            costs[i] = cost_of(side_of(whole, planes[i]), side_of(whole, opposite(planes[i])));
        });
        const double least = *std::min_element(costs.begin(), costs.end());
        if (least == Bounds::infinity) return std::nullopt;

        // Halving a tube removes no air, whether along it or across it. Only the next cut shows
        // that along it is better.
        if (least > poor_cut_share * whole.air) {
            in_parallel(planes.size(), [&](std::size_t i) {
                costs[i] = costs[i] > near_tie_ratio * least
                               ? Bounds::infinity
                               : air_if_halved(side_of(whole, planes[i])) +
                                     air_if_halved(side_of(whole, opposite(planes[i])));
            });
        }
        return planes[static_cast<std::size_t>(std::min_element(costs.begin(), costs.end()) -
                                               costs.begin())];
    }

    void split(MeasuredChunk& whole) {
        const std::optional<HalfSpace> plane = best_cut(whole);
        whole.is_final = !plane;
        if (!plane) return;
        MeasuredChunk other = side_of(whole, opposite(*plane));
        whole = side_of(whole, *plane);
        chunks_.push_back(std::move(other));
    }

    std::vector<std::vector<Triangle>> shells_;
    std::vector<Enclosure> solids_;
    double thickness_;
    double hairline_;
    std::vector<MeasuredChunk> chunks_;
};

}  // namespace

std::vector<std::vector<Vec3>> convex_decomposition(std::span<const Triangle> triangles,
                                                    double thickness, std::size_t most_hulls) {
    Decomposer decomposer(shells_in(triangles, thickness == 0, most_hulls), thickness,
                          norm(size_of(bounds_of(triangles))));
    decomposer.decompose(most_hulls);
    return decomposer.hull_points();
}

}  // namespace massprop
