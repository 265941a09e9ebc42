#pragma once

#include <map>

#include "massprop/load/part_reader.hpp"

namespace massprop {

/// Follows the references of one model to other files, and reads each of them once.
class Loader {
public:
    explicit Loader(Diagnostics& diagnostics)
        : diagnostics_(diagnostics), errors_before_(diagnostics.errors()) {}

    /// Null after a syntax error.
    std::shared_ptr<const Tree> parse(std::string content, const std::string& path);

    /// The model in `tree`, which stands at `path`. None if there has been any error.
    std::optional<Model> read(const Tree& tree, const std::string& path);

private:
    struct OpenFile {
        std::string path;
        std::string identity;
    };

    Model read_file_model(const Tree& tree, const std::string& path, std::size_t depth);
    const Included* include(const Node& reference, std::size_t depth);
    bool can_open(const OpenFile& file, const Node& reference);

    Diagnostics& diagnostics_;
    std::size_t errors_before_;
    std::vector<OpenFile> open_files_;
    std::map<std::string, std::optional<Included>> included_;  // By identity; empty if it failed.
};

}  // namespace massprop
