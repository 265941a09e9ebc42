#pragma once

#include "massprop/emit/emit.hpp"

namespace massprop {

/// A name such as "y-up" or "unity", or a list such as "forward=-z,up=+y,left-handed". Throws a
/// Fault.
OutputAxes parse_axes(std::string_view text);

/// From the model's axes and metres to the output's.
class Conversion {
public:
    Conversion(const Axes& own, const EmitOptions& options);

    /// A reflection if the output is left-handed.
    [[nodiscard]] const Mat3& turn() const { return turn_; }

    Point operator()(const Point& point) const {
        return stretch_ == Mat3{} ? point : stretch_ * point;
    }

    /// Of a model's mass properties, with the mass still in kg.
    [[nodiscard]] MassProperties operator()(const MassProperties& in_model) const {
        return {in_model.mass, (*this)(in_model.center_of_mass),
                transformed(stretch_, in_model.second_moment)};
    }

    /// For a shape, whose own coordinates stay as they are.
    [[nodiscard]] Pose placement(const Pose& pose) const {
        return {(*this)(pose.position), turn_ * pose.rotation};
    }

    /// For a part whose artwork is converted too, so that an unturned part stays unturned.
    [[nodiscard]] Pose frame(const Pose& pose) const {
        return {(*this)(pose.position), turn_ * pose.rotation * transposed(turn_)};
    }

    /// Rows that are axes, as a right-handed set again.
    [[nodiscard]] Mat3 proper(const Mat3& axes) const {
        return scaling({1, 1, determinant(turn_)}) * axes * transposed(turn_);
    }

private:
    Mat3 turn_;
    Mat3 stretch_;
};

}  // namespace massprop
