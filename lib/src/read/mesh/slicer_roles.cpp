#include "read/mesh/slicer_roles.hpp"

#include "massprop/diag/text.hpp"
#include "read/text/encoding.hpp"

namespace massprop {
namespace {

SlicerRole slicer_role_named(std::string_view name) {
    const std::string kind = lower_case(name);
    if (kind.starts_with("negative")) return SlicerRole::negative;
    return kind.empty() || kind == "modelpart" || kind == "normal_part" ? SlicerRole::matter
                                                                        : SlicerRole::helper;
}

SlicerRole role_of_volume(const pugi::xml_node& volume) {
    const auto setting = [&](const char* key) {
        return volume.find_child_by_attribute("metadata", "key", key).attribute("value");
    };
    if (const pugi::xml_attribute type = setting("volume_type"))
        return slicer_role_named(type.value());
    return setting("modifier").as_bool() ? SlicerRole::helper : SlicerRole::matter;
}

bool is_cura_helper(const pugi::xml_node& object) {
    return !object.child("metadatagroup")
                .find_child([](const pugi::xml_node& setting) {
                    std::string_view name = setting.attribute("name").value();
                    name.remove_prefix(name.find(':') + 1);
                    return (name == "anti_overhang_mesh" || name == "support_mesh" ||
                            name == "infill_mesh" || name == "cutting_mesh") &&
                           setting.text().as_bool();
                })
                .empty();
}

}  // namespace

SlicerRoles::SlicerRoles(ZipArchive& archive, const std::string& file) {
    for (const std::string name :
         {"Metadata/Slic3r_PE_model.config", "Metadata/model_settings.config"}) {
        if (!archive.has(name)) continue;
        const XmlFile settings(utf8_text(file + "/" + name, archive.unpack(name)));
        for (const pugi::xml_node object : settings.root().children("object")) {
            const std::string id = object.attribute("id").value();
            for (const pugi::xml_node volume : object.children("volume"))
                volumes_[id].push_back({volume.attribute("firstid").as_uint(),
                                        volume.attribute("lastid").as_uint(),
                                        role_of_volume(volume)});
            for (const pugi::xml_node part : object.children("part"))
                components_.emplace(std::pair(id, part.attribute("id").value()),
                                    slicer_role_named(part.attribute("subtype").value()));
        }
    }
}

std::vector<SlicerVolume> SlicerRoles::volumes_of(const pugi::xml_node& object) const {
    const auto found = volumes_.find(object.attribute("id").value());
    return found != volumes_.end() ? found->second : std::vector<SlicerVolume>();
}

SlicerRole SlicerRoles::role_of(const pugi::xml_node& reference,
                                const pugi::xml_node& object) const {
    if (is_cura_helper(object)) return SlicerRole::helper;
    const std::string id = object.attribute("id").value();
    auto [role, end] =
        components_.equal_range({reference.parent().parent().attribute("id").value(), id});
    if (role == end) return SlicerRole::matter;
    // One mesh may serve several parts, which are listed in the components' order.
    for (pugi::xml_node before = reference.previous_sibling();
         !before.empty() && std::next(role) != end; before = before.previous_sibling()) {
        if (before.attribute("objectid").value() == id) ++role;
    }
    return role->second;
}

}  // namespace massprop
