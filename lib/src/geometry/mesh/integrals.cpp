#include "geometry/mesh/integrals.hpp"

#include "core/math/plain_pair.hpp"

// By the divergence theorem, the integral over a solid is the sum of those over the signed
// tetrahedra that join its faces to any one point. Each has a closed form, so the only error is
// rounding.

namespace massprop {
namespace {

// Two triangles go through each step side by side. Every 64-bit processor has instructions for
// that, which compilers don't find in the plain loop, and it halves the time.
#ifdef __GNUC__
using Pair [[gnu::vector_size(16)]] = double;
#else
using Pair = PlainPair;
#endif

struct Vec3Pair {
    Pair x;
    Pair y;
    Pair z;
};

Vec3Pair paired(const Vec3& a, const Vec3& b) {
    return {Pair{a.x, b.x}, Pair{a.y, b.y}, Pair{a.z, b.z}};
}
Vec3Pair operator+(const Vec3Pair& a, const Vec3Pair& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
Vec3Pair operator-(const Vec3Pair& a, const Vec3Pair& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
Vec3Pair operator*(const Pair& k, const Vec3Pair& v) {
    return {k * v.x, k * v.y, k * v.z};
}
Pair dot(const Vec3Pair& a, const Vec3Pair& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
Vec3Pair cross(const Vec3Pair& a, const Vec3Pair& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
Pair root(const Pair& p) {
    return Pair{std::sqrt(p[0]), std::sqrt(p[1])};
}
Vec3 total(const Vec3Pair& v) {
    return {v.x[0] + v.x[1], v.y[0] + v.y[1], v.z[0] + v.z[1]};
}

}  // namespace

// A simplex with n corners v, which sum to s, has ∫x = V s / n and ∫x xᵀ = V (Σ v vᵀ + s sᵀ) / (n
// (n + 1)). For the corners a, b, c and perhaps 0, the bracket is the sum of p pᵀ over a + b, b + c
// and c + a.
template <int Corners>
void MomentIntegral::add_run(std::span<const Triangle> triangles) {
    const Vec3Pair reference = paired(reference_, reference_);
    const Triangle nothing{reference_, reference_, reference_};
    Pair areas{};
    Pair weights{};
    Vec3Pair first{};
    Vec3Pair squares{};
    Vec3Pair products{};
    for (std::size_t i = 0; i < triangles.size(); i += 2) {
        const Triangle& one = triangles[i];
        const Triangle& other = i + 1 < triangles.size() ? triangles[i + 1] : nothing;
        const Vec3Pair a = paired(one.a, other.a) - reference;
        const Vec3Pair b = paired(one.b, other.b) - reference;
        const Vec3Pair c = paired(one.c, other.c) - reference;
        const Vec3Pair normal = cross(b - a, c - a);
        const Pair area = root(dot(normal, normal));
        const Pair weight = Corners == 4 ? dot(a, normal) : area;  // V (n - 1)!
        const Vec3Pair x{a.x + b.x, b.x + c.x, c.x + a.x};
        const Vec3Pair y{a.y + b.y, b.y + c.y, c.y + a.y};
        const Vec3Pair z{a.z + b.z, b.z + c.z, c.z + a.z};
        areas += area;
        weights += weight;
        first = first + weight * (a + b + c);
        squares = squares + weight * Vec3Pair{dot(x, x), dot(y, y), dot(z, z)};
        products = products + weight * Vec3Pair{dot(x, y), dot(x, z), dot(y, z)};
    }
    constexpr double factorial = Corners == 4 ? 6 : 2;
    area_ += (areas[0] + areas[1]) / 2;
    measure_ += (weights[0] + weights[1]) / factorial;
    first_ += total(first) / (factorial * Corners);
    second_ +=
        1 / (factorial * Corners * (Corners + 1)) * symmetric(total(squares), total(products));
}

template <int Corners>
void MomentIntegral::add(std::span<const Triangle> triangles) {
    // Short runs are summed plainly, which costs no accuracy to speak of.
    constexpr std::size_t run = 64;
    for (std::size_t start = 0; start < triangles.size(); start += run) {
        add_run<Corners>(triangles.subspan(start, std::min(run, triangles.size() - start)));
    }
}

void MomentIntegral::add_solid(std::span<const Triangle> triangles) {
    add<4>(triangles);
}

void MomentIntegral::add_surface(std::span<const Triangle> triangles) {
    add<3>(triangles);
}

void MomentIntegral::add_all(const MomentIntegral& other) {
    area_ += other.area_.value();
    measure_ += other.measure_.value();
    first_ += other.first_.value();
    second_ += other.second_.value();
}

MassProperties MomentIntegral::result() const {
    const double measure = measure_.value();
    if (measure == 0) return {};
    const Vec3 centroid = first_.value() / measure;
    return {measure, to_point(reference_) + centroid, second_.value() - measure * outer(centroid)};
}

Bounds bounds_of(std::span<const Triangle> triangles) {
    Bounds bounds;
    for (const Triangle& triangle : triangles) bounds = merged(bounds, bounds_of(triangle));
    return bounds;
}

BoundsTree tree_of(std::span<const Triangle> triangles) {
    std::vector<Bounds> boxes;
    boxes.reserve(triangles.size());
    for (const Triangle& triangle : triangles) boxes.push_back(bounds_of(triangle));
    return BoundsTree(boxes);
}

double area_of(std::span<const Triangle> triangles) {
    Sum<double> area;
    for (const Triangle& triangle : triangles) area += area_of(triangle);
    return area.value();
}

MassProperties solid_properties(std::span<const Triangle> triangles) {
    MomentIntegral integral(center_of(bounds_of(triangles)));
    integral.add_solid(triangles);
    return integral.result();
}

MassProperties surface_properties(std::span<const Triangle> triangles) {
    MomentIntegral integral(center_of(bounds_of(triangles)));
    integral.add_surface(triangles);
    return integral.result();
}

bool is_volume(double volume, double area, const Bounds& bounds) {
    constexpr double rounding = 1e-14;
    return std::abs(volume) > rounding * area * norm(size_of(bounds));
}

}  // namespace massprop
