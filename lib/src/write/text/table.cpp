#include "write/text/table.hpp"

#include <algorithm>

#include "massprop/diag/text.hpp"
#include "write/text/terminal.hpp"

namespace massprop {
namespace {

struct Column {
    std::size_t width = 0;
    std::size_t whole = 0;     // The most characters before a number's point,
    std::size_t fraction = 0;  // and from it on.
};

std::size_t whole_digits(const std::string& number) {
    return std::min(number.find_first_of(".e%*"), number.size());
}

std::vector<Column> measure(const Table& table) {
    std::vector<Column> columns(table.header.size());
    for (std::size_t i = 0; i < columns.size(); ++i)
        columns[i].width = display_width(printable(table.header[i]));
    for (const Row& row : table.rows) {
        columns.resize(std::max(columns.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i) {
            Column& column = columns[i];
            if (row[i].is_number) {
                column.whole = std::max(column.whole, whole_digits(row[i].text));
                column.fraction =
                    std::max(column.fraction, row[i].text.size() - whole_digits(row[i].text));
            }
            column.width = std::max({column.width, column.whole + column.fraction,
                                     display_width(printable(row[i].text))});
        }
    }
    return columns;
}

std::string text_line(const Row& row, const std::vector<Column>& columns, bool is_header) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
        const Column& column = columns[i];
        const std::string text = printable(row[i].text);
        const std::size_t room = column.width - display_width(text);
        // A heading ends over the units digit where it can.
        const std::size_t whole = is_header ? display_width(text) : whole_digits(text);
        const bool is_aligned = row[i].is_number || (is_header && column.whole > 0);
        const std::size_t indent =
            is_aligned ? std::max(column.width - column.fraction, whole) - whole : 0;
        line += "  " + std::string(indent, ' ') + text + std::string(room - indent, ' ');
    }
    line.erase(line.find_last_not_of(' ') + 1);
    return line;
}

Row header_row(const Table& table) {
    Row row;
    for (const std::string& heading : table.header) row.push_back({heading});
    return row;
}

std::string markdown_text(std::string_view text) {
    std::string escaped;
    for (const char c : printable(text)) {
        if (std::string_view("\\`*_[]<>|&~$#@").find(c) != std::string_view::npos) escaped += '\\';
        escaped += c;
    }
    return escaped;
}

std::string markdown_line(Row row, std::size_t columns) {
    row.resize(columns);
    std::string line = "|";
    for (const Cell& cell : row) line += " " + markdown_text(cell.text) + " |";
    return line + "\n";
}

std::string csv_field(const Cell& cell) {
    const std::string_view start = trimmed(cell.text).substr(0, 1);
    const bool is_formula = !cell.is_number && start.find_first_of("=+-@") == 0;
    std::string text = is_formula ? "'" + cell.text : cell.text;
    if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
    std::string quoted = "\"";
    for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
    return quoted + '"';
}

}  // namespace

std::string to_text(const std::vector<Table>& tables, bool color) {
    std::string text;
    for (const Table& table : tables) {
        const std::vector<Column> columns = measure(table);
        if (!text.empty()) text += '\n';
        if (!table.title.empty()) text += styled(printable(table.title), Style::bold, color) + "\n";
        if (!table.header.empty())
            text += styled(text_line(header_row(table), columns, true), Style::faint, color) + "\n";
        for (const Row& row : table.rows) text += text_line(row, columns, false) + "\n";
        if (!table.footnote.empty())
            text += "  " + styled(printable(table.footnote), Style::faint, color) + "\n";
    }
    return text;
}

std::string to_markdown(const std::vector<Table>& tables) {
    std::string text;
    for (const Table& table : tables) {
        const std::vector<Column> columns = measure(table);
        if (!table.title.empty()) text += "**" + markdown_text(trimmed(table.title)) + "**\n\n";
        if (!table.rows.empty()) {
            text += markdown_line(header_row(table), columns.size()) + "|";
            for (const Column& column : columns) text += column.whole > 0 ? " ---: |" : " --- |";
            text += '\n';
            for (const Row& row : table.rows) text += markdown_line(row, columns.size());
            text += '\n';
        }
        if (!table.footnote.empty()) text += markdown_text(table.footnote) + "\n\n";
    }
    if (!text.empty()) text.pop_back();
    return text;
}

std::string csv_line(const Row& row) {
    std::string line;
    for (const Cell& cell : row) line += (&cell == row.data() ? "" : ",") + csv_field(cell);
    return line + "\n";
}

std::string to_csv(const Table& table) {
    std::string text = csv_line(header_row(table));
    for (const Row& row : table.rows) text += csv_line(row);
    return text;
}

}  // namespace massprop
