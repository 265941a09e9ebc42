#include "write/text/reference.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/units/unit_table.hpp"
#include "geometry/shapes/catalog.hpp"
#include "massprop/diag/text.hpp"
#include "massprop/model/materials.hpp"
#include "write/engines/targets.hpp"
#include "write/text/diagnostics.hpp"
#include "write/text/figures.hpp"

namespace massprop {
namespace {

Cell word(std::string_view text) {
    return {std::string(text)};
}

Table list_shapes() {
    Table table{.header = {"name", "fields", "options", "description"}};
    for (const ShapeKind& kind : shape_kinds()) {
        std::vector<std::string_view> fields;
        std::vector<std::string_view> options;
        for (const Key& key : keys_of(kind)) (key.required ? fields : options).push_back(key.name);
        table.rows.push_back({word(kind.name),
                              {fmt::to_string(fmt::join(fields, " "))},
                              {fmt::to_string(fmt::join(options, " "))},
                              word(kind.summary)});
    }
    return table;
}

Table list_materials() {
    Table table{
        .header = {"name", "density (kg/m^3)", "alias", "description", "source"},
        .footnote = "These are typical values. Where it matters, state your own density or mass."};
    for (const Material& material : materials()) {
        table.rows.push_back({word(material.name), exact(material.density), word(material.alias),
                              word(material.description), word(material.source)});
    }
    return table;
}

Table list_units() {
    Table table{.header = {"name", "value", "si", "aliases"},
                .footnote = "Combine them without spaces, as in g/cm^3 or slug*ft^2."};
    const UnitSystem si{.angle = {"rad", dimension::angle}};
    for (const UnitEntry& unit : unit_table()) {
        table.rows.push_back({word(unit.name),
                              exact(to_si(1, unit.scale)),
                              {unit_name_for(si, unit.dimension)},
                              word(unit.aliases)});
    }
    return table;
}

Table list_targets() {
    Table table{.header = {"name", "layout", "axes", "description", "tested"}};
    for (const Target& target : targets()) {
        table.rows.push_back(
            {word(target.name),
             word(target.layout ? layout_names.at(static_cast<std::size_t>(*target.layout))
                                : "any"),
             word(target.axes), word(target.summary), word(target.tested)});
    }
    return table;
}

Table list_rules() {
    Table table{.header = {"code", "severity", "description"},
                .footnote = "A model silences a warning or a note with \"allow\": [\"code\"]."};
    for (const Rule& rule : rules())
        table.rows.push_back({word(rule.name), word(name_of(rule.severity)), word(rule.summary)});
    return table;
}

}  // namespace

std::span<const Topic> topics() {
    static constexpr auto table = std::to_array<Topic>({{"shapes", list_shapes},
                                                        {"materials", list_materials},
                                                        {"units", list_units},
                                                        {"targets", list_targets},
                                                        {"rules", list_rules}});
    return table;
}

std::string topic_json(const Topic& topic) {
    const Table table = topic.table();
    JsonWriter json;
    json.begin_object().key("version").count(output_version).key(topic.name).begin_array();
    for (const Row& row : table.rows) {
        json.begin_object(JsonWriter::Layout::one_line);
        for (std::size_t i = 0; i < row.size(); ++i) {
            json.key(split(table.header[i], ' ').front());
            if (row[i].is_number) {
                json.raw(row[i].text);
            } else {
                json.value(row[i].text);
            }
        }
        json.end();
    }
    return json.end().end().take() + "\n";
}

}  // namespace massprop
