#include "read/table/separators.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "massprop/diag/text.hpp"
#include "read/table/nodes.hpp"

namespace massprop {
namespace {

constexpr auto npos = std::string_view::npos;

// The digits and separators of a number, and what stands around them.
struct Numeral {
    std::string_view before;
    std::string digits;
    std::string_view after;
};

// Spaces and apostrophes can only separate thousands, as in "1 234,5" and "1'234.5".
std::size_t plain_separator_at(std::string_view text) {
    for (const std::string_view mark : {" ", "'", "\u2019", "\u00a0", "\u202f"}) {
        if (!text.starts_with(mark)) continue;
        const std::string_view rest = text.substr(mark.size());
        const std::size_t digits = std::min(rest.find_first_not_of("0123456789"), rest.size());
        if (digits == 3 && !rest.substr(3).starts_with('/')) return mark.size();
    }
    return 0;
}

Numeral numeral_in(std::string_view text) {
    std::size_t at = std::min(text.find_first_of("0123456789.,"), text.size());
    Numeral numeral{.before = text.substr(0, at)};
    while (at < text.size()) {
        if (is_digit(text[at]) || text[at] == '.' || text[at] == ',') {
            numeral.digits += text[at++];
            continue;
        }
        const std::size_t size =
            numeral.digits.find_first_of(".,") == npos ? plain_separator_at(text.substr(at)) : 0;
        if (size == 0) break;
        at += size;
    }
    numeral.after = text.substr(at);
    return numeral;
}

bool is_grouped_by(std::string_view whole, char mark) {
    const std::vector<std::string_view> groups = split(whole, mark);
    return groups.size() > 1 && !groups[0].empty() && groups[0].size() <= 3 &&
           groups[0][0] != '0' &&
           std::all_of(groups.begin() + 1, groups.end(),
                       [](std::string_view group) { return group.size() == 3; });
}

enum class Use : std::uint8_t { none, decimals, thousands, either };

Use use_of(char mark, const Numeral& numeral) {
    const std::string_view digits = numeral.digits;
    if (digits.find(mark) == npos) return Use::none;
    const bool is_single = digits.find(mark) == digits.rfind(mark);
    const std::size_t other = digits.rfind(mark == '.' ? ',' : '.');
    if (other != npos && other < digits.rfind(mark)) return is_single ? Use::decimals : Use::none;
    const bool has_exponent = numeral.after.starts_with('e') || numeral.after.starts_with('E');
    if (is_grouped_by(digits.substr(0, other), mark) && !has_exponent)
        return is_single && other == npos ? Use::either : Use::thousands;
    return is_single && other == npos ? Use::decimals : Use::none;
}

// How the numbers that leave no doubt use a mark.
struct Evidence {
    bool decimals = false;
    bool thousands = false;
};

class Separators {
public:
    void learn(std::string_view text) {
        const Numeral numeral = numeral_in(text);
        for (const char mark : {'.', ','}) {
            Evidence& evidence = mark == '.' ? point_ : comma_;
            evidence.decimals |= use_of(mark, numeral) == Use::decimals;
            evidence.thousands |= use_of(mark, numeral) == Use::thousands;
        }
    }

    // None if it is ambiguous.
    [[nodiscard]] std::optional<std::string> plain(std::string_view text) const {
        Numeral numeral = numeral_in(text);
        const Use point = settled('.', use_of('.', numeral));
        const Use comma = settled(',', use_of(',', numeral));
        if (point == Use::either || comma == Use::either) return std::nullopt;
        if (point == Use::thousands) std::erase(numeral.digits, '.');
        if (comma == Use::thousands) std::erase(numeral.digits, ',');
        if (comma == Use::decimals)
            std::replace(numeral.digits.begin(), numeral.digits.end(), ',', '.');
        return fmt::format("{}{}{}", numeral.before, numeral.digits, numeral.after);
    }

    // Whether nothing but habit makes its point a decimal one.
    [[nodiscard]] bool is_by_habit(std::string_view text) const {
        return !point_.decimals && !point_.thousands &&
               use_of('.', numeral_in(text)) == Use::either;
    }

private:
    [[nodiscard]] Use settled(char mark, Use use) const {
        if (use != Use::either) return use;
        const Evidence& own = mark == '.' ? point_ : comma_;
        if (own.thousands) return own.decimals ? Use::either : Use::thousands;
        if (mark == '.') return own.decimals || !comma_.decimals ? Use::decimals : Use::either;
        return own.decimals && !point_.decimals ? Use::decimals : Use::either;
    }

    Evidence point_;
    Evidence comma_;
};

// Accountants write -12.5 as "(12.5)" or "12.5-".
std::string with_leading_minus(std::string_view text) {
    const auto is_unsigned = [](std::string_view rest) {
        return rest.find_first_of("0123456789.,") == 0;
    };
    if (const std::size_t close = text.find(')');
        text.starts_with('(') && close != npos && is_unsigned(trimmed(text.substr(1))))
        return fmt::format("-{}{}", trimmed(text.substr(1, close - 1)), text.substr(close + 1));
    for (const std::string_view minus : {"-", "\u2212"}) {
        if (is_unsigned(text) && text.ends_with(minus))
            return fmt::format("-{}", trimmed(text.substr(0, text.size() - minus.size())));
    }
    return std::string(text);
}

// Whether the cell only repeats what the row's mass, count and arm say.
bool is_redundant(const Sheet& sheet, const Record& row, const Column& column) {
    const std::string_view name = column.kind->name;
    const std::string_view moment = "moment_";
    if (name == "total_mass") return find_cell(sheet, row, "mass") != nullptr;
    return name.starts_with(moment) && find_column(sheet, name.substr(moment.size()));
}

// Calls `visit` with each number in the sheet, which it may change, its row and its column.
template <class Visit>
void for_each_number(Sheet& sheet, Visit visit) {
    const auto visit_row = [&](Record& row) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string& text = row[i].text;
            if (!holds_numbers(sheet.columns[i]) || text.empty() || is_arithmetic(sheet, text) ||
                names_point(sheet, sheet.columns[i], text))
                continue;
            const CellKind cells = sheet.columns[i].kind->cells;
            if (cells == CellKind::number) visit(row[i].text, row, i);
            if (cells != CellKind::vector) continue;
            std::vector<std::string> numbers = numbers_in(row[i].text);
            for (std::string& number : numbers) visit(number, row, i);
            row[i].text = fmt::to_string(fmt::join(numbers, ";"));
        }
    };
    std::for_each(sheet.nodes.begin(), sheet.nodes.end(), visit_row);
    std::for_each(sheet.rows.begin(), sheet.rows.end(), visit_row);
}

}  // namespace

void settle_separators(Sheet& sheet, const Source& source, Diagnostics& diagnostics) {
    Separators separators;
    for_each_number(sheet, [&](std::string& number, const Record&, std::size_t) {
        number = with_leading_minus(number);
        separators.learn(number);
    });
    // Semicolons come from the locales that write a thousand as 1.000.
    bool doubts_points = sheet.delimiter == ';';
    for_each_number(sheet, [&](std::string& number, const Record& row, std::size_t column) {
        std::optional<std::string> plain = separators.plain(number);
        const bool is_doubtful = !plain || (doubts_points && separators.is_by_habit(number));
        if (is_doubtful && is_redundant(sheet, row, sheet.columns[column])) {
            plain = "";
        } else if (is_doubtful) {
            const std::string digits = numeral_in(number).digits;
            const std::string whole = digits.substr(0, digits.size() - 4);
            const std::string rest = digits.substr(digits.size() - 3);
            diagnostics.report(
                plain ? Severity::warning : Severity::error, Code::number_ambiguous,
                place_in(source, row[column].span),
                fmt::format("{} is ambiguous: it may be {}.{} or {}{}{}", cited(number), whole,
                            rest, whole, rest, plain ? ", and was read as the first" : ""),
                fmt::format("write {}0 or {}{}: four decimals, or no separator for thousands",
                            digits, whole, rest));
            doubts_points = false;
        }
        number = std::move(plain).value_or("1");
    });
}

std::vector<std::string> numbers_in(std::string_view cell) {
    const std::string text = replaced(replaced(unbracketed(cell), "×", "x"), "X", "x");
    const auto separates = [&](char mark) { return text.find(mark) != npos; };
    const bool has_list_commas = separates(',') && (!separates(' ') || text.find(", ") != npos ||
                                                    std::count(text.begin(), text.end(), ',') == 2);
    const char separator = separates(';')    ? ';'
                           : separates('x')  ? 'x'
                           : has_list_commas ? ','
                                             : ' ';
    std::vector<std::string> numbers;
    for (const std::string_view piece : split(text, separator)) {
        if (separator == ' ' && !numbers.empty() && (piece.empty() || is_letter(piece.front()))) {
            numbers.back() += piece;
        } else {
            numbers.emplace_back(piece);
        }
    }
    const auto unit_at = [](std::string_view number) {
        return number.find_first_not_of("0123456789.,+-eE /");
    };
    const std::size_t last_unit = unit_at(numbers.back());
    if (last_unit != npos &&
        std::all_of(numbers.begin(), numbers.end() - 1,
                    [&](const std::string& n) { return unit_at(n) == npos; })) {
        for (std::size_t i = 0; i + 1 < numbers.size(); ++i)
            numbers[i] += " " + numbers.back().substr(last_unit);
    }
    return numbers;
}

}  // namespace massprop
