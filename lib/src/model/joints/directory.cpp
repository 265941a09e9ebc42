#include "model/joints/directory.hpp"

#include <algorithm>

#include "core/diag/limits.hpp"
#include "massprop/diag/text.hpp"

namespace massprop {

Directory::Directory(const Body& body) : body_(body), paths_(paths_of(body)) {
    for (std::uint32_t i = 0; i < paths_.groups.size(); ++i)
        by_path_.try_emplace(paths_.groups[i], Placed{true, i});
    for (std::uint32_t i = 0; i < paths_.parts.size(); ++i)
        by_path_.try_emplace(paths_.parts[i], Placed{false, i});
}

std::optional<Placed> Directory::find(const std::string& path, std::uint32_t group,
                                      const Where& where, Diagnostics& diagnostics) const {
    for (;; group = body_.groups[group].instance.parent) {
        const bool is_root = group == Instance::no_parent;
        const auto found = by_path_.find(is_root ? path : paths_.groups[group] + "/" + path);
        if (found != by_path_.end()) return found->second;
        if (is_root) break;
    }

    std::string hint = "'`compute` `parts`' lists the paths";
    if (diagnostics.errors() <= limits::diagnostics_per_severity) {
        std::vector<std::string_view> all(paths_.groups.begin(), paths_.groups.end());
        all.insert(all.end(), paths_.parts.begin(), paths_.parts.end());
        const auto longer = std::find_if(all.begin(), all.end(), [&](std::string_view other) {
            return other.ends_with("/" + path) || other == path + "[0]";
        });
        if (const auto meant = longer != all.end() ? *longer : closest(path, all))
            hint = "did you mean " + cited(*meant) + "?";
    }
    diagnostics.report(Code::unknown_name, where, "no part or group has the path " + cited(path),
                       hint);
    return std::nullopt;
}

}  // namespace massprop
