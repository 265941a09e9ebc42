#include "massprop/load/loader.hpp"

#include <fmt/core.h>

#include "massprop/diag/limits.hpp"
#include "massprop/diag/text.hpp"
#include "massprop/load/model_reader.hpp"
#include "massprop/mesh_formats/formats.hpp"
#include "massprop/model/evaluate.hpp"
#include "massprop/syntax/encoding.hpp"
#include "massprop/syntax/json_parser.hpp"
#include "massprop/system/files.hpp"

namespace massprop {

std::shared_ptr<const Tree> Loader::parse(const InputFile& file, const Where& reference) {
    diagnostics_.progress("reading " + file.name());
    std::optional<std::string> content = reporting(reference, diagnostics_, [&] {
        if (!is_mesh_file(file)) return file.content();
        throw Fault(Code::wrong_type, cited(file.name()) + " is a mesh, not a model",
                    R"(name it in a part: {"shape": "mesh", "file": ...})");
    });
    std::optional<Source> source =
        content ? decode_text(file.name(), std::move(*content), diagnostics_) : std::nullopt;
    return source ? parse_json(std::move(*source), diagnostics_) : nullptr;
}

std::optional<Model> Loader::read(const InputFile& file) {
    const std::shared_ptr<const Tree> tree = parse(file, Place{file.name()});
    return tree ? read(*tree, file.path()) : std::nullopt;
}

std::optional<Model> Loader::read(const Tree& tree, const std::string& path) {
    Model model = read_file_model(tree, path, 0);
    if (diagnostics_.errors() > errors_before_) {
        validate(model, diagnostics_);
        return std::nullopt;
    }
    if (model.name.empty()) model.name = stem_of(path);
    return model;
}

Model Loader::read_file_model(const Tree& tree, const std::string& path, std::size_t depth) {
    PartReading reading{{diagnostics_}};
    reading.include = [this](const Node& reference, std::size_t inner_depth) {
        return include(reference, inner_depth);
    };
    reading.meshes = [this, &path](const Node& reference, const MeshRequest& request) {
        return meshes_.load(path_beside(path, reference.string()), reference.origin(), request);
    };
    open_files_.push_back({path, file_identity(path)});
    Model model = read_model(tree.root(), reading, depth);
    open_files_.pop_back();
    return model;
}

const Included* Loader::include(const Node& reference, std::size_t depth) {
    const std::string path = path_beside(open_files_.back().path, reference.string());
    const OpenFile file{path, file_identity(path)};
    if (!can_open(file, reference)) return nullptr;

    const auto [entry, is_new] = included_.try_emplace(file.identity);
    if (is_new) {
        const std::optional<InputFile> input =
            InputFile::open(path, NamedBy::file, reference.origin(), diagnostics_);
        if (const std::shared_ptr<const Tree> tree =
                input ? parse(*input, reference.origin()) : nullptr) {
            Model model = read_file_model(*tree, path, depth);
            entry->second =
                Included{std::make_shared<const Group>(
                             Group{std::move(model.parts), std::move(model.points)}),
                         tree->root().find("axes") ? std::optional(model.axes) : std::nullopt,
                         std::move(model.notes.allow)};
        }
    }
    return entry->second ? &*entry->second : nullptr;
}

bool Loader::can_open(const OpenFile& file, const Node& reference) {
    std::string cycle;
    for (const OpenFile& open : open_files_) {
        if (!cycle.empty() || open.identity == file.identity) cycle += open.path + " -> ";
    }
    if (!cycle.empty()) {
        diagnostics_.report(
            Code::include_cycle, reference.origin(),
            fmt::format("{} includes itself: {}{}", cited(file.path), cycle, file.path),
            "remove one of these includes");
        return false;
    }
    if (open_files_.size() <= limits::include_depth) return true;
    diagnostics_.report(
        Code::limit_exceeded, reference.origin(),
        fmt::format("includes are nested past the limit of {}", limits::include_depth),
        "include the files from fewer levels");
    return false;
}

}  // namespace massprop
