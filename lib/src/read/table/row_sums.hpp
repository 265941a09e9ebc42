#pragma once

#include "massprop/math/vec3.hpp"
#include "read/table/figures.hpp"

namespace massprop {

/// What some rows add up to. The difference of two running sums is that of the rows between.
struct RowSums {
    double rows = 0;
    double placed_rows = 0;
    double items = 0;
    double mass = 0;
    double mass_of_one_each = 0;  ///< What a careless sum of the mass column gives.
    double rounding = 0;
    Vec3 moment{};
    Vec3 positions{};
    Vec3 squared_positions{};
};

/// `count` items, each of this mass, which is negative for a cut-out.
RowSums sums_of(double count, const ShownNumber& mass, const std::optional<Vec3>& position);

RowSums operator+(const RowSums& a, const RowSums& b);
RowSums operator-(const RowSums& a, const RowSums& b);

enum class Agreement : std::uint8_t { none, near, exact };

/// How a row's figures compare with a sum that it may stand for.
struct RowMatch {
    Agreement mass = Agreement::none;
    Agreement position = Agreement::exact;  ///< The worst of the coordinates that the row has.
    double chance = 1;                      ///< Of a part's position agreeing as well by accident.
};

RowMatch compare(const RowFigures& row, const RowSums& sums);

/// The figure that a row would hold a sum of masses in.
inline std::optional<ShownNumber> stated_sum(const RowFigures& row) {
    return row.total ? row.total : row.mass;
}

/// "Exact" is to the figure's digits, and "near" within 0.5%.
Agreement agreement_of(const ShownNumber& stated, double sum, double rounding_of_sum);

}  // namespace massprop
