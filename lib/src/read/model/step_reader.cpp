#include "read/model/step_reader.hpp"

#include "massprop/diag/text.hpp"
#include "read/model/fields.hpp"
#include "read/model/placement.hpp"
#include "read/model/rates.hpp"
#include "read/model/scene_keys.hpp"

namespace massprop {
namespace {

AdvanceStep read_advance(const Node& node, const Reading& reading) {
    const auto time = [&](const MaybeNode& value, bool may_be_zero) {
        const std::optional<double> seconds = read_rate(value, Rate::duration, reading);
        if (seconds && (*seconds < 0 || (*seconds == 0 && !may_be_zero)))
            reading.diagnostics.report(Code::out_of_range, value->origin(),
                                       "a time must be more than zero", "check its sign");
        return seconds;
    };
    const Fields fields(node, "'advance'", {keys::advance}, reading.diagnostics);
    return {time(fields.require("duration"), true).value_or(0), time(fields.find("step"), false),
            time(fields.find("interval"), false)};
}

template <class Value, class Operation>
std::optional<SceneStep> array_step(const std::optional<Value>& value, Operation operation,
                                    bool sets_velocities, const Node& node) {
    if (!value) return std::nullopt;
    return SceneStep{
        ArrayStep{[operation, given = *value](BodyArray& array) { operation(array, given); },
                  sets_velocities},
        node.origin()};
}

}  // namespace

std::optional<SceneStep> read_step(const Node& node, const Reading& reading) {
    const std::size_t errors = reading.diagnostics.errors();
    const Fields fields(node, "a step", {keys::step}, reading.diagnostics);
    std::vector<std::string_view> given = names_of(keys::step);
    std::erase_if(given, [&](std::string_view key) { return !fields.find(key); });
    if (given.size() != 1) {
        if (reading.diagnostics.errors() == errors)
            reading.diagnostics.report(
                given.empty() ? Code::missing_key : Code::conflicting_keys, node.origin(),
                "a step does exactly one thing",
                "give each its own object, in order, with one of " + listed(names_of(keys::step)));
        return std::nullopt;
    }
    const std::string_view key = given.front();
    const Node value = *fields.find(key);
    if (key == "advance") return SceneStep{read_advance(value, reading), value.origin()};
    if (key == "set_case")
        return SceneStep{
            CaseStep{std::string(read_text(value, reading.diagnostics).value_or(default_case))},
            value.origin()};
    if (key == "set_position")
        return array_step(
            read_vector(value, dimension::length, reading),
            [](BodyArray& array, const Vec3& to) { set_position(array, to_point(to)); }, false,
            value);
    if (key == "set_rotation" || key == "rotate")
        return array_step(read_rotation(value, reading), key == "rotate" ? &rotate : &set_rotation,
                          false, value);
    if (key.ends_with("angular_velocity"))
        return array_step(read_rates(value, Rate::angular_velocity, reading),
                          key.starts_with("add") ? &add_angular_velocity : &set_angular_velocity,
                          true, value);
    return array_step(read_rates(value, Rate::velocity, reading),
                      key.starts_with("add") ? &add_velocity : &set_velocity, true, value);
}

}  // namespace massprop
