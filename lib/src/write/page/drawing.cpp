#include "write/page/drawing.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "massprop/diag/text.hpp"
#include "write/page/markup.hpp"

namespace massprop {

std::string svg_element(const Drawing& drawing, std::optional<Vec2> at) {
    const std::string place =
        at ? fmt::format(R"(x="{:.0f}" y="{:.0f}" width="{:.0f}" height="{:.0f}")", at->x, at->y,
                         drawing.size.x, drawing.size.y)
           : R"(class="drawing")";
    return fmt::format(
        R"(<svg {} viewBox="0 0 {:.0f} {:.0f}" font-size="{}" role="img" aria-label="{}">)"
        "\n{}</svg>\n",
        place, drawing.size.x, drawing.size.y, drawing.font, markup_text(drawing.title),
        drawing.content);
}

std::string svg_definitions() {
    return R"svg(<defs><pattern id="hatch" width="4" height="4" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><path class="paper" d="M0 0h4v4H0Z"/><path class="hatching" d="M1 0v4"/></pattern>
<pattern id="waves" width="10" height="5" patternUnits="userSpaceOnUse"><path class="rippling" d="M0 2.5q2.5 -2.5 5 0t5 0"/></pattern></defs>
)svg";
}

std::string path_through(std::span<const Vec2> points, bool is_closed) {
    const auto tenths = [](double value) { return std::round(10 * value) / 10 + 0.0; };
    std::string path;
    for (const Vec2& point : points)
        path +=
            fmt::format("{}{:g} {:g}", path.empty() ? "M" : "L", tenths(point.x), tenths(point.y));
    return is_closed && !path.empty() ? path + "Z" : path;
}

std::string svg_path(std::string_view classes, const std::string& path) {
    return path.empty() ? "" : fmt::format("<path class=\"{}\" d=\"{}\"/>\n", classes, path);
}

std::string svg_text(std::string_view classes, const Vec2& at, std::string_view text) {
    return fmt::format("<text class=\"{}\" x=\"{:.1f}\" y=\"{:.1f}\">{}</text>\n", classes, at.x,
                       at.y, markup_text(text, 200));
}

std::string center_mark(const Vec2& at) {
    return fmt::format(
        R"svg(<g transform="translate({:.1f} {:.1f})"><title>Centre of mass</title><circle class="center" r="7"/><path class="quarters" d="M0 0H7A7 7 0 0 1 0 7ZH-7A7 7 0 0 1 0 -7Z"/></g>)svg"
        "\n",
        at.x, at.y);
}

std::string diamond(const Vec2& at) {
    return path_through(
        std::array{at + Vec2{6, 0}, at + Vec2{0, 6}, at - Vec2{6, 0}, at - Vec2{0, 6}});
}

std::string plus_sign(const Vec2& at) {
    return path_through(std::array{at - Vec2{4, 0}, at + Vec2{4, 0}}, false) +
           path_through(std::array{at - Vec2{0, 4}, at + Vec2{0, 4}}, false);
}

std::string ring(const Vec2& at) {
    return fmt::format("M{:.1f} {:.1f}a10 10 0 1 0 20 0a10 10 0 1 0 -20 0", at.x - 10, at.y);
}

double text_width(std::string_view text) {
    double width = 0;
    for (const char c : text) {
        if (continues_character(c)) continue;
        const bool is_narrow = std::string_view(" .,:-()ijlt").find(c) != std::string_view::npos;
        const bool is_wide = !is_ascii(c) || c == 'm' || c == 'w' || (c >= 'A' && c <= 'Z');
        width += is_narrow ? 0.4 : is_wide ? 1 : 0.64;
    }
    return width;
}

void Labeller::keep_clear(const Vec2& mark) {
    taken_.push_back({mark - Vec2{5, 5}, {10, 10}});
}

std::string Labeller::label(std::string_view classes, const Vec2& mark, std::string_view text) {
    const std::string shown = abridged(text, 24);
    const Vec2 size{font_ * text_width(shown), 1.25 * font_};
    constexpr std::array gaps{8.0, 8.0, -8.0, -8.0, 30.0, 30.0, -30.0, -30.0};
    for (int away = 0; away <= most_rows_; ++away) {
        for (std::size_t i = 0; i < gaps.size(); ++i) {
            const double gap = gaps.at(i);
            const double rise = (i % 2 == 0 ? -1 - away : away) * size.y;
            const Rectangle box{mark + Vec2{gap > 0 ? gap : gap - size.x, rise}, size};
            const bool is_beside = away == 0 && std::abs(gap) < 10;
            if ((most_rows_ == 0 && !is_beside) || !is_free(box)) continue;
            taken_.push_back(box);
            const Vec2 end = mark + Vec2{gap, rise + size.y / 2};
            return (is_beside ? ""
                              : svg_path("leader", path_through(std::array{mark, end}, false))) +
                   svg_text(std::string(classes) + (gap > 0 ? "" : " end"),
                            end + Vec2{0, 0.35 * font_}, shown);
        }
    }
    return "";
}

bool Labeller::is_free(const Rectangle& box) const {
    const Vec2 low = within(area_, box.low);
    const Vec2 high = within(area_, box.low + box.size);
    const auto meets = [&](const Rectangle& other) {
        const Vec2 offset = other.low - box.low;
        return offset.x < box.size.x && -offset.x < other.size.x && offset.y < box.size.y - 0.01 &&
               -offset.y < other.size.y - 0.01;
    };
    return low.x >= 0 && low.y >= 0 && high.x <= 1 && high.y <= 1 &&
           std::none_of(taken_.begin(), taken_.end(), meets);
}

}  // namespace massprop
