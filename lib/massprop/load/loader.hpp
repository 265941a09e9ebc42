#pragma once

#include <map>

#include "massprop/load/part_reader.hpp"

namespace massprop {

/// Follows the references of one model to other files, and reads each of them once.
class Loader {
public:
    Loader(const LoadOptions& options, Diagnostics& diagnostics)
        : diagnostics_(diagnostics),
          errors_before_(diagnostics.errors()),
          meshes_(options.meshes, diagnostics) {}

    MeshLibrary& meshes() { return meshes_; }

    /// None if there has been any error.
    std::optional<Model> read(const InputFile& file);

    /// The same for a tree, which stands at `path`.
    std::optional<Model> read(const Tree& tree, const std::string& path);

private:
    struct OpenFile {
        std::string path;
        std::string identity;
    };

    std::shared_ptr<const Tree> parse(const InputFile& file, const Where& reference);
    Model read_file_model(const Tree& tree, const std::string& path, std::size_t depth);
    const Included* include(const Node& reference, std::size_t depth);
    bool can_open(const OpenFile& file, const Node& reference);

    Diagnostics& diagnostics_;
    std::size_t errors_before_;
    MeshLibrary meshes_;
    std::vector<OpenFile> open_files_;
    std::map<std::string, std::optional<Included>> included_;  // By identity; empty if it failed.
};

}  // namespace massprop
