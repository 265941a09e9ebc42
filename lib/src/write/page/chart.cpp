#include "write/page/chart.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "massprop/diag/text.hpp"
#include "write/page/markup.hpp"
#include "write/page/ruler.hpp"
#include "write/text/figures.hpp"

namespace massprop {
namespace {

constexpr Canvas chart_canvas{420, 14};
constexpr Rectangle plot_area{{74, 28}, {chart_canvas.width - 76, 250}};

Rectangle range_of(const LoadingChart& chart) {
    Polygon points = chart.envelope.polygon;
    for (const ChartCase& one : chart.cases)
        points.insert(points.end(), {one.value, {one.x.low, one.y.low}, {one.x.high, one.y.high}});
    for (const std::vector<Polygon>* patches : {&chart.swept, &chart.swept_with_tolerances}) {
        for (const Polygon& patch : *patches)
            points.insert(points.end(), patch.begin(), patch.end());
    }
    for (const double limit : chart.x_limits)
        points.push_back({limit, points.empty() ? 0 : points[0].y});
    if (chart.worst) points.push_back(*chart.worst);
    std::erase_if(points, [](const Vec2& point) { return !is_finite(std::array{point}); });
    const auto [low, size] = rectangle_around(points.empty() ? Polygon{{}} : points);
    const auto margin = [](double start, double extent) {
        return extent > 1e-9 * std::abs(start) ? 0.12 * extent
               : start != 0                    ? 0.05 * std::abs(start)
                                               : 1;
    };
    const Vec2 room{margin(low.x, size.x), margin(low.y, size.y)};
    return {low - room, size + 2 * room};
}

class Plot {
public:
    Plot(const LoadingChart& chart, const Rectangle& range)
        : chart_(chart), low_(range.low), high_(range.low + range.size) {}

    [[nodiscard]] std::string rulers(const UnitSystem& units) const {
        const Measure in_x(units, chart_.envelope.x.dimension);
        const Measure in_y(units, chart_.envelope.y.dimension);
        const Ruler across =
            ruler_between(in_x(low_.x), in_x(high_.x), in_x(high_.x - low_.x) / 6.5);
        const Ruler upward = ruler_between(in_y(low_.y), in_y(high_.y), in_y(high_.y - low_.y) / 8);
        std::string grid = path({low_, {high_.x, low_.y}, high_, {low_.x, high_.y}}, true);
        std::string labels;
        for (const Tick& tick : across.ticks) {
            const Vec2 foot{tick.value / in_x(1), low_.y};
            grid += path({foot, {foot.x, high_.y}}, false);
            if (at(foot).x + chart_canvas.font * text_width(tick.label) / 2 < chart_canvas.width)
                labels += svg_text("tick middle", at(foot) + Vec2{0, 16}, tick.label);
        }
        for (const Tick& tick : upward.ticks) {
            const Vec2 foot{low_.x, tick.value / in_y(1)};
            grid += path({foot, {high_.x, foot.y}}, false);
            labels += svg_text("tick end", at(foot) + Vec2{-4, 5}, tick.label);
        }
        return svg_path("grid", grid) + labels +
               svg_text("tick end", at({high_.x, low_.y}) + Vec2{0, 34},
                        title_of(across, chart_.envelope.x.name, in_x.symbol())) +
               "<g transform=\"rotate(-90)\">" +
               svg_text("tick end", {-plot_area.low.y, 14},
                        title_of(upward, chart_.envelope.y.name, in_y.symbol())) +
               "</g>\n";
    }

    // The limits are drawn last, so that they show where they are crossed.
    [[nodiscard]] std::string areas() const {
        const auto patches = [&](const char* classes, const std::vector<Polygon>& all) {
            std::string outlines;
            for (const Polygon& patch : all) outlines += path(patch, true);
            return svg_path(classes, outlines);
        };
        std::string svg = patches("tolerated", chart_.swept_with_tolerances) +
                          patches("swept", chart_.swept) +
                          svg_path("envelope", path(chart_.envelope.polygon, true));
        for (const double limit : chart_.x_limits)
            svg += svg_path("envelope", path({{limit, low_.y}, {limit, high_.y}}, false));
        return svg;
    }

    // Where there isn't room for every label, those of the worst place and of failing cases win.
    [[nodiscard]] std::string marks(std::span<const std::string> case_names) const {
        Labeller labeller(plot_area, chart_canvas.font, 4);
        std::vector<ChartCase> cases = chart_.cases;
        std::stable_partition(cases.begin(), cases.end(),
                              [](const ChartCase& one) { return one.is_outside; });
        for (const ChartCase& one : cases) labeller.keep_clear(at(one.value));
        std::string worst;
        if (chart_.worst) {
            const Vec2 p = at(*chart_.worst);
            labeller.keep_clear(p);
            worst = fmt::format("<g class=\"{}\">", chart_.is_met ? "inside" : "outside") +
                    svg_path("worst",
                             fmt::format("M{:.1f} {:.1f}l10 10m0 -10l-10 10", p.x - 5, p.y - 5)) +
                    labeller.label("label", p, "worst") + "</g>\n";
        }
        std::string svg;
        for (const ChartCase& one : cases) {
            const Vec2 p = at(one.value);
            svg.insert(
                0,
                fmt::format(
                    R"(<g class="{}" data-case="{}"><title>{}</title>{}{}<circle class="case" cx="{:.1f}" cy="{:.1f}" r="4"/></g>)"
                    "\n",
                    one.is_outside ? "outside" : "inside",
                    std::find(case_names.begin(), case_names.end(), one.name) - case_names.begin(),
                    markup_text(one.name, 80),
                    svg_path(
                        "bar",
                        path({{one.x.low, one.value.y}, {one.x.high, one.value.y}}, false) +
                            path({{one.value.x, one.y.low}, {one.value.x, one.y.high}}, false)),
                    labeller.label("label", p, one.name), p.x, p.y));
        }
        return svg + worst;
    }

private:
    [[nodiscard]] Vec2 at(const Vec2& value) const {
        const Vec2 unit = within({low_, high_ - low_}, value);
        return plot_area.low + Vec2{plot_area.size.x * std::clamp(unit.x, 0.0, 1.0),
                                    plot_area.size.y * (1 - std::clamp(unit.y, 0.0, 1.0))};
    }

    [[nodiscard]] std::string path(Polygon values, bool is_closed) const {
        for (Vec2& value : values) value = at(value);
        return path_through(values, is_closed);
    }

    const LoadingChart& chart_;
    Vec2 low_;
    Vec2 high_;
};

}  // namespace

Drawing draw_chart(const LoadingChart& chart, std::span<const std::string> case_names,
                   const UnitSystem& units) {
    const Plot plot(chart, range_of(chart));
    return {svg_text("title", {plot_area.low.x, 18}, abridged(chart.name, 36)) +
                plot.rulers(units) + plot.areas() + plot.marks(case_names),
            {chart_canvas.width, plot_area.low.y + plot_area.size.y + 40},
            chart_canvas.font,
            "Loading chart: " + chart.name};
}

}  // namespace massprop
