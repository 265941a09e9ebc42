#include "massprop/load/load.hpp"

#include "massprop/load/loader.hpp"
#include "massprop/system/files.hpp"

namespace massprop {

std::optional<Model> load_model(const std::string& path, Diagnostics& diagnostics) {
    std::optional<std::string> content =
        read_file(path, NamedBy::user, Place{display_name(path)}, diagnostics);
    return content ? parse_model(std::move(*content), path, diagnostics) : std::nullopt;
}

std::optional<Model> parse_model(std::string content, const std::string& path,
                                 Diagnostics& diagnostics) {
    Loader loader(diagnostics);
    const std::shared_ptr<const Tree> tree = loader.parse(std::move(content), path);
    return tree ? loader.read(*tree, path) : std::nullopt;
}

}  // namespace massprop
