#include "massprop/load/schema.hpp"

#include "commands.hpp"
#include "massprop/diag/text.hpp"

namespace massprop::app {
namespace {

struct OutputSchema {
    std::string_view name;
    std::string_view text;
};

constexpr auto output_schemas = std::to_array<OutputSchema>({
    {
        "result",
#include "embedded/result.schema.json.inc"
    },
    {
        "body",
#include "embedded/body.schema.json.inc"
    },
    {
        "check",
#include "embedded/check.schema.json.inc"
    },
    {
        "solve",
#include "embedded/solve.schema.json.inc"
    },
    {
        "diff",
#include "embedded/diff.schema.json.inc"
    },
});

}  // namespace

std::vector<std::string_view> schema_names() {
    std::vector<std::string_view> names = names_of(output_schemas);
    names.insert(names.begin(), "model");
    return names;
}

Outcome schema(const std::string& name) {
    const OutputSchema* output = find_named(output_schemas, name);
    return {output != nullptr ? std::string(output->text) : model_schema()};
}

}  // namespace massprop::app
