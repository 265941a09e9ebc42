#include "massprop/mesh_formats/gltf_loader.hpp"

#include <fmt/format.h>

#include "massprop/diag/text.hpp"
#include "massprop/mesh_formats/binary.hpp"
#include "massprop/mesh_formats/mesh_sink.hpp"
#include "massprop/syntax/encoding.hpp"
#include "massprop/syntax/json_parser.hpp"
#include "massprop/syntax/json_writer.hpp"
#include "massprop/system/paths.hpp"

namespace massprop {
namespace {

// A GLB starts with its magic, version and length, then the JSON chunk's length and type.
std::string json_chunk_of(std::string_view glb) {
    constexpr std::size_t start = 20;
    if (glb.size() < start || load<std::uint32_t>(&glb[8]) > glb.size() ||
        load<std::uint32_t>(&glb[12]) > glb.size() - start) {
        throw damaged(fmt::format("the file ends after {} bytes, short of the length in its header",
                                  glb.size()));
    }
    const std::string_view json = glb.substr(start, load<std::uint32_t>(&glb[12]));
    const std::string_view rest = glb.substr(start + json.size());
    if (!rest.empty() && (rest.size() < 8 || load<std::uint32_t>(rest.data()) > rest.size() - 8)) {
        throw damaged(
            fmt::format("the chunk at byte {} is longer than the file", start + json.size()));
    }
    return std::string(json.substr(0, json.find('\0')));
}

void refuse_extensions(const Node& root) {
    const auto refuse = [&](std::string_view list, std::string_view extension,
                            const std::string& what, const std::string& hint) {
        const std::optional<Node> names = root.find(list);
        if (!names || !names->is(NodeKind::array)) return;
        for (const Node name : names->items()) {
            if (name.is(NodeKind::string) && name.string().ends_with(extension))
                throw Fault(Code::format_unsupported, what, hint, name.origin());
        }
    };
    const std::string unpack =
        "unpack it with 'gltf-transform cp FILE out.glb', or export it without compression";
    refuse("extensionsRequired", "_draco_mesh_compression", "the meshes are compressed with Draco",
           unpack);
    refuse("extensionsRequired", "_meshopt_compression", "the meshes are compressed with meshopt",
           unpack);
    refuse("extensionsUsed", "_mesh_gpu_instancing", "the scene uses GPU instancing",
           "export it with a node for each instance");

    const std::optional<Node> asset = root.find("asset");
    const std::optional<Node> version = asset ? asset->find("version") : std::nullopt;
    if (!version || !version->is(NodeKind::string) || !version->string().starts_with('2')) {
        throw Fault(Code::format_unsupported, "this isn't glTF 2", "export it again as glTF 2.0",
                    version.value_or(root).origin());
    }
}

// tinygltf reads through these, so that it gets only regular files, and no textures.
std::optional<InputFile> open_beside(void* gltf, const std::string& path) {
    Diagnostics ignored;
    return static_cast<const InputFile*>(gltf)->open_named(path, ignored);
}

bool is_wanted(const std::string& path, void* gltf) {
    const std::string extension = lower_case(extension_of(path));
    return extension != "png" && extension != "jpg" && extension != "jpeg" &&
           open_beside(gltf, path);
}

bool read_buffer(std::vector<unsigned char>* bytes, std::string* /*error*/, const std::string& path,
                 void* gltf) {
    const std::optional<InputFile> file = open_beside(gltf, path);
    const std::string content = file ? file->content() : "";
    bytes->assign(content.begin(), content.end());
    return file.has_value();
}

// A template, because only newer versions of tinygltf have the last callback.
template <class Callbacks>
Callbacks file_callbacks(InputFile& gltf) {
    Callbacks callbacks{};
    callbacks.user_data = &gltf;
    callbacks.FileExists = is_wanted;
    callbacks.ExpandFilePath = [](const std::string& path, void*) { return path; };
    callbacks.ReadWholeFile = read_buffer;
    callbacks.WriteWholeFile = tinygltf::WriteWholeFile;
    if constexpr (requires { callbacks.GetFileSizeInBytes; }) {
        callbacks.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string&,
                                          void*) {
            *size = 1;  // Only compared with its limit; ours is applied in reading.
            return true;
        };
    }
    return callbacks;
}

}  // namespace

tinygltf::Model load_gltf(const InputFile& file) {
    const std::string content = file.content();
    const bool is_binary = content.starts_with("glTF");

    // Our parser goes first: it locates syntax errors, and limits nesting.
    Diagnostics syntax;
    const std::shared_ptr<const Tree> tree =
        parse_json(utf8_text(file.name(), is_binary ? json_chunk_of(content) : content), syntax);
    if (!tree) throw as_fault(syntax);
    refuse_extensions(tree->root());

    tinygltf::TinyGLTF loader;
    InputFile referrer = file;
    loader.SetFsCallbacks(file_callbacks<tinygltf::FsCallbacks>(referrer));
    loader.SetImageLoader([](tinygltf::Image*, int, std::string*, std::string*, int, int,
                             const unsigned char*, int, void*) { return true; },
                          nullptr);
    tinygltf::Model model;
    std::string error;
    std::string warning;
    const std::string folder = path_beside(file.path(), ".");
    const std::string json = is_binary ? "" : JsonWriter().value(tree->root()).take();
    try {
        if (is_binary ? loader.LoadBinaryFromMemory(
                            &model, &error, &warning,
                            reinterpret_cast<const unsigned char*>(content.data()),
                            static_cast<unsigned>(content.size()), folder)
                      : loader.LoadASCIIFromString(&model, &error, &warning, json.data(),
                                                   static_cast<unsigned>(json.size()), folder)) {
            return model;
        }
    } catch (const std::logic_error&) {
        error = "a buffer is empty, or an index is out of range";
    }
    throw Fault(Code::mesh_invalid,
                "cannot read the glTF: " + abridged(split(error, '\n').front(), 200),
                "check that its .bin files are beside it, or export it again");
}

}  // namespace massprop
