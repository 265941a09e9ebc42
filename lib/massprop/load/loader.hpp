#pragma once

#include <map>
#include <memory>
#include <string>

#include "massprop/load/load.hpp"
#include "massprop/load/mesh_library.hpp"
#include "massprop/syntax/tree.hpp"
#include "massprop/system/input_file.hpp"

namespace massprop {

/// The files of one model. Each is read once, however often the model is built from them.
class Sources {
public:
    explicit Sources(const LoadOptions& options)
        : files_(std::make_shared<FileSet>(FileSet{options.root})),
          meshes_(options.meshes, files_) {}

    [[nodiscard]] const std::shared_ptr<FileSet>& files() const { return files_; }

    MeshLibrary& meshes() { return meshes_; }

    /// A model file or a parts table that another file names. Null after an error.
    std::shared_ptr<const Tree> tree_at(const std::string& path, const std::string& identity,
                                        const Where& reference, Diagnostics& diagnostics);

private:
    std::shared_ptr<FileSet> files_;
    MeshLibrary meshes_;
    std::map<std::string, std::shared_ptr<const Tree>> trees_;  // By identity.
};

/// The design in a model file or a parts table. None if there has been any error.
std::optional<Design> read_design(const InputFile& file, std::shared_ptr<Sources> sources,
                                  Diagnostics& diagnostics);

/// The design in a tree, which stands at `path`. Its models are named `name` unless it says
/// otherwise.
Design design_of(std::shared_ptr<const Tree> tree, const std::string& path, const std::string& name,
                 std::shared_ptr<Sources> sources);

}  // namespace massprop
