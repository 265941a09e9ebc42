#include "read/mesh/mesh_scene.hpp"

#include <set>

#include "massprop/diag/text.hpp"

namespace massprop {

// Only the last "*" ever needs to take more, so there is no recursion.
bool fits_pattern(std::string_view pattern, std::string_view name) {
    std::size_t after_star = std::string_view::npos;
    std::size_t star_end = 0;
    std::size_t p = 0;
    for (std::size_t n = 0; n < name.size();) {
        const bool has_more = p < pattern.size();
        if (has_more && pattern[p] == '*') {
            after_star = ++p;
            star_end = n;
        } else if (has_more && pattern[p] == '?') {
            ++p;
            while (++n < name.size() && continues_character(name[n])) {
            }
        } else if (has_more && pattern[p] == name[n]) {
            ++p;
            ++n;
        } else if (after_star != std::string_view::npos) {
            p = after_star;
            n = ++star_end;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*', p) == std::string_view::npos;
}

Matches matches_of(std::string_view pattern, const MeshScene& scene) {
    const bool may_be_path = pattern.find('/') != std::string_view::npos;
    Matches found;
    for (const MeshNode& node : scene.nodes) {
        const std::size_t index = found.of_nodes.size();
        std::size_t match = node.parent == no_piece ? no_piece : found.of_nodes[node.parent];
        if (match == no_piece && (fits_pattern(pattern, node.name) ||
                                  (may_be_path && fits_pattern(pattern, path_of(index, scene)))))
            match = index;
        found.of_nodes.push_back(match);
        found.is_empty &= match == no_piece;
    }
    for (const MeshRun& run : scene.runs) {
        std::size_t match = run.node == no_piece ? no_piece : found.of_nodes[run.node];
        if (match == no_piece && run.material != no_piece &&
            fits_pattern(pattern, scene.materials[run.material]))
            match = scene.nodes.size() + run.material;
        found.of_runs.push_back(match);
        found.is_empty &= match == no_piece;
    }
    return found;
}

const std::string& name_of_match(std::size_t match, const MeshScene& scene) {
    return match < scene.nodes.size() ? scene.nodes[match].name
                                      : scene.materials[match - scene.nodes.size()];
}

std::vector<std::string_view> names_in(const MeshScene& scene) {
    std::vector<std::string_view> names;
    std::set<std::string_view> seen;
    for (std::size_t i = 0; i < scene.nodes.size() + scene.materials.size(); ++i) {
        if (seen.insert(name_of_match(i, scene)).second)
            names.emplace_back(name_of_match(i, scene));
    }
    return names;
}

std::string path_of(std::size_t node, const MeshScene& scene) {
    const MeshNode& own = scene.nodes[node];
    return own.parent == no_piece ? own.name : path_of(own.parent, scene) + "/" + own.name;
}

std::vector<Triangle> triangles_in(std::span<const std::size_t> runs, const MeshScene& scene,
                                   std::span<const Triangle> all) {
    std::vector<Triangle> triangles;
    for (const std::size_t index : runs) {
        const auto own = all.subspan(scene.runs[index].first, scene.runs[index].count);
        triangles.insert(triangles.end(), own.begin(), own.end());
    }
    return triangles;
}

}  // namespace massprop
