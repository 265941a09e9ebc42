#include "massprop/syntax/xml.hpp"

#include "massprop/diag/fault.hpp"
#include "massprop/diag/text.hpp"

namespace massprop {

XmlFile::XmlFile(Source source) : source_(std::move(source)) {
    const pugi::xml_parse_result result = document_.load_buffer(
        source_.text.data(), source_.text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (result) return;
    const auto at = static_cast<std::size_t>(result.offset);
    throw Fault(Code::syntax, "the XML isn't well formed: " + lower_case(result.description()),
                "check that the file is whole, and that its tags match",
                place_in(source_.name, source_.text, at, at));
}

Place XmlFile::place_of(const pugi::xml_node& element) const {
    if (element.offset_debug() < 1) return {source_.name};
    const auto name = static_cast<std::size_t>(element.offset_debug());
    return place_in(source_.name, source_.text, name - 1,
                    name + std::string_view(element.name()).size());
}

}  // namespace massprop
