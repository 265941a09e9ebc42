#pragma once

#include <span>
#include <vector>

#include "massprop/mesh/triangle.hpp"

namespace massprop {

/// The generalised winding number of triangles: the signed solid angle that they fill, as a share
/// of all directions. It is 1 within a closed surface and 0 outside, and changes smoothly across a
/// gap. Distant triangles are taken in groups, which is good to a few hundredths.
class WindingField {
public:
    explicit WindingField(std::vector<Triangle> triangles);

    [[nodiscard]] double at(const Vec3& point) const;

private:
    struct Node {
        Vec3 center;
        Vec3 area_vector;
        double near_squared = 0;  // Within this distance it is opened.
    };

    void build(std::size_t index, std::span<Triangle> triangles);
    [[nodiscard]] double solid_angle(std::size_t index, std::span<const Triangle> triangles,
                                     const Vec3& point) const;

    std::vector<Triangle> triangles_;
    std::vector<Node> nodes_;  // A binary heap; each holds half of its parent's triangles.
};

}  // namespace massprop
