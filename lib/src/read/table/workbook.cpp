#include "read/table/workbook.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/diag/fault.hpp"
#include "core/diag/limits.hpp"
#include "massprop/diag/text.hpp"
#include "read/table/columns.hpp"
#include "read/table/header.hpp"
#include "read/table/parts_table.hpp"
#include "read/text/signs.hpp"

namespace massprop {
namespace {

TableText text_of(const WorkbookSheet& sheet, const InputFile& file) {
    Grid grid = sheet.read();
    return {{file.name(), std::move(grid.text), sheet.name},
            std::move(grid.unknown_cells),
            std::move(grid.hidden_rows)};
}

TableText chosen_text(const std::vector<WorkbookSheet>& sheets, const TableOptions& options,
                      const InputFile& file, Diagnostics& diagnostics) {
    if (sheets.empty())
        throw Fault(Code::table_invalid, "the workbook has no sheets", "save it again");
    if (!options.sheet.empty()) {
        for (const WorkbookSheet& sheet : sheets) {
            if (same_name(sheet.name, options.sheet)) return text_of(sheet, file);
        }
        throw Fault(Code::unknown_name, "the workbook has no sheet " + cited(options.sheet),
                    suggestion(options.sheet, names_of(sheets)));
    }

    std::optional<TableText> first;
    std::vector<std::string_view> others;
    for (const WorkbookSheet& sheet : sheets) {
        if (sheet.is_hidden) continue;
        TableText text = text_of(sheet, file);
        if (!has_header(text.source, options.columns)) continue;
        if (first) {
            others.emplace_back(sheet.name);
        } else {
            first = std::move(text);
        }
    }
    if (first && !others.empty())
        diagnostics.report(Code::sheet_assumed, Place{file.name()},
                           fmt::format("only the sheet {} was read, though {} could be too",
                                       cited(first->source.sheet), listed(others, "and")),
                           "say which with `sheet`");
    return first ? std::move(*first) : text_of(sheets.front(), file);
}

}  // namespace

void Grid::put(std::size_t row, std::size_t column, std::string_view content, bool is_unknown) {
    if (trimmed(content).empty()) return;
    if (row >= limits::parts || column >= limits::table_columns ||
        text.size() > limits::workbook_text_bytes)
        throw Fault(
            Code::limit_exceeded,
            fmt::format("the sheet is past the limit of {} rows, {} columns or {} MiB of text",
                        limits::parts, limits::table_columns, limits::workbook_text_bytes >> 20U),
            "split it");
    if (std::pair(row, column) < std::pair(row_, column_) ||
        (!text.empty() && row == row_ && column == column_))
        throw Fault(Code::table_invalid, "the sheet's cells are out of order",
                    "save it again from a spreadsheet program");

    if (row > row_) column_ = 0;
    text.append(row - std::exchange(row_, row), '\n');
    text.append(column - std::exchange(column_, column), '\t');
    if (is_unknown) unknown_cells.push_back(text.size());
    std::string plain(trimmed(content));
    std::replace_if(plain.begin(), plain.end(), is_control, ' ');
    text += plain.starts_with('"') ? '"' + replaced(plain, "\"", "\"\"") + '"' : plain;
}

std::string number_cell(double value, std::string_view suffix) {
    suffix = trimmed(suffix);
    std::string text = fmt::format("{:.15g}", suffix == "%" ? 100 * value : value);
    if (text.size() > 4 && text[text.size() - 4] == '.' && text.find('e') == std::string::npos)
        text += "e0";
    return suffix.empty() || !unit_in_heading(suffix) ? text : text + " " + std::string(suffix);
}

std::shared_ptr<const Tree> read_workbook(Signs& signs, const TableOptions& options,
                                          const SolidWeigher& weigh_solids,
                                          Diagnostics& diagnostics) try {
    const auto archive = std::make_shared<ZipArchive>(signs.file.content());
    if (!archive->has("xl/workbook.xml") && !archive->has("content.xml"))
        throw Fault(Code::format_unsupported, "cannot read this: it is a workbook of another kind",
                    "save it as .xlsx, .ods or CSV");
    const std::vector<WorkbookSheet> sheets = archive->has("content.xml")
                                                  ? sheets_of_ods(*archive, signs.file.name())
                                                  : sheets_of_xlsx(archive, signs.file.name());
    return parse_parts_table(chosen_text(sheets, options, signs.file, diagnostics), options,
                             weigh_solids, diagnostics);
} catch (Fault& fault) {
    if (fault.code == Code::mesh_invalid) fault.code = Code::table_invalid;  // the archive's
    throw;
}

}  // namespace massprop
