#include "massprop/syntax/xml.hpp"

#include <sstream>

#include "massprop/diag/fault.hpp"
#include "massprop/diag/text.hpp"
#include "massprop/syntax/encoding.hpp"

namespace massprop {
namespace {

std::string holdable(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        const std::string_view character = text.substr(0, character_length(text));
        const bool is_allowed = !character.empty() && character != "\xef\xbf\xbe" &&
                                character != "\xef\xbf\xbf" &&
                                (!is_control(text[0]) || text[0] == '\n' || text[0] == '\t');
        safe += is_allowed ? character : "\ufffd";
        text.remove_prefix(std::max<std::size_t>(character.size(), 1));
    }
    return safe;
}

}  // namespace

void set_attribute(pugi::xml_node element, const char* name, std::string_view value) {
    element.append_attribute(name).set_value(holdable(value).c_str());
}

void set_text(pugi::xml_node element, std::string_view text) {
    element.text().set(holdable(text).c_str());
}

std::string xml_file_text(const pugi::xml_document& document) {
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + xml_fragment_text(document);
}

std::string xml_fragment_text(const pugi::xml_node& element) {
    std::ostringstream text;
    element.print(text, "  ");
    return text.str();
}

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
