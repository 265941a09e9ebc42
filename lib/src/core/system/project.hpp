#pragma once

#include <string>
#include <vector>

namespace massprop {

/// The folders whose files belong with the one that the user named: the git checkout that holds it,
/// or without one, its own folder and the current one.
std::vector<std::string> project_of(const std::string& path);

/// Links are followed first, so that none leads out.
bool is_within(const std::string& path, const std::string& folder);

}  // namespace massprop
