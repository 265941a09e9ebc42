#include "read/table/row_sums.hpp"

namespace massprop {
namespace {

RowSums combined(const RowSums& a, double sign, const RowSums& b) {
    return {a.rows + sign * b.rows,
            a.placed_rows + sign * b.placed_rows,
            a.items + sign * b.items,
            a.mass + sign * b.mass,
            a.mass_of_one_each + sign * b.mass_of_one_each,
            a.rounding + sign * b.rounding,
            a.moment + sign * b.moment,
            a.positions + sign * b.positions,
            a.squared_positions + sign * b.squared_positions};
}

void compare_coordinate(const ShownNumber& stated, const RowSums& sums, std::size_t axis,
                        RowMatch& match) {
    const double center = sums.moment[axis] / sums.mass;
    const double middle = sums.positions[axis] / sums.rows;
    const double spread =
        2 * std::sqrt(std::max(0.0, sums.squared_positions[axis] / sums.rows - middle * middle));
    const double error = std::abs(stated.value - center);
    // A whole number agrees to its digits with too much, so it must also be close for its scale.
    const bool is_exact = error <= stated.rounding + 0.001 * spread + 1e-9 * std::abs(center) &&
                          error <= std::max(0.05 * spread, 0.01 * std::abs(center));
    if (!is_exact) {
        const bool is_near = error <= std::max(0.1 * spread, 0.02 * std::abs(center)) ||
                             (error <= stated.rounding && error <= 0.5 * spread);
        match.position = std::min(match.position, is_near ? Agreement::near : Agreement::none);
    } else if (std::abs(center - middle) > stated.rounding + 1e-6 * spread && spread > 0) {
        // A part in the middle of two others is common, and is no evidence.
        match.chance *= std::min(1.0, 2 * stated.rounding / spread);
    }
}

}  // namespace

RowSums sums_of(double count, const ShownNumber& mass, const std::optional<Vec3>& position) {
    const Vec3 at = position.value_or(Vec3{});
    return {1,
            position ? 1.0 : 0.0,
            count,
            count * mass.value,
            mass.value,
            count * mass.rounding,
            count * mass.value * at,
            at,
            {at.x * at.x, at.y * at.y, at.z * at.z}};
}

RowSums operator+(const RowSums& a, const RowSums& b) {
    return combined(a, 1, b);
}

RowSums operator-(const RowSums& a, const RowSums& b) {
    return combined(a, -1, b);
}

Agreement agreement_of(const ShownNumber& stated, double sum, double rounding_of_sum) {
    // A sheet adds the digits that it hides. But whole numbers are mostly just that, so both kinds
    // of rounding are held to a small share.
    const double size = std::abs(sum);
    const double rounding =
        std::min(stated.rounding + std::min(rounding_of_sum, 0.002 * size), 0.03 * size);
    const double error = std::abs(stated.value - sum);
    if (error <= rounding + 1e-9 * size) return Agreement::exact;
    return error <= 0.005 * size ? Agreement::near : Agreement::none;
}

RowMatch compare(const RowFigures& row, const RowSums& sums) {
    const std::optional<ShownNumber> stated = stated_sum(row);
    if (!stated || !(sums.mass > 0)) return {};
    RowMatch match{agreement_of(*stated, sums.mass, sums.rounding)};
    if (!row.total && !is_placed(row) &&
        agreement_of(*stated, sums.mass_of_one_each, 0) == Agreement::exact)
        match.mass = std::max(match.mass, Agreement::near);
    for (std::size_t axis = 0; axis < 3 && match.mass != Agreement::none; ++axis) {
        if (const auto& coordinate = row.position.at(axis))
            compare_coordinate(*coordinate, sums, axis, match);
    }
    return match;
}

}  // namespace massprop
