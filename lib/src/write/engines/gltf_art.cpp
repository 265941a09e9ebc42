#include "write/engines/gltf_art.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/diag/fault.hpp"

namespace massprop {
namespace {

// The list that a number under this key points into.
std::string_view list_behind(std::string_view key, std::string_view parent_key) {
    if (parent_key == "attributes" || key == "indices") return "accessors";

    if (key == "material") return "materials";
    if (key == "index" && parent_key.ends_with("Texture")) return "textures";
    if (key == "source") return "images";
    return key == "sampler" ? "samplers" : "";
}

// These refer to skins, animations and lists at the top, none of which is copied.
bool is_left_behind(std::string_view key) {
    return key == "targets" || key.starts_with("JOINTS_") || key.starts_with("WEIGHTS_") ||
           key == "KHR_materials_variants" || key.starts_with("KHR_xmp");
}

// Empty for anything that isn't an image.
std::string_view image_type(std::string_view bytes) {
    const auto has = [&](std::size_t at, std::string_view word) {
        return bytes.size() > at && bytes.substr(at).starts_with(word);
    };
    if (has(0, "\x89PNG")) return "png";
    if (has(0, "\xFF\xD8\xFF")) return "jpeg";
    if (has(0, "RIFF") && has(8, "WEBP")) return "webp";
    if (has(0, "\xABKTX")) return "ktx2";
    if (has(0, "DDS ")) return "vnd-ms.dds";
    return has(4, "ftypavi") ? "avif" : "";
}

}  // namespace

ArtCopier::ArtCopier(const InputFile& source, GltfFile& target, Diagnostics& diagnostics)
    : sink_(source, {0}, reported_already_),
      source_(source, sink_),
      target_(target),
      diagnostics_(diagnostics) {
    for (const Node& name : gltf_items(source_.root(), "extensionsRequired", NodeKind::string)) {
        if (!is_left_behind(name.string())) target_.use_extension(name.string(), true);
    }
}

std::size_t ArtCopier::copy_mesh(std::span<const GltfOrigin> pieces) {
    std::vector<std::size_t> key{pieces.front().mesh};
    for (const GltfOrigin& piece : pieces) key.push_back(piece.primitive);
    if (const auto known = meshes_.find(key); known != meshes_.end()) return known->second;

    const Node mesh = source_.list("meshes").at(pieces.front().mesh);
    const std::vector<Node> primitives = gltf_items(mesh, "primitives", NodeKind::object);
    JsonWriter json;
    json.begin_object(JsonWriter::Layout::one_line);
    if (const std::optional<Node> name = mesh.find("name")) json.member("name", *name);
    json.key("primitives").begin_array(JsonWriter::Layout::one_line);
    for (const GltfOrigin& piece : pieces) copy_value(primitives.at(piece.primitive), "", json);
    return meshes_[key] = target_.add("meshes", json.end().end().take());
}

std::size_t ArtCopier::copy_item(const Node& index, std::string_view list) {
    const std::pair key(list, gltf_count(index));
    if (const auto known = copies_.find(key); known != copies_.end()) return known->second;
    const Node item = source_.follow(index, list);
    if (list == "images") return copies_[key] = target_.add("images", copy_image(item));
    // From a primitive to an image is three steps.
    if (++depth_ > 8) throw damaged("this refers to itself", item.origin());
    JsonWriter json;
    copy_value(item, "", json);
    --depth_;
    return copies_[key] = target_.add(std::string(list), json.take());
}

std::string ArtCopier::copy_image(const Node& image) {
    Diagnostics failure;
    const bool is_outside = source_.is_outside_project(image);
    const std::optional<Node> own_uri = image.find("uri");
    const std::optional<std::string_view> bytes =
        is_outside ? std::nullopt : reporting(Place{}, failure, [&] {
            return own_uri ? source_.bytes_of(image) : source_.view_of(image);
        });
    // Another file is copied only if it proves to be an image.
    const bool is_embedded =
        !own_uri || (own_uri->is(NodeKind::string) && own_uri->string().starts_with("data:"));
    if (const std::string_view type = image_type(bytes.value_or(""));
        bytes && (is_embedded || !type.empty()))
        return fmt::format(R"({{"bufferView": {}, "mimeType": "image/{}"}})",
                           target_.add_view(*bytes), type.empty() ? "jpeg" : type);
    const Node uri = gltf_required(image, "uri", NodeKind::string);
    const std::string fault = is_outside ? "is outside the project"
                              : bytes    ? "isn't in a format of images"
                                         : "can't be read";
    diagnostics_.report(
        Severity::warning, is_outside ? Code::outside_project : Code::visuals_simplified,
        uri.origin(), "this image " + fault + ", so the output only names it",
        is_outside ? "to embed it, name a folder that holds all the files with `root`"
                   : "put a PNG or JPEG file there");
    return JsonWriter().begin_object(JsonWriter::Layout::one_line).member("uri", uri).end().take();
}

void ArtCopier::copy_value(const Node& value, std::string_view key, JsonWriter& json) {
    if (!value.is(NodeKind::object) || key == "extras") {
        json.value(value);
        return;
    }
    json.begin_object(JsonWriter::Layout::one_line);
    for (const Member member : value.members()) {
        const std::string_view name = member.key.string();
        if (name != "bufferView") {
            copy_member(member, key, json);
            continue;
        }
        const auto [view, is_new] = copies_.try_emplace({"bufferViews", gltf_count(member.value)});
        if (is_new) {
            std::string more;
            for (const std::string_view kept : {"byteStride", "target"}) {
                if (const std::optional<Node> own =
                        source_.follow(member.value, "bufferViews").find(kept))
                    more += fmt::format(R"(, "{}": {})", kept, gltf_count(*own));
            }
            view->second = target_.add_view(source_.view_of(value), more);
        }
        json.key(name).count(view->second);
    }
    json.end();
}

void ArtCopier::copy_member(const Member& member, std::string_view parent_key, JsonWriter& json) {
    const std::string_view key = member.key.string();
    if (is_left_behind(key)) return;
    if (parent_key == "extensions") target_.use_extension(key);
    json.key(key);
    const std::string_view list =
        member.value.is(NodeKind::number) ? list_behind(key, parent_key) : "";
    if (parent_key == "KHR_draco_mesh_compression") {
        json.value(member.value);  // Its attributes are numbered within its own stream.
    } else if (list.empty()) {
        copy_value(member.value, key, json);
    } else {
        json.count(copy_item(member.value, list));
    }
}

}  // namespace massprop
