#include "read/table/table_tree.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "geometry/shapes/catalog.hpp"
#include "massprop/diag/text.hpp"
#include "massprop/math/sym3.hpp"
#include "read/table/cell_writer.hpp"

namespace massprop {
namespace {

class TreeBuilder {
public:
    TreeBuilder(const Sheet& sheet, const Outline& outline, Tree& tree, Diagnostics& diagnostics)
        : sheet_(sheet),
          outline_(outline),
          tree_(tree),
          diagnostics_(diagnostics),
          cells_(sheet, tree, diagnostics) {}

    Rows build() {
        const Span header = sheet_.columns.front().heading.span;
        tree_.open(NodeKind::object, header.begin);
        open("units", NodeKind::object, header);
        cells_.add_text("length", sheet_.units.length.name, header);
        cells_.add_text("mass", sheet_.units.mass.name, header);
        cells_.add_text("angle", sheet_.units.angle.name, header);
        cells_.add_text("density", sheet_.units.density.name, header);
        cells_.add_text("inertia", sheet_.units.inertia.name, header);
        tree_.close(header.end);
        add_nodes(header);
        add_parts(outline_.roots, header);
        tree_.close(header.end);
        cells_.note_assumed_units();
        note_unplaced_rows();
        return std::move(solids_);
    }

private:
    void open(std::string_view key, NodeKind container, const Span& span) {
        tree_.add_string(key, span);
        tree_.open(container, span.begin);
    }

    [[nodiscard]] bool has(const Record& row, std::string_view column,
                           bool is_tolerance = false) const {
        return find_cell(sheet_, row, column, is_tolerance) != nullptr;
    }

    void refuse(Code code, const Span& span, std::string message, std::string hint) {
        report_at(code, tree_.source(), span, std::move(message), std::move(hint), diagnostics_);
    }

    void add_nodes(const Span& header) {
        if (sheet_.nodes.empty()) return;
        open("points", NodeKind::object, header);
        std::set<std::string_view> names;
        for (const Record& row : sheet_.nodes) {
            const std::string_view name = name_in(sheet_, row);
            if (!names.insert(name).second)
                refuse(Code::duplicate_key, span_of(row), "two nodes are named " + cited(name),
                       "rename one");
            if (!cells_.add_vector(name, row, {"x", "y", "z"}))
                refuse(Code::missing_key, span_of(row),
                       "the node " + cited(name) + " has no position", "fill in x, y or z");
        }
        tree_.close(header.end);
    }

    void add_parts(const Rows& rows, const Span& span) {
        open("parts", NodeKind::array, span);
        for (const std::size_t index : rows) {
            const std::optional<double> count = cells_.number(sheet_.rows[index], "count");
            if (count == 0) continue;
            add_part(index, count.value_or(1) != 1);
        }
        tree_.close(span.end);
    }

    void add_part(std::size_t index, bool is_repeated) {
        const Record& row = sheet_.rows[index];
        const Span span = span_of(row);
        tree_.open(NodeKind::object, span.begin);
        cells_.add_text("name", name_in(sheet_, row), span);
        cells_.add("role", row, "role");
        cells_.add("subtract", row, "subtract");
        if (is_repeated) {
            open("repeat", NodeKind::object, span);
            cells_.add("count", row, "count");
            open("offset", NodeKind::array, span);
            for (int i = 0; i < 3; ++i) tree_.add_number(0, span);
            tree_.close(span.end);
            tree_.close(span.end);
        }
        if (outline_.children[index].empty()) {
            solids_.push_back(index);
            add_solid(row);
        } else {
            add_group(row, outline_.children[index]);
        }
        tree_.close(span.end);
    }

    // Its mass, position, tensor and tolerances are all sums of its rows'.
    void add_group(const Record& row, const Rows& children) {
        if (const Field* shape = find_cell(sheet_, row, "shape")) {
            refuse(Code::table_invalid, shape->span,
                   cited(name_in(sheet_, row)) + " is a parent, so it can't have a shape",
                   "move the shape to a row of its own");
        }
        add_density(row);
        add_parts(children, span_of(row));
    }

    void add_density(const Record& row) {
        const std::string_view key = has(row, "density") ? "density" : "material";
        cells_.add(key, row, key);
    }

    void add_solid(const Record& row) {
        const bool has_shape = has(row, "shape");
        if (!has_shape && !has(row, "mass")) {
            const std::string_view name = name_in(sheet_, row);
            refuse(Code::mass_missing, row[find_column(sheet_, "mass").value_or(0)].span,
                   fmt::format("the row {}has no mass", name.empty() ? "" : cited(name) + " "),
                   "give it one (0 will do), name it as other rows' 'parent', or remove it");
        }
        // Beside a weighed mass, a material only describes the part.
        if (has(row, "mass")) {
            cells_.add("mass", row, "mass");
        } else {
            add_density(row);
        }
        const bool has_tensor = add_stated_tensor(row);
        if (has_shape) {
            add_shape(row);
        } else {
            cells_.add_text("shape", has_tensor ? "inertia" : "point", span_of(row));
        }
        if (!cells_.add_vector("position", row, {"x", "y", "z"}) && !has(row, "from") &&
            !has(row, "from_x"))
            unplaced_.push_back(&row);
        if (has(row, "roll") || has(row, "pitch") || has(row, "yaw")) {
            open("rotation", NodeKind::object, span_of(row));
            cells_.add_vector("rpy", row, {"roll", "pitch", "yaw"});
            tree_.close(span_of(row).end);
        }
        add_tolerance(row);
    }

    // Sheets have these columns for rows of any shape, and beside the sizes that they repeat.
    [[nodiscard]] bool only_describes(const Record& row, const Key& key) const {
        constexpr std::array of_beams{"section", "width", "height", "corner_radius"};
        const bool is_diameter = key.name.find("diameter") != std::string_view::npos;
        if (!is_diameter && std::find(of_beams.begin(), of_beams.end(), key.name) == of_beams.end())
            return false;
        const ShapeKind* kind =
            find_named(shape_kinds(), lower_case(find_cell(sheet_, row, "shape")->text));
        if (kind == nullptr || find_named(keys_of(*kind), key.name) == nullptr) return true;
        return is_diameter &&
               has(row, replaced(replaced(key.name, "diameters", "radii"), "diameter", "radius"));
    }

    void add_shape(const Record& row) {
        static const std::vector<Key> fields = keys_of_any_shape();
        cells_.add("shape", row, "shape");
        for (const Key& key : fields) {
            const std::string name(key.name);
            if (name == "products" || only_describes(row, key)) continue;
            const bool is_vector = is_triple(key);
            if (!is_vector ||
                !cells_.add_vector(name, row, {name + "_x", name + "_y", name + "_z"}))
                cells_.add(name, row, name);
        }
    }

    bool is_point(const Record& row) {
        const Field* cell = find_cell(sheet_, row, "ipoint");
        return cell != nullptr && cells_.flag(*cell);
    }

    bool add_tensor(const Record& row, bool is_tolerance) {
        const auto is_filled = [&](std::string_view column) {
            return has(row, column, is_tolerance);
        };
        if (std::none_of(tensor_entry_names.begin(), tensor_entry_names.end(), is_filled) ||
            is_point(row))
            return false;
        open("inertia", NodeKind::object, span_of(row));
        for (const std::string_view column : tensor_entry_names)
            cells_.add(column.substr(1), row, column, is_tolerance);
        tree_.close(span_of(row).end);
        return true;
    }

    bool add_stated_tensor(const Record& row) {
        if (!add_tensor(row, false)) return false;
        if (const Field* sign = find_cell(sheet_, row, "products")) {
            const std::string_view text =
                sign->text.starts_with('\'') ? std::string_view(sign->text).substr(1) : sign->text;
            cells_.add_text("products",
                            text == "-"   ? "tensor"
                            : text == "+" ? "integral"
                                          : text,
                            sign->span);
            return true;
        }
        for (const std::string_view column : std::span(tensor_entry_names).subspan(3)) {
            if (cells_.number(row, column).value_or(0) == 0) continue;
            refuse(
                Code::products_unstated, find_cell(sheet_, row, column)->span,
                "the row has products of inertia, but doesn't say which sign they have",
                "add a column 'products': tensor if Ixy = -∫xy dm, or integral if Ixy = +∫xy dm");
            break;
        }
        return true;
    }

    void add_tolerance(const Record& row) {
        bool has_any = false;
        for (std::size_t i = 0; i < row.size(); ++i)
            has_any |= sheet_.columns[i].is_tolerance && !row[i].text.empty();
        if (!has_any) return;
        open("tolerance", NodeKind::object, span_of(row));
        cells_.add("mass", row, "mass", true);
        cells_.add_vector("position", row, {"x", "y", "z"}, true);
        add_tensor(row, true);
        tree_.close(span_of(row).end);
    }

    void note_unplaced_rows() {
        if (unplaced_.empty()) return;
        const Record& first = *unplaced_.front();
        diagnostics_.report(
            Code::position_assumed, place_in(tree_.source(), span_of(first)),
            unplaced_.size() == 1
                ? "this row has no position, so it is at the origin"
                : fmt::format("this row and {} more have no position, so they are at the origin",
                              unplaced_.size() - 1),
            "fill in x, y or z, if the centre of mass and inertia matter");
    }

    const Sheet& sheet_;
    const Outline& outline_;
    Tree& tree_;
    Diagnostics& diagnostics_;
    CellWriter cells_;
    Rows solids_;
    std::vector<const Record*> unplaced_;
};

}  // namespace

Rows build_table_tree(const Sheet& sheet, const Outline& outline, Tree& tree,
                      Diagnostics& diagnostics) {
    return TreeBuilder(sheet, outline, tree, diagnostics).build();
}

}  // namespace massprop
