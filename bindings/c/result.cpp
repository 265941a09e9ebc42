#include "result.hpp"

namespace massprop::c {
namespace {

const char* kept(massprop_result& result, std::string text) {
    return result.texts.emplace_back(std::move(text)).c_str();
}

massprop_properties plain_properties(const MassProperties& properties) {
    const Point& c = properties.center_of_mass;
    const Sym3 i = inertia_about_com(properties);
    return {properties.mass,
            {c.x, c.y, c.z},
            {{i.xx, i.xy, i.xz}, {i.xy, i.yy, i.yz}, {i.xz, i.yz, i.zz}}};
}

void list_parts(const massprop_result& result, const Body& body) {
    result.paths = paths_of(body).parts;
    result.parts.reserve(body.parts.size());
    for (std::size_t i = 0; i < body.parts.size(); ++i)
        result.parts.push_back({result.paths[i].c_str(), body.parts[i].body, body.parts[i].volume,
                                plain_properties(in_model(body.masses[i]))});
}

template <class Item>
const Item* item_at(const std::vector<Item>& items, std::size_t index) {
    return index < items.size() ? &items[index] : nullptr;
}

}  // namespace

void add_file(massprop_result& result, std::string name, std::string content) {
    const std::size_t size = content.size();
    result.files.push_back({kept(result, std::move(name)), kept(result, std::move(content)), size});
}

void add_diagnostics(massprop_result& result, const Diagnostics& diagnostics) {
    for (const Diagnostic& one : diagnostics.list())
        result.diagnostics.push_back(
            {kept(result, std::string(name_of(one.severity))),
             kept(result, std::string(rule_for(one.code).name)), kept(result, one.message),
             kept(result, one.hint), kept(result, one.place.file), one.place.line, one.place.column,
             kept(result, one.path), kept(result, diagnostics_as_text({&one, 1}, false))});
}

void set_body(massprop_result& result, Body body) {
    result.properties = plain_properties(body.total);
    const auto& [moments, a] = body.principal;
    result.principal = {
        {moments.x, moments.y, moments.z},
        {{a[0].x, a[0].y, a[0].z}, {a[1].x, a[1].y, a[1].z}, {a[2].x, a[2].y, a[2].z}}};
    for (const MechanismBody& one : body.bodies)
        result.bodies.push_back(
            {kept(result, one.path.empty() ? "/" : one.path), plain_properties(one.own)});
    for (const PlacedJoint& placed : body.joints) {
        const Joint& joint = placed.joint;
        const std::size_t child = result.joints.size() + 1;
        result.joints.push_back(
            {result.bodies[child].path,
             kept(result, std::string(joint_type_names.at(static_cast<std::size_t>(joint.type)))),
             placed.parent,
             child,
             {joint.at.x, joint.at.y, joint.at.z},
             {joint.axis.x, joint.axis.y, joint.axis.z},
             joint.motion.value,
             placed.inertia,
             placed.load});
    }
    result.body = std::move(body);
}

}  // namespace massprop::c

using massprop::c::item_at;

void massprop_free(massprop_result* result) {
    delete result;
}

int massprop_status(const massprop_result* result) {
    return static_cast<int>(result != nullptr ? result->status : massprop::Status::no_answer);
}

const massprop_properties* massprop_properties_of(const massprop_result* result) {
    return result != nullptr && result->body ? &result->properties : nullptr;
}

const massprop_principal* massprop_principal_of(const massprop_result* result) {
    return result != nullptr && result->body ? &result->principal : nullptr;
}

const massprop_part* massprop_part_at(const massprop_result* result, size_t index) try {
    if (result == nullptr || !result->body) return nullptr;
    if (result->parts.empty()) massprop::c::list_parts(*result, *result->body);
    return item_at(result->parts, index);
} catch (const std::bad_alloc&) {
    return nullptr;
}

const massprop_body* massprop_body_at(const massprop_result* result, size_t index) {
    return result != nullptr ? item_at(result->bodies, index) : nullptr;
}

const massprop_joint* massprop_joint_at(const massprop_result* result, size_t index) {
    return result != nullptr ? item_at(result->joints, index) : nullptr;
}

const massprop_file* massprop_file_at(const massprop_result* result, size_t index) {
    return result != nullptr ? item_at(result->files, index) : nullptr;
}

const massprop_diagnostic* massprop_diagnostic_at(const massprop_result* result, size_t index) {
    return result != nullptr ? item_at(result->diagnostics, index) : nullptr;
}
