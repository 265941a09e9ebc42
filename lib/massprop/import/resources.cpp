#include "massprop/import/resources.hpp"

#include "massprop/diag/text.hpp"
#include "massprop/syntax/encoding.hpp"
#include "massprop/system/paths.hpp"

namespace massprop {
namespace {

// A package's folder needn't have its name, but its manifest does.
bool is_package(const std::string& folder, std::string_view name, const Resources& resources) {
    if (folder.ends_with("/" + std::string(name))) return true;
    const std::string manifest = folder + "/package.xml";
    Diagnostics unreadable;
    const std::optional<InputFile> file =
        is_regular_file(manifest) ? resources.file.open_named(manifest, unreadable) : std::nullopt;
    return file &&
           file->head(65'536).find("<name>" + std::string(name) + "</name>") != std::string::npos;
}

std::vector<std::string> search_folders(const std::string& referrer, const Resources& resources) {
    std::vector<std::string> folders = resources.package_paths;
    for (std::string& folder : folders) {
        if (folder.size() > 1 && folder.ends_with('/')) folder.pop_back();
    }
    for (std::string& folder : folders_above(referrer)) folders.push_back(std::move(folder));
    for (const char* variable : {"ROS_PACKAGE_PATH", "GZ_SIM_RESOURCE_PATH",
                                 "IGN_GAZEBO_RESOURCE_PATH", "GAZEBO_MODEL_PATH", "SDF_PATH"}) {
        for (std::string& folder : folders_in(variable)) folders.push_back(std::move(folder));
    }
    for (const std::string& prefix : folders_in("AMENT_PREFIX_PATH"))
        folders.push_back(prefix + "/share");
    return folders;
}

}  // namespace

std::string find_resource(std::string_view uri, const Element& reference,
                          const Resources& resources, const std::string& inner) {
    const std::string& referrer = reference.file().source().name;
    const std::size_t mark = uri.find("://");
    const std::string_view scheme = mark == std::string_view::npos ? "file" : uri.substr(0, mark);
    const std::string rest =
        std::string(uri.substr(mark == std::string_view::npos ? 0 : mark + 3)) +
        (inner.empty() ? "" : "/" + inner);
    if (scheme == "file") return path_beside(referrer, rest);
    if (scheme != "package" && scheme != "model")
        throw reference.fault(Code::file_unreadable,
                              cited(uri) + " isn't a local file, and nothing is downloaded",
                              "fetch it yourself, and name it with model:// or a path");

    const std::size_t slash = std::min(rest.find('/'), rest.size());
    for (const std::string& folder : search_folders(referrer, resources)) {
        if (std::string own = folder + rest.substr(slash);
            is_regular_file(own) && is_package(folder, rest.substr(0, slash), resources))
            return own;
        if (std::string within = folder + "/" + rest; is_regular_file(within)) return within;
    }
    throw reference.fault(
        Code::file_unreadable, "cannot find " + cited(uri),
        "name the folder that holds " + cited(rest.substr(0, slash)) + " with --package-path");
}

Element open_xml(const std::string& path, const Element& reference, const Resources& resources) {
    Diagnostics failure;
    const std::optional<InputFile> file = resources.file.open_named(path, failure);
    if (file) return parse_xml(utf8_text(path, file->content()));
    const Fault fault = as_fault(failure);
    throw reference.fault(fault.code, fault.what(), fault.hint);
}

}  // namespace massprop
