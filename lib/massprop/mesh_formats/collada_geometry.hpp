#pragma once

#include <unordered_map>
#include <vector>

#include "massprop/mesh/triangle.hpp"
#include "massprop/syntax/xml.hpp"

namespace massprop {

/// A COLLADA file, and what its references lead to.
class ColladaFile : public XmlFile {
public:
    explicit ColladaFile(Source source);

    /// The element that an attribute such as url="#id" names. Exporters give one id to elements of
    /// different kinds, so it takes the `kind` too.
    [[nodiscard]] pugi::xml_node follow(const pugi::xml_node& from, const char* attribute,
                                        std::string_view kind) const;

private:
    std::unordered_map<std::string, pugi::xml_node> elements_;  // By "kind#id".
};

std::vector<Triangle> triangles_of(const pugi::xml_node& geometry, const ColladaFile& file);

}  // namespace massprop
