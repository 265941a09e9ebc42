#include "read/table/subtotal_search.hpp"

#include <algorithm>

namespace massprop {
namespace {

enum class Run : std::uint8_t {
    section_above,  // From the top, an empty line, a change of subsystem or an earlier total.
    section_below,
    unmarked,
};

// Goes through the rows one way, and compares each with sums of the parts that it has passed.
class Search {
public:
    Search(std::span<Sibling> siblings, Run sections)
        : count_(siblings.size()), sections_(sections) {
        for (const Sibling& sibling : siblings) {
            has_totals_ |= sibling.finding == Finding::total;
            has_names_ |= sibling.naming == Naming::part;
            has_unit_masses_ |= sibling.figures->mass.has_value();
        }
    }

    void visit(Sibling& row) {
        if (row.is_bare) return open_section(&row);
        if (!row.is_certainly_part && row.finding != Finding::total) judge(row);
        if (is_omitted(row)) return open_section(nullptr);
        if (row.section != section_) open_section(nullptr);
        section_ = row.section;
        running_.push_back(running_.back() + row.sums);
    }

private:
    struct Start {
        std::size_t parts_before;
        Sibling* heading;
    };

    void open_section(Sibling* heading) {
        if (starts_.back().parts_before + 1 < running_.size())
            starts_.push_back({running_.size() - 1, nullptr});
        if (heading != nullptr && sections_ == Run::section_above) starts_.back().heading = heading;
    }

    [[nodiscard]] RowSums since(std::size_t parts_before) const {
        return running_.back() - running_[parts_before];
    }

    void judge(Sibling& row) {
        const std::optional<ShownNumber> stated = stated_sum(*row.figures);
        if (!stated) return;
        constexpr std::size_t most_sections = 32;  // Keeps the search linear.
        const std::size_t first = starts_.size() - std::min(starts_.size(), most_sections);
        for (std::size_t i = starts_.size(); i-- > first;) {
            // The more sums are tried, the likelier is a chance match, so the far ones must be
            // sure.
            const RowSums sums = since(starts_[i].parts_before);
            const bool is_far = i + 1 < starts_.size() && i > 0;
            if (is_far && finding_for(row, sums, sections_) != Finding::total) continue;
            if (!consider(row, sums, sections_)) continue;
            if (starts_[i].heading != nullptr) starts_[i].heading->finding = Finding::heading;
            return;
        }
        if (consider(row, since(0), sections_) || sections_ == Run::section_below) return;
        if (row.finding == Finding::stale_total) row.sum_above = nearest_sum(stated->value);

        const auto after = std::partition_point(
            running_.begin(), running_.end() - 1,
            [&](const RowSums& sums) { return running_.back().mass - sums.mass > stated->value; });
        const auto start = static_cast<std::size_t>(after - running_.begin());
        if (!consider(row, since(start), Run::unmarked) && start > 0)
            consider(row, since(start - 1), Run::unmarked);
    }

    [[nodiscard]] double nearest_sum(double mass) const {
        const double section = since(starts_.back().parts_before).mass;
        const double all = since(0).mass;
        return section > 0 && std::abs(section - mass) < std::abs(all - mass) ? section : all;
    }

    // Returns whether the row is settled as a total.
    bool consider(Sibling& row, const RowSums& sums, Run run) const {
        const Finding finding = finding_for(row, sums, run);
        row.finding = std::max(row.finding, finding);
        return finding >= Finding::doubtful_total;
    }

    [[nodiscard]] Finding finding_for(const Sibling& row, const RowSums& sums, Run run) const {
        const RowFigures& own = *row.figures;
        const auto [mass, position, chance] = compare(own, sums);
        if (mass == Agreement::none) return Finding::part;
        if (row.naming == Naming::total) return finding_for_named_total(own, sums);
        if (position == Agreement::none || (own.count.value_or(1) != 1 && own.count != sums.items))
            return Finding::part;

        const bool lacks_position = !is_placed(own) && sums.placed_rows > 0;
        const bool is_blank = row.naming == Naming::blank && has_names_;
        const bool is_marked = stands_out(row, lacks_position, is_blank, run);
        // One row like the next is a twin, unless something else sets it apart.
        if (sums.rows < 2 && !is_marked) return Finding::part;
        const bool is_exact = mass == Agreement::exact && position == Agreement::exact;
        const bool has_many_digits = stated_sum(own)->digits >= 3;
        if (is_exact && (is_marked || (is_blank && run == Run::section_above)))
            return Finding::total;
        if (run == Run::unmarked) {
            if (is_exact && chance * static_cast<double>(count_) < 0.02)
                return Finding::doubtful_total;
            return part_in_doubt_if(is_exact && (is_blank || lacks_position) && has_many_digits);
        }
        if (!is_exact)
            return part_in_doubt_if(run == Run::section_above &&
                                    (has_many_digits || lacks_position || is_placed(own)));
        if (lacks_position || is_blank || chance < 0.1) return Finding::total;
        return finding_by_digits(own, sums, run, has_many_digits);
    }

    static Finding part_in_doubt_if(bool is_doubtful) {
        return is_doubtful ? Finding::doubtful_part : Finding::part;
    }

    // For a row that agrees with its section, though it well might by chance.
    static Finding finding_by_digits(const RowFigures& own, const RowSums& sums, Run run,
                                     bool has_many_digits) {
        if (run == Run::section_below)
            return has_many_digits && sums.rows > 2 ? Finding::doubtful_total : Finding::part;
        if (own.count == 1) return part_in_doubt_if(has_many_digits);
        return has_many_digits || own.count ? Finding::total : Finding::doubtful_total;
    }

    static Finding finding_for_named_total(const RowFigures& own, const RowSums& sums) {
        return agreement_of(*stated_sum(own), sums.mass, sums.rounding) != Agreement::none
                   ? Finding::total
                   : Finding::part;
    }

    // Whether something besides its figures sets it apart.
    [[nodiscard]] bool stands_out(const Sibling& row, bool lacks_position, bool is_blank,
                                  Run run) const {
        return row.naming == Naming::suspect || (!row.figures->mass && has_unit_masses_) ||
               (lacks_position && (is_blank || (has_totals_ && run != Run::unmarked)));
    }

    std::size_t count_;
    Run sections_;
    bool has_totals_ = false;
    bool has_names_ = false;
    bool has_unit_masses_ = false;
    std::size_t section_ = 0;
    std::vector<RowSums> running_{RowSums{}};
    std::vector<Start> starts_{{0, nullptr}};
};

// A total may stand anywhere, as after a sort.
void compare_with_all(std::span<Sibling> siblings) {
    RowSums all;
    for (const Sibling& row : siblings) {
        if (!is_omitted(row)) all = all + row.sums;
    }
    for (Sibling& row : siblings) {
        if (row.finding != Finding::stale_total) continue;
        const std::optional<ShownNumber> stated = stated_sum(*row.figures);
        if (!stated || agreement_of(*stated, all.mass, all.rounding) != Agreement::none)
            row.finding = Finding::total;
        if (row.sum_above == 0 || &row == &siblings.back()) row.sum_above = all.mass;
    }
}

}  // namespace

void find_subtotals(std::span<Sibling> siblings) {
    const auto is_named_total = [](const Sibling& row) {
        return row.naming == Naming::total && !row.is_certainly_part;
    };
    // A total with nothing beside it is the body itself, as `compute` writes it.
    if (siblings.size() < 2) return;
    for (Sibling& row : siblings) {
        if (is_named_total(row)) row.finding = Finding::stale_total;
    }
    // The second pass knows whether this sheet has subtotals.
    for (int pass = 0; pass < 2; ++pass) {
        Search above(siblings, Run::section_above);
        for (Sibling& row : siblings) above.visit(row);
    }
    Search below(siblings, Run::section_below);
    std::for_each(siblings.rbegin(), siblings.rend(), [&](Sibling& row) { below.visit(row); });
    compare_with_all(siblings);
    for (Sibling& row : siblings) {
        if (row.finding == Finding::part && row.naming == Naming::suspect && !row.is_certainly_part)
            row.finding = Finding::doubtful_part;
    }
}

}  // namespace massprop
