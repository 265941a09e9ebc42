#include "read/table/parts_table.hpp"

#include <algorithm>
#include <cmath>

#include "core/diag/fault.hpp"
#include "massprop/diag/text.hpp"
#include "read/table/header.hpp"
#include "read/table/implied_cells.hpp"
#include "read/table/nodes.hpp"
#include "read/table/separators.hpp"
#include "read/table/subtotals.hpp"
#include "read/table/table_tree.hpp"
#include "read/table/unit_columns.hpp"
#include "read/table/unused_columns.hpp"
#include "read/table/workbook_cells.hpp"
#include "read/text/signs.hpp"

namespace massprop {
namespace {

// The rows that have shapes, and their parents. Any other may be a total, with no mass.
Rows with_shapes(Outline& outline, Rows rows, std::span<const RowFigures> figures) {
    std::erase_if(rows, [&](std::size_t row) {
        outline.children[row] = with_shapes(outline, outline.children[row], figures);
        return outline.children[row].empty() && !figures[row].is_by_shape;
    });
    return rows;
}

void weigh_shapes(const Sheet& sheet, std::vector<RowFigures>& figures, Outline outline,
                  const Source& source, const SolidWeigher& weigh_solids) {
    const auto has_shape = [](const RowFigures& row) { return row.is_by_shape; };
    const auto has_mass = [](const RowFigures& row) { return row.mass || row.total; };
    // Without a stated mass, no row can be a sum.
    if (std::none_of(figures.begin(), figures.end(), has_shape) ||
        std::none_of(figures.begin(), figures.end(), has_mass))
        return;
    Diagnostics reported_later;
    const auto trial = std::make_shared<Tree>(source);
    outline.roots = with_shapes(outline, outline.roots, figures);
    const Rows rows = build_table_tree(sheet, outline, *trial, reported_later);
    const std::vector<MassProperties> solids = weigh_solids(trial->root());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        RowFigures& own = figures[rows[i]];
        const MassProperties solid =
            solids.size() == rows.size() ? solids[i] : MassProperties{std::nan("")};
        own.mass = ShownNumber{std::abs(solid.mass)};
        for (std::size_t axis = 0; axis < 3; ++axis)
            own.position.at(axis) = ShownNumber{to_vector(solid.center_of_mass)[axis]};
    }
}

// How often its parents repeat each solid, and 0 for any other row.
void count_assemblies(const Outline& outline, const Rows& rows, std::span<const RowFigures> figures,
                      double times, std::vector<double>& assemblies) {
    for (const std::size_t row : rows) {
        if (outline.children[row].empty() && !figures[row].is_by_shape) assemblies[row] = times;
        count_assemblies(outline, outline.children[row], figures,
                         times * figures[row].count.value_or(1), assemblies);
    }
}

}  // namespace

bool resembles_table(Signs& signs) {
    if (signs.text.starts_with('<') || signs.text.starts_with('{')) return false;
    return signs.is_said_to_be_table ||
           (!signs.text.starts_with('[') && !signs.text.starts_with('/') &&
            signs.extension != "json" && has_header(signs.source(), {}));
}

std::shared_ptr<const Tree> read_delimited(Signs& signs, const TableOptions& options,
                                           const SolidWeigher& weigh_solids,
                                           Diagnostics& diagnostics) {
    if (!options.sheet.empty())
        throw Fault(Code::usage, "this table isn't a workbook, so it has no sheets",
                    "leave out `sheet`");
    return parse_parts_table({std::move(signs.source())}, options, weigh_solids, diagnostics);
}

std::shared_ptr<const Tree> parse_parts_table(TableText text, const TableOptions& options,
                                              const SolidWeigher& weigh_solids,
                                              Diagnostics& diagnostics) {
    const std::size_t errors = diagnostics.errors();
    const auto tree = std::make_shared<Tree>(std::move(text.source));
    const Source& source = tree->source();
    std::optional<Sheet> sheet = read_sheet(source, options.columns, diagnostics);
    if (!sheet) return nullptr;
    sheet->parameters = options.parameters;
    report_unknown_cells(*sheet, text.unknown_cells, source, diagnostics);
    if (diagnostics.errors() > errors) return nullptr;
    note_hidden_rows(*sheet, text.hidden_rows, source, diagnostics);
    take_nodes(*sheet);
    settle_separators(*sheet, source, diagnostics);
    apply_unit_columns(*sheet, source, diagnostics);
    mark_negative_rows(*sheet);
    std::vector<RowFigures> figures = figures_of(*sheet);
    fill_in_implied_cells(*sheet, figures);
    report_unused_columns(*sheet, source, diagnostics);

    std::optional<Outline> outline = outline_of(*sheet, figures, source, diagnostics);
    if (!outline) return nullptr;
    weigh_shapes(*sheet, figures, *outline, source, weigh_solids);
    omit_subtotals(*sheet, figures, *outline, source, diagnostics);
    std::vector<double> assemblies(figures.size());
    count_assemblies(*outline, outline->roots, figures, 1, assemblies);
    check_implied_cells(*sheet, figures, assemblies, source, diagnostics);

    group_by_subsystem(*sheet, *outline);
    build_table_tree(*sheet, *outline, *tree, diagnostics);
    return diagnostics.errors() > errors ? nullptr : tree;
}

}  // namespace massprop
