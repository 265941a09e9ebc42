#include "read/table/total_names.hpp"

#include <algorithm>

#include "massprop/diag/text.hpp"
#include "read/table/outline.hpp"

namespace massprop {
namespace {

bool is_among(std::string_view word, std::span<const std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

// Figures find a total in any language. These are for one whose figures are stale.
Naming naming_in(std::string_view text, bool is_last) {
    static const auto totals = split(
        "total,totals,grand total,total mass,total weight,summe,gesamt,gesamtgewicht,gesamtmasse,"
        "totale,totaal,totalt,итого,Итого,всего,Всего,合计,合計,总计,小计,小計,합계",
        ',');
    static const auto closing = split("sum,combined", ',');
    static const auto subtotals =
        split("subtotal,sub-total,sub total,sous-total,zwischensumme", ',');

    std::string name = lower_case(text);
    if (name.ends_with(':')) name = trimmed(name.substr(0, name.size() - 1));
    const auto is_in_name = [&](std::string_view word) {
        return name.find(word) != std::string::npos;
    };
    if (is_among(name, totals) || std::any_of(subtotals.begin(), subtotals.end(), is_in_name))
        return Naming::total;
    if (is_among(name, closing)) return is_last ? Naming::total : Naming::suspect;
    const std::vector<std::string_view> words = split(name, ' ');
    return is_among(words.front(), totals) || is_among(words.back(), totals) ? Naming::suspect
                                                                             : Naming::part;
}

}  // namespace

Naming naming_of(const Sheet& sheet, const Record& row, bool is_last) {
    const bool is_named = !name_in(sheet, row).empty();
    Naming naming = is_named ? Naming::part : Naming::blank;
    for (std::size_t i = 0; i < row.size(); ++i) {
        const Column& column = sheet.columns[i];
        const bool may_name = is_named ? holds(column, "name") : !holds_numbers(column);
        if (!row[i].text.empty() && may_name)
            naming = std::max(naming, naming_in(row[i].text, is_last));
    }
    // Beside an item's number, the description is its name.
    const Field* description = find_cell(sheet, row, "description");
    const Field* name = find_cell(sheet, row, "name");
    if (description != nullptr && (name == nullptr || is_digit(name->text.front())))
        naming = std::max(naming, naming_in(description->text, is_last));
    return naming;
}

}  // namespace massprop
