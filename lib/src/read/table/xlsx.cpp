#include <map>

#include "massprop/diag/text.hpp"
#include "read/table/workbook.hpp"

namespace massprop {
namespace {

// Some programs write every element with a prefix.
pugi::xml_node first_named(const pugi::xml_node& parent, std::string_view name) {
    return parent.find_child(
        [&](const pugi::xml_node& child) { return local_name(child) == name; });
}

// Its runs, without their phonetic guides.
std::string string_in(const pugi::xml_node& item) {
    std::string text = first_named(item, "t").text().get();
    for (const pugi::xml_node run : item.children()) {
        if (local_name(run) == "r") text += first_named(run, "t").text().get();
    }
    return text;
}

struct NumberFormat {
    std::string suffix{};
    bool is_date = false;
};

// As in 0.0 "kg", 0\ \g, 0% and d/m/yy. Only the section for positive numbers is read.
NumberFormat number_format_of(std::string_view code) {
    NumberFormat format;
    for (std::size_t at = 0; at < code.size() && code[at] != ';'; ++at) {
        const char c = code[at];
        const std::size_t end = c == '"' || c == '['
                                    ? std::min(code.find(c == '"' ? '"' : ']', at + 1), code.size())
                                    : at;
        if (c == '"') format.suffix += code.substr(at + 1, end - at - 1);
        if (c == '%') format.suffix += c;
        if (c == '0' || c == '#') format.suffix.clear();
        format.is_date |= std::string_view("dmyh").find(to_lower(c)) != std::string_view::npos;
        if (c == '\\') format.suffix += code.substr(at + 1, 1);
        at = c == '\\' || c == '_' || c == '*' ? at + 1 : end;
    }
    return format;
}

// What all the sheets share.
struct XlsxTables {
    std::vector<std::string> strings;
    std::vector<NumberFormat> formats;  // By style.
};

XlsxTables xlsx_tables_of(ZipArchive& archive, const std::string& file) {
    XlsxTables tables;
    if (archive.has("xl/sharedStrings.xml")) {
        const XmlFile strings({file, archive.unpack("xl/sharedStrings.xml")});
        for (const pugi::xml_node item : strings.root().children())
            tables.strings.push_back(string_in(item));
    }
    if (!archive.has("xl/styles.xml")) return tables;

    const XmlFile styles({file, archive.unpack("xl/styles.xml")});
    std::map<unsigned, NumberFormat> formats{{9, {"%"}}, {10, {"%"}}};
    for (const unsigned date : {14U, 15U, 16U, 17U, 18U, 19U, 20U, 21U, 22U, 45U, 46U, 47U})
        formats[date].is_date = true;
    for (const pugi::xml_node own : first_named(styles.root(), "numFmts").children())
        formats[own.attribute("numFmtId").as_uint()] =
            number_format_of(own.attribute("formatCode").value());
    for (const pugi::xml_node style : first_named(styles.root(), "cellXfs").children())
        tables.formats.push_back(formats[style.attribute("numFmtId").as_uint()]);
    return tables;
}

std::size_t column_in(std::string_view reference, std::size_t otherwise) {
    std::size_t column = 0;
    for (const char c : reference.substr(0, 4)) {
        if (is_letter(c)) column = 26 * column + static_cast<std::size_t>(to_lower(c) - 'a' + 1);
    }
    return column == 0 ? otherwise : column - 1;
}

void put_xlsx_cell(const pugi::xml_node& cell, std::size_t row, std::size_t column,
                   const XlsxTables& tables, Grid& grid) {
    const std::string_view type = cell.attribute("t").value();
    const pugi::xml_node stored = first_named(cell, "v");
    const pugi::xml_text value = stored.text();
    if (const pugi::xml_node formula = first_named(cell, "f");
        formula && (!stored || (value.empty() && type != "str")))
        return grid.put(row, column, std::string("=") + formula.text().get(), true);
    if (type == "inlineStr") return grid.put(row, column, string_in(first_named(cell, "is")));
    if (value.empty()) return;
    if (type == "s" && value.as_uint() >= tables.strings.size())
        return grid.put(row, column, "#REF!", true);
    if (type == "s") return grid.put(row, column, tables.strings[value.as_uint()]);
    if (type == "b") return grid.put(row, column, value.as_bool() ? "TRUE" : "FALSE");
    if (type == "e" || type == "str") return grid.put(row, column, value.get(), type == "e");

    const unsigned style = cell.attribute("s").as_uint();
    const NumberFormat format =
        style < tables.formats.size() ? tables.formats[style] : NumberFormat{};
    grid.put(row, column,
             format.is_date || type == "d" ? std::string(date_cell)
                                           : number_cell(value.as_double(), format.suffix));
}

Grid xlsx_grid_of(const XmlFile& sheet, const XlsxTables& tables) {
    Grid grid;
    std::size_t number = 0;
    for (const pugi::xml_node row : first_named(sheet.root(), "sheetData").children()) {
        number = row.attribute("r").as_ullong(number + 1);
        if (row.attribute("hidden").as_bool()) grid.hide(number - 1);
        std::size_t next = 0;
        for (const pugi::xml_node cell : row.children()) {
            if (local_name(cell) != "c") continue;
            next = column_in(cell.attribute("r").value(), next);
            put_xlsx_cell(cell, number - 1, next++, tables, grid);
        }
    }
    return grid;
}

}  // namespace

std::vector<WorkbookSheet> sheets_of_xlsx(const std::shared_ptr<ZipArchive>& archive,
                                          const std::string& file) {
    const XmlFile workbook({file, archive->unpack("xl/workbook.xml")});
    const XmlFile relations({file, archive->unpack("xl/_rels/workbook.xml.rels")});
    const auto tables = std::make_shared<const XlsxTables>(xlsx_tables_of(*archive, file));

    std::vector<WorkbookSheet> sheets;
    for (const pugi::xml_node sheet : first_named(workbook.root(), "sheets").children()) {
        const char* id = sheet
                             .find_attribute([](const pugi::xml_attribute& own) {
                                 return local_name(own) == "id";
                             })
                             .value();
        const std::string target =
            relations.root().find_child_by_attribute("Id", id).attribute("Target").value();
        const std::string part = target.starts_with('/') ? target.substr(1) : "xl/" + target;
        sheets.push_back(
            {sheet.attribute("name").value(),
             std::string_view(sheet.attribute("state").as_string("visible")) != "visible", [=] {
                 return xlsx_grid_of(XmlFile({file, archive->unpack(part)}), *tables);
             }});
    }
    return sheets;
}

}  // namespace massprop
