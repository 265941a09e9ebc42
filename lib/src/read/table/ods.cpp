#include <algorithm>

#include "core/diag/fault.hpp"
#include "core/diag/limits.hpp"
#include "massprop/diag/text.hpp"
#include "read/table/workbook.hpp"

namespace massprop {
namespace {

void append_shown_text(const pugi::xml_node& node, std::size_t depth, std::string& text) {
    for (const pugi::xml_node child : node.children()) {
        const std::string_view tag = child.name();
        if (child.type() == pugi::node_pcdata) text += child.value();
        if (tag == "text:s" || tag == "text:tab" || tag == "text:line-break" ||
            (tag == "text:p" && !text.empty()))
            text += ' ';
        if (tag.starts_with("text:") && depth < limits::xml_depth)
            append_shown_text(child, depth + 1, text);
    }
}

// With whether it is unknown.
std::pair<std::string, bool> ods_content_of(const pugi::xml_node& cell) {
    std::string shown;
    append_shown_text(cell, 0, shown);
    const std::string_view type = cell.attribute("office:value-type").value();
    const pugi::xml_attribute value = cell.attribute("office:value");
    const bool is_number = type == "float" || type == "percentage" || type == "currency";
    if (std::string_view(cell.attribute("calcext:value-type").value()) == "error")
        return {shown.empty() ? "#VALUE!" : shown, true};
    if (const std::string formula = cell.attribute("table:formula").value();
        !formula.empty() && (is_number ? !value : type.empty() && !cell.child("text:p")))
        return {"=" + formula.substr(formula.find('=') + 1), true};
    if (type == "date" || type == "time") return {std::string(date_cell), false};
    if (type == "boolean")
        return {cell.attribute("office:boolean-value").as_bool() ? "TRUE" : "FALSE", false};
    if (!is_number || !value)
        return {cell.attribute("office:string-value").as_string(shown.c_str()), false};

    // What is shown ends in the unit of its format, whose power may be a digit.
    const auto unit =
        std::find_if(shown.begin(), shown.end(), [](char c) { return is_letter(c) && c != 'E'; });
    return {
        number_cell(value.as_double(), type == "percentage" ? "%" : std::string(unit, shown.end())),
        false};
}

class OdsRows {
public:
    void add(const pugi::xml_node& holder, std::size_t depth) {
        for (const pugi::xml_node child : holder.children()) {
            const std::string_view tag = child.name();
            if (tag == "table:table-row") add_row(child);
            if ((tag == "table:table-row-group" || tag == "table:table-header-rows" ||
                 tag == "table:table-rows") &&
                depth < limits::xml_depth)
                add(child, depth + 1);
        }
    }

    Grid take() { return std::move(grid_); }

private:
    // Empty rows and cells are repeated by the million, to the sheet's edge.
    void add_row(const pugi::xml_node& row) {
        const std::size_t end = row_ + row.attribute("table:number-rows-repeated").as_uint(1);
        for (; row_ < end && add_cells(row); ++row_) {
            if (std::string_view(row.attribute("table:visibility").as_string("visible")) !=
                "visible")
                grid_.hide(row_);
        }
        row_ = end;
    }

    bool add_cells(const pugi::xml_node& row) {
        bool has_any = false;
        std::size_t column = 0;
        for (const pugi::xml_node cell : row.children()) {
            const std::size_t end =
                column + cell.attribute("table:number-columns-repeated").as_uint(1);
            const auto [text, is_unknown] = ods_content_of(cell);
            has_any |= !trimmed(text).empty();
            for (; column < end && !trimmed(text).empty(); ++column)
                grid_.put(row_, column, text, is_unknown);
            column = end;
        }
        return has_any;
    }

    Grid grid_;
    std::size_t row_ = 0;
};

}  // namespace

std::vector<WorkbookSheet> sheets_of_ods(ZipArchive& archive, const std::string& file) {
    const auto content =
        std::make_shared<const XmlFile>(Source{file, archive.unpack("content.xml")});
    const pugi::xml_node styles = content->root().child("office:automatic-styles");
    std::vector<WorkbookSheet> sheets;
    for (const pugi::xml_node table :
         content->root().child("office:body").child("office:spreadsheet").children("table:table")) {
        const pugi::xml_node style = styles.find_child_by_attribute(
            "style:name", table.attribute("table:style-name").value());
        sheets.push_back(
            {table.attribute("table:name").value(),
             !style.child("style:table-properties").attribute("table:display").as_bool(true),
             [content, table] {
                 OdsRows rows;
                 rows.add(table, 0);
                 return rows.take();
             }});
    }
    return sheets;
}

}  // namespace massprop
