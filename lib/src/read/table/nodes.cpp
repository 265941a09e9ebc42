#include "read/table/nodes.hpp"

#include <set>
#include <utility>

#include "massprop/diag/text.hpp"
#include "read/table/outline.hpp"
#include "read/table/separators.hpp"

namespace massprop {

bool names_point(const Sheet& sheet, const Column& column, std::string_view text) {
    if (text.empty() || (!holds(column, "from") && !holds(column, "to"))) return false;
    if (is_arithmetic(sheet, text) && text.find_first_of(",;") != std::string_view::npos)
        return false;
    return is_letter(text.front()) || numbers_in(text).size() == 1;
}

void take_nodes(Sheet& sheet) {
    std::set<std::string> ends;
    for (const Record& row : sheet.rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            if (names_point(sheet, sheet.columns[i], row[i].text)) ends.insert(row[i].text);
        }
    }
    if (ends.empty()) return;

    const std::vector<std::size_t> blocks = std::exchange(sheet.blocks, {});
    std::vector<Record> rows = std::exchange(sheet.rows, {});
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const auto has = [&](std::string_view column) {
            return find_cell(sheet, rows[i], column) != nullptr;
        };
        const bool is_named = ends.contains(std::string(name_in(sheet, rows[i]))) && !has("from");
        const bool weighs = has("mass") || has("total_mass") || has("shape");
        // A joint's fitting is both a part and a node.
        if (is_named) sheet.nodes.push_back(rows[i]);
        if (is_named && !weighs) continue;
        sheet.rows.push_back(std::move(rows[i]));
        sheet.blocks.push_back(blocks[i]);
    }
}

}  // namespace massprop
