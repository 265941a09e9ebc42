#include "read/step/entities.hpp"

#include <algorithm>
#include <charconv>
#include <vector>

#include "core/diag/source.hpp"
#include "massprop/diag/text.hpp"
#include "read/mesh/mesh_sink.hpp"

namespace massprop {
namespace {

struct EntityUse {
    std::uint64_t number;
    std::size_t offset;
};

struct EntityIndex {
    std::vector<std::uint64_t> defined;
    std::vector<EntityUse> used;
    std::size_t solids = 0;
    bool has_end = false;
};

// Returns where the number ends.
std::size_t add_entity(std::string_view text, std::size_t at, EntityIndex& index) {
    std::uint64_t number = 0;
    const auto end = static_cast<std::size_t>(
        std::from_chars(text.data() + at + 1, text.data() + text.size(), number).ptr - text.data());
    const std::size_t next = text.find_first_not_of(" \t\r\n", end);
    if (next == std::string_view::npos || text[next] != '=') {
        index.used.push_back({number, at});
        return end;
    }
    index.defined.push_back(number);
    const std::string_view type = trimmed(text.substr(next + 1, 60));
    for (const std::string_view solid :
         {"MANIFOLD_SOLID_BREP", "BREP_WITH_VOIDS", "FACETED_BREP"}) {
        if (type.starts_with(solid) && !type.substr(solid.size()).starts_with('_')) ++index.solids;
    }
    return end;
}

EntityIndex index_of_entities(std::string_view text) {
    EntityIndex index;
    const auto after = [&](std::string_view closing, std::size_t from) {
        return std::min(text.find(closing, from), text.size()) + closing.size();
    };
    for (std::size_t at = 0; (at = text.find_first_of("#'/-", at)) != std::string_view::npos;) {
        index.has_end |= text.substr(at).starts_with("-ISO-10303-21");
        at = text[at] == '#'                     ? add_entity(text, at, index)
             : text[at] == '\''                  ? after("'", at + 1)
             : text.substr(at).starts_with("/*") ? after("*/", at + 2)
                                                 : at + 1;
    }
    return index;
}

}  // namespace

std::size_t check_entities(const InputFile& file) {
    const std::string text = file.content();
    const auto place_at = [&](std::size_t at) {
        return place_in(file.name(), text, at, text.find_first_not_of("#0123456789", at));
    };
    EntityIndex index = index_of_entities(text);
    if (!index.has_end)
        throw damaged("the STEP file is cut short: it has no END-ISO-10303-21",
                      place_at(text.size()));

    std::sort(index.defined.begin(), index.defined.end());
    for (const auto& [number, offset] : index.used) {
        if (!std::binary_search(index.defined.begin(), index.defined.end(), number))
            throw damaged("the entity #" + std::to_string(number) + " isn't in the file",
                          place_at(offset));
    }
    return index.solids;
}

}  // namespace massprop
