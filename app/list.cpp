#include "commands.hpp"
#include "massprop/diag/text.hpp"
#include "massprop/report/reference.hpp"

namespace massprop::app {

Outcome list(const std::string& topic, const Output& output) {
    const Topic& chosen = *find_named(topics(), topic);
    if (output.format == "json") return {topic_json(chosen)};
    if (output.format == "csv") return {to_csv(chosen.table())};
    return {render({chosen.table()}, output)};
}

}  // namespace massprop::app
