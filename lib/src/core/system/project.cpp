#include "core/system/project.hpp"

#include <filesystem>

#include "core/system/native_path.hpp"
#include "core/system/paths.hpp"

namespace massprop {

std::vector<std::string> project_of(const std::string& path) {
    const std::vector<std::string> above = folders_above(path);
    for (const std::string& folder : above) {
        std::error_code absent;
        if (std::filesystem::exists(native_path(folder) / ".git", absent)) return {folder};
    }
    return {".", above.empty() ? "." : above.front()};
}

bool is_within(const std::string& path, const std::string& folder) {
    const std::filesystem::path from_folder =
        native_path(file_identity(path)).lexically_relative(native_path(file_identity(folder)));
    return !from_folder.empty() && *from_folder.begin() != "..";
}

}  // namespace massprop
