#include "write/page/poster.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "massprop/diag/text.hpp"
#include "write/page/legend.hpp"
#include "write/page/markup.hpp"

namespace massprop {

std::string_view drawing_style() {
    return
#include "embedded/drawing.css.inc"
        ;
}

std::string report_svg(const Findings& findings) {
    constexpr Canvas canvas{520, 12};
    constexpr double gutter = 12;
    constexpr double indent = 48;
    const std::vector<Sketch> sketches = sketches_of(findings, false);
    const Sketch& sketch = sketches.front();
    const Framing framing = framing_of(sketches, findings.units);
    const auto [side, front, top] = views_of(sketch, framing, canvas);
    const Drawing legend = legend_drawing(sketch, framing, canvas);

    Vec2 at{canvas.width + gutter + indent, side.size.y + 16};
    std::string content = svg_text("title", at, abridged(title_of(findings), 60));
    for (const auto& [term, value] : headlines_of(sketch, findings.units)) {
        at.y += 19;
        content += svg_text("tick", at, term) + svg_text("", at + Vec2{125, 0}, value);
    }
    content += svg_element(side, Vec2{}) + svg_element(front, Vec2{canvas.width + gutter, 0}) +
               svg_element(top, Vec2{0, side.size.y}) + svg_element(legend, at + Vec2{0, 14});
    double height = std::max(side.size.y + top.size.y, at.y + 14 + legend.size.y);
    for (const std::string& text : sketch.simplifications)
        content += svg_text("tick", {indent, (height += 18) - 6}, text);
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" class="drawing" viewBox="0 0 {0:.0f} {1:.0f}" width="{0:.0f}" height="{1:.0f}" font-size="{2}">
<title>{3}</title>
<style>
{4}</style>
{5}<rect class="paper" width="100%" height="100%"/>
{6}</svg>
)",
        2 * (canvas.width + gutter), height, canvas.font, markup_text(title_of(findings), 120),
        drawing_style(), svg_definitions(), content);
}

}  // namespace massprop
