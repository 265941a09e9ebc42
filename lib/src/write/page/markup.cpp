#include "write/page/markup.hpp"

#include <fmt/format.h>

#include "massprop/diag/text.hpp"
#include "read/text/xml.hpp"

namespace massprop {

std::string markup_text(std::string_view text, std::size_t most_bytes) {
    std::string safe;
    for (const char c : holdable_in_xml(abridged(text, most_bytes))) {
        safe += std::string_view("&<>\"'").find(c) != std::string_view::npos
                    ? fmt::format("&#{};", static_cast<int>(c))
                    : std::string(1, c);
    }
    return safe;
}

std::string to_html(const Table& table) {
    std::string html = R"(<div class="table"><table>)";
    if (!table.title.empty()) html += "<caption>" + markup_text(table.title) + "</caption>";
    if (!table.header.empty()) {
        html += "<thead><tr>";
        for (std::size_t i = 0; i < table.header.size(); ++i) {
            const bool is_over_numbers =
                !table.rows.empty() && i < table.rows[0].size() && table.rows[0][i].is_number;
            html += table.header[i].empty()
                        ? "<td></td>"
                        : fmt::format("<th{}>{}</th>", is_over_numbers ? " class=\"number\"" : "",
                                      markup_text(table.header[i]));
        }
        html += "</tr></thead>";
    }
    html += "<tbody>";
    for (const Row& row : table.rows) {
        html += "<tr>";
        for (const Cell& cell : row)
            html += fmt::format("<td{}>{}</td>", cell.is_number ? " class=\"number\"" : "",
                                markup_text(cell.text));
        html += "</tr>";
    }
    return html + "</tbody></table>" +
           (table.footnote.empty()
                ? ""
                : "<p class=\"remark\">" + markup_text(table.footnote) + "</p>") +
           "</div>\n";
}

}  // namespace massprop
