#include "read/table/subtotals.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "massprop/diag/text.hpp"
#include "read/table/subtotal_search.hpp"

namespace massprop {
namespace {

// An empty line starts a section, and so does another subsystem.
std::vector<std::size_t> sections_of(const Sheet& sheet) {
    std::vector<std::size_t> sections;
    std::size_t changes = 0;
    std::string_view subsystem;
    for (const Record& row : sheet.rows) {
        const Field* own = find_cell(sheet, row, "subsystem");
        if (own != nullptr && own->text != std::exchange(subsystem, own->text)) ++changes;
        sections.push_back(sheet.blocks[sections.size()] + changes);
    }
    return sections;
}

std::optional<Vec3> position_of(const RowFigures& row) {
    if (!is_placed(row)) return std::nullopt;
    Vec3 position;
    for (std::size_t axis = 0; axis < 3; ++axis)
        position[axis] = row.position.at(axis).value_or(ShownNumber{}).value;
    return position;
}

class SubtotalSweep {
public:
    SubtotalSweep(const Sheet& sheet, std::span<const RowFigures> figures, Outline& outline,
                  const Source& source, Diagnostics& diagnostics)
        : sheet_(sheet),
          figures_(figures),
          outline_(outline),
          source_(source),
          diagnostics_(diagnostics),
          sections_(sections_of(sheet)),
          is_own_output_(is_own_output(sheet)) {}

    void run() {
        sweep(outline_.roots);
        note(totals_, "the sum of other rows", "sums of other rows");
        note(headings_, "a heading", "headings");
    }

private:
    // Returns the sum of the rows that stay.
    RowSums sweep(Rows& rows) {
        std::erase_if(rows, [&](std::size_t row) { return is_only(row, "subsystem"); });
        std::vector<Sibling> siblings;
        for (const std::size_t row : rows) siblings.push_back(sibling_for(row, rows.back()));
        find_subtotals(siblings);

        RowSums sums;
        const Rows all = std::exchange(rows, {});
        for (std::size_t i = 0; i < all.size(); ++i) {
            report(all[i], siblings[i]);
            if (is_omitted(siblings[i])) continue;
            rows.push_back(all[i]);
            sums = sums + siblings[i].sums;
        }
        return sums;
    }

    Sibling sibling_for(std::size_t row, std::size_t last) {
        const RowFigures& own = figures_[row];
        if (own.count == 0) return {&own, {}, Naming::part, sections_[row], true, false};
        const bool is_parent = !outline_.children[row].empty();
        const Naming naming = naming_of(sheet_, sheet_.rows[row], row == last);
        // Our own table has one total, and any of its parts may be named or weigh like another.
        const bool is_listed = is_own_output_ &&
                               !(row == outline_.roots.back() && naming == Naming::total) &&
                               find_cell(sheet_, sheet_.rows[row], "products") != nullptr;
        const bool is_solid =
            (own.is_by_shape || own.is_cut_out) && !(row == last && naming == Naming::total);
        return {.figures = &own,
                .sums = is_parent ? sums_of_parent(row) : sums_of_part(own),
                .naming = naming,
                .section = sections_[row],
                .is_certainly_part = is_parent || is_listed || is_solid,
                .is_bare = !is_parent && naming != Naming::total &&
                           (is_only(row, "name") || is_only(row, "description"))};
    }

    static RowSums sums_of_part(const RowFigures& own) {
        const double count = own.count.value_or(1);
        ShownNumber each = stated_sum(own).value_or(ShownNumber{});
        each = own.mass.value_or(ShownNumber{each.value / count, each.rounding / count});
        if (own.is_cut_out) each.value = -each.value;
        return sums_of(count, each, position_of(own));
    }

    RowSums sums_of_parent(std::size_t row) {
        const RowFigures& own = figures_[row];
        const RowSums within = sweep(outline_.children[row]);
        const double count = own.count.value_or(1);
        const std::optional<ShownNumber> stated = own.mass ? own.mass : own.total;
        const double times = own.mass ? 1 : count;
        if (stated &&
            agreement_of(*stated, times * within.mass, times * within.rounding) == Agreement::none)
            report_difference(row, stated->value, times * within.mass);
        const bool has_center = within.placed_rows > 0 && within.mass != 0;
        return sums_of(count, {own.is_cut_out ? -within.mass : within.mass, within.rounding},
                       has_center ? std::optional(within.moment / within.mass) : std::nullopt);
    }

    [[nodiscard]] bool is_only(std::size_t row, std::string_view kind) const {
        if (!outline_.children[row].empty()) return false;
        for (std::size_t i = 0; i < sheet_.columns.size(); ++i) {
            if (!sheet_.rows[row][i].text.empty() && !holds(sheet_.columns[i], kind)) return false;
        }
        return true;
    }

    [[nodiscard]] std::string title_of(std::size_t row) const {
        std::string_view name = name_in(sheet_, sheet_.rows[row]);
        if (const Field* subsystem = find_cell(sheet_, sheet_.rows[row], "subsystem");
            name.empty() && subsystem != nullptr)
            name = subsystem->text;
        return name.empty() ? "a row without a name" : cited(name);
    }

    void report_difference(std::size_t row, double stated, double sum) {
        if (std::isnan(sum)) return;
        const auto show = [&](double mass) {
            return describe(mass, dimension::mass, sheet_.units);
        };
        report_at(Code::subtotal_differs, source_,
                  find_cell(sheet_, sheet_.rows[row], "mass")->span,
                  fmt::format("{} is stated as {}, but its rows add up to {}", title_of(row),
                              show(stated), show(sum)),
                  "the sum is used; look for a missing row, or give a parent's own mass a row "
                  "under it",
                  diagnostics_);
    }

    void report(std::size_t row, const Sibling& sibling) {
        const Span span = span_of(sheet_.rows[row]);
        switch (sibling.finding) {
            case Finding::part: return;
            case Finding::heading: return headings_.push_back(row);
            case Finding::total: return totals_.push_back(row);
            case Finding::stale_total:
                return report_difference(row, stated_sum(figures_[row])->value, sibling.sum_above);
            case Finding::doubtful_part:
                return report_at(Code::subtotal_counted, source_, span,
                                 title_of(row) + " looks like a subtotal, but is added as a part",
                                 "if it is one, name it 'subtotal'; if not, give it a name and a "
                                 "position of its own",
                                 diagnostics_);
            case Finding::doubtful_total:
                return report_at(Code::subtotal_omitted, source_, span,
                                 title_of(row) +
                                     " is the sum of the rows next to it, perhaps by "
                                     "chance, and was left out",
                                 "if it is their total, name it 'subtotal'; if not, move it, or "
                                 "give it a position of its own",
                                 diagnostics_, Severity::warning);
        }
    }

    void note(Rows& rows, std::string_view one, std::string_view many) {
        if (rows.empty()) return;
        std::sort(rows.begin(), rows.end());
        std::vector<std::string> titles;
        for (const std::size_t row : rows) titles.push_back(title_of(row));
        report_at(Code::subtotal_omitted, source_, span_of(sheet_.rows[rows.front()]),
                  fmt::format("left out as {}: {}", rows.size() == 1 ? one : many,
                              abridged(fmt::to_string(fmt::join(titles, ", ")), 400)),
                  "only parts are added", diagnostics_);
    }

    const Sheet& sheet_;
    std::span<const RowFigures> figures_;
    Outline& outline_;
    const Source& source_;
    Diagnostics& diagnostics_;
    std::vector<std::size_t> sections_;
    bool is_own_output_;
    Rows totals_;
    Rows headings_;
};

}  // namespace

void omit_subtotals(const Sheet& sheet, std::span<const RowFigures> figures, Outline& outline,
                    const Source& source, Diagnostics& diagnostics) {
    SubtotalSweep(sheet, figures, outline, source, diagnostics).run();
}

}  // namespace massprop
