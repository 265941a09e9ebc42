#include "read/robot/jsbsim/jsbsim_section.hpp"

#include <fmt/format.h>

#include "core/system/paths.hpp"
#include "massprop/diag/text.hpp"

namespace massprop {
namespace {

// A propulsion file may also be among the aircraft's engines, or those of all aircraft.
std::string path_of_section(const Element& section, const Resources& resources) {
    std::string file(section.text("file"));
    if (extension_of(file) != "xml") file += ".xml";
    std::string beside = path_beside(resources.file.path(), file);
    if (section.tag() != "propulsion" || resources.file.has_named(beside)) return beside;
    for (const char* folder : {"Engines/", "engines/", "Engine/", "engine/", "../../engine/"}) {
        if (std::string path = path_beside(resources.file.path(), folder + file);
            resources.file.has_named(path))
            return path;
    }
    return beside;
}

}  // namespace

JsbsimSection::JsbsimSection(Element own, const Resources& resources) : own_(std::move(own)) {
    if (own_.text("file").empty()) return;
    filed_ = open_xml(path_of_section(own_, resources), own_, resources);
    const char* usual_child = own_.tag() == "propulsion" ? "tank" : "emptywt";
    if (filed_.tag() != own_.tag() && !filed_.child(usual_child))
        throw filed_.fault(Code::robot_invalid,
                           fmt::format("the file of <{}> starts with <{}>", own_.tag(),
                                       abridged(filed_.tag(), 200)),
                           fmt::format("name a file whose root is <{}>", own_.tag()));
}

Element JsbsimSection::child(const char* tag) const {
    return own_.child(tag) ? own_.child(tag) : filed_.child(tag);
}

std::vector<Element> JsbsimSection::children(std::string_view tag) const {
    std::vector<Element> all = own_.children(tag);
    for (Element& element : filed_.children(tag)) all.push_back(std::move(element));
    return all;
}

std::string_view JsbsimSection::text(const char* attribute) const {
    return (own_.has(attribute) ? own_ : filed_).text(attribute);
}

}  // namespace massprop
