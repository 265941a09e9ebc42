#include "massprop/load/load.hpp"

#include "massprop/load/loader.hpp"

namespace massprop {

std::optional<Model> load_model(const std::string& path, Diagnostics& diagnostics,
                                const LoadOptions& options) {
    const std::optional<InputFile> file =
        InputFile::open(path, NamedBy::user, Place{}, diagnostics);
    return file ? Loader(options, diagnostics).read(*file) : std::nullopt;
}

std::optional<Model> parse_model(std::string content, const std::string& path,
                                 Diagnostics& diagnostics, const LoadOptions& options) {
    return Loader(options, diagnostics).read(InputFile(path, std::move(content)));
}

}  // namespace massprop
