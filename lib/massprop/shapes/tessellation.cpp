#include "massprop/shapes/tessellation.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "massprop/mesh/convex_hull.hpp"
#include "massprop/mesh/triangulate.hpp"
#include "massprop/shapes/mesh_shape.hpp"

namespace massprop {
namespace {

using Triangles = std::vector<Triangle>;

Polygon anticlockwise(Polygon polygon) {
    if (signed_area(polygon) < 0) std::reverse(polygon.begin(), polygon.end());
    return polygon;
}

void add_quad(Triangles& triangles, const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
    if (a != b) triangles.push_back({a, b, c});
    if (c != d) triangles.push_back({a, c, d});
}

class Tessellator {
public:
    explicit Tessellator(int facets) : facets_(facets) {}

    Triangles operator()(const Box& box) const {
        const Vec3 h = box.size / 2;
        return (*this)(Extrusion{{{-h.x, -h.y}, {h.x, -h.y}, {h.x, h.y}, {-h.x, h.y}}, box.size.z});
    }

    Triangles operator()(const Extrusion& extrusion) const {
        const Polygon profile = anticlockwise(extrusion.profile);
        const double half = extrusion.length / 2;
        std::vector<Vec3> top;
        for (const Vec2& corner : profile) top.push_back({corner.x, corner.y, half});
        Triangles triangles;
        triangulate(top, triangles);
        const auto below = [half](const Vec3& v) { return Vec3{v.x, v.y, -half}; };
        for (std::size_t i = 0, caps = triangles.size(); i < caps; ++i)
            triangles.push_back(
                {below(triangles[i].a), below(triangles[i].c), below(triangles[i].b)});
        for (std::size_t i = 0; i < top.size(); ++i)
            add_quad(triangles, below(top[i]), below(top[(i + 1) % top.size()]),
                     top[(i + 1) % top.size()], top[i]);
        return triangles;
    }

    Triangles operator()(const Ellipsoid& ellipsoid) const {
        Triangles triangles = (*this)(Sphere{1});
        const Mat3 stretch = scaling(ellipsoid.radii);
        for (Triangle& t : triangles) t = {stretch * t.a, stretch * t.b, stretch * t.c};
        return triangles;
    }

    Triangles operator()(const Sphere& s) const {
        return turned(with_arc({}, {}, s.radius, -1, 1));
    }
    Triangles operator()(const Hemisphere& h) const {
        return turned(with_arc({Vec2{}}, {}, h.radius, 0, 1));
    }
    Triangles operator()(const Capsule& c) const {
        return turned(with_arc(with_arc({}, {0, -c.length / 2}, c.radius, -1, 0), {0, c.length / 2},
                               c.radius, 0, 1));
    }
    Triangles operator()(const Torus& t) const {
        return turned(with_arc({}, {t.major_radius, 0}, t.minor_radius, 0, 4));
    }
    Triangles operator()(const Cylinder& c) const { return (*this)(Tube{c.radius, 0, c.length}); }
    Triangles operator()(const Tube& t) const {
        return turned({{t.inner_radius, -t.length / 2},
                       {t.radius, -t.length / 2},
                       {t.radius, t.length / 2},
                       {t.inner_radius, t.length / 2}});
    }
    Triangles operator()(const Cone& c) const {
        return turned({{0, -c.length / 2},
                       {c.radius, -c.length / 2},
                       {c.top_radius, c.length / 2},
                       {0, c.length / 2}});
    }
    Triangles operator()(const Revolution& r) const { return turned(anticlockwise(r.profile)); }
    Triangles operator()(const Hull& hull) const {
        return triangles_of(convex_hull(hull.points).value());
    }
    Triangles operator()(const Mesh& mesh) const { return triangles_of(mesh); }
    Triangles operator()(const PointMass& /*point*/) const { return {}; }
    Triangles operator()(const StatedInertia& /*stated*/) const { return {}; }

private:
    // Exact at the quarter turns, so that poles lie on the axis and the last step meets the first.
    [[nodiscard]] Vec2 on_circle(int step) const {
        const double angle = 2 * std::numbers::pi * (step % facets_) / facets_;
        const Vec2 point{std::cos(angle), std::sin(angle)};
        return step % (facets_ / 4) == 0 ? Vec2{std::round(point.x), std::round(point.y)} : point;
    }

    // From `first` to `last` quarter turns above the equator.
    [[nodiscard]] Polygon with_arc(Polygon profile, const Vec2& center, double radius, int first,
                                   int last) const {
        for (int step = first * facets_ / 4; step <= last * facets_ / 4; ++step)
            profile.push_back(center + radius * on_circle(step));
        return profile;
    }

    [[nodiscard]] Triangles turned(const Polygon& profile) const {
        const auto at = [this](const Vec2& corner, int step) {
            return Vec3{corner.x * on_circle(step).x + 0.0, corner.x * on_circle(step).y + 0.0,
                        corner.y};
        };
        Triangles triangles;
        for (std::size_t i = 0; i < profile.size(); ++i) {
            const Vec2& from = profile[i];
            const Vec2& to = profile[(i + 1) % profile.size()];
            for (int step = 0; step < facets_ && from != to; ++step)
                add_quad(triangles, at(from, step), at(from, step + 1), at(to, step + 1),
                         at(to, step));
        }
        return triangles;
    }

    int facets_;
};

}  // namespace

std::vector<Triangle> tessellate(const Shape& shape, int facets) {
    return std::visit(Tessellator(facets), shape);
}

}  // namespace massprop
