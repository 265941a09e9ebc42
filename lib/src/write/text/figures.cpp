#include "write/text/figures.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "massprop/diag/text.hpp"
#include "read/text/json_writer.hpp"

namespace massprop {

Cell figure(double value, double noise, int digits) {
    const double size = std::abs(value);
    if (size <= noise) return {"0", true};
    // 1234567 reads better than 1.23457e+06.
    const bool is_long_integer = size >= std::pow(10, digits) - 0.5 && size < 1e10;
    return {is_long_integer ? fmt::format("{:.0f}", value) : fmt::format("{:.{}g}", value, digits),
            true};
}

Cell coordinate(const Vec3& position, std::size_t axis, double size, double noise, int digits) {
    const double value = position[axis];
    const double spare =
        size > 0 ? std::clamp(std::log10(std::abs(value) / size) - 1, 0.0, 9.0) : 0;
    return figure(value, std::max(noise * size, noise_floor * max_abs(position)),
                  digits + static_cast<int>(spare));
}

Cell percentage(double fraction) {
    return {fmt::format("{:.1f}%", std::abs(fraction) < 5e-4 ? 0.0 : 100 * fraction), true};
}

Cell figure(double value_in_si, const Metric& metric, const UnitSystem& units, double si_noise) {
    const Measure in(units, metric.dimension);
    Cell cell = figure(in(value_in_si), in(si_noise));
    if (is_percent(metric)) cell.text += '%';
    return cell;
}

double in_output(double value_in_si, const Metric& metric, const UnitSystem& units) {
    return metric.dimension == dimension::angle ? value_in_si
                                                : Measure(units, metric.dimension)(value_in_si);
}

Cell exact(double value) {
    return {round_trip(value), true};
}

std::string Measure::symbol() const {
    return replaced(replaced(replaced(name_, "*", "·"), "^2", "²"), "^3", "³");
}

}  // namespace massprop
