#pragma once

#include <functional>
#include <string>
#include <vector>

#include "analysis/tolerance_range.hpp"
#include "massprop/analysis/checks.hpp"

namespace massprop {

/// The values that a metric can take. An end that is a bound may be out of the tolerances' reach.
struct Spread {
    double low;
    double high;
    bool low_is_bound = false;
    bool high_is_bound = false;
};

/// It is endless if the total mass can reach zero.
Spread spread_of(const Metric& metric, Stacking stacking, const Body& body,
                 std::span<const ToleranceRange> ranges);

/// How much an effect changes a metric, to first order.
using Response = std::function<double(const Effect&)>;

Response response_of(const Metric& metric, const Body& body);

double root_sum_square(const Response& response, const Body& body,
                       std::span<const ToleranceRange> ranges);

/// The load at which a ratio is least (for a `sign` of -1) or greatest (1).
Load extreme_load(const Ratio& ratio, double sign, const Body& body,
                  std::span<const ToleranceRange> ranges);

double least_mass(const Body& body, std::span<const ToleranceRange> ranges);

/// The `most` parts whose tolerances matter most to the metric, the greatest first.
std::vector<Contributor> contributors_to(const Metric& metric, const Body& body,
                                         std::span<const ToleranceRange> ranges, std::size_t most);

}  // namespace massprop
