#include "read/text/xml.hpp"

#include <sstream>

#include "core/diag/fault.hpp"
#include "massprop/diag/text.hpp"
#include "read/text/encoding.hpp"

namespace massprop {
namespace {

// Of the tag, comment or the like that starts at `at`, in a file that is well formed.
std::size_t end_of_markup(std::string_view text, std::size_t at) {
    for (const auto& [opening, closing] :
         {std::pair<std::string_view, std::string_view>{"<!--", "-->"},
          {"<![CDATA[", "]]>"},
          {"<?", "?>"}}) {
        if (text.substr(at).starts_with(opening))
            return text.find(closing, at + opening.size()) + closing.size();
    }
    while (text[at = text.find_first_of("\"'>", at)] != '>') at = text.find(text[at], at + 1) + 1;
    return at + 1;
}

}  // namespace

std::string holdable_in_xml(std::string_view text) {
    if (is_all_ascii(text) && std::ranges::none_of(text, is_control)) return std::string(text);
    std::string safe;
    for (const char c : valid_utf8(text)) {
        const bool is_allowed = !is_control(c) || c == '\n' || c == '\t';
        safe += is_allowed ? std::string_view(&c, 1) : "\ufffd";
    }
    return replaced(replaced(safe, "\xef\xbf\xbe", "\ufffd"), "\xef\xbf\xbf", "\ufffd");
}

void set_attribute(pugi::xml_node element, const char* name, std::string_view value) {
    element.append_attribute(name).set_value(holdable_in_xml(value).c_str());
}

void set_text(pugi::xml_node element, std::string_view text) {
    element.text().set(holdable_in_xml(text).c_str());
}

std::string xml_file_text(const pugi::xml_document& document, const char* indent) {
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + xml_fragment_text(document, indent);
}

std::string xml_fragment_text(const pugi::xml_node& element, const char* indent) {
    std::ostringstream text;
    element.print(text, indent);
    return text.str();
}

namespace {

// A comment splits the text around it in two. False, so that a search goes on to every node.
bool join_following_text(pugi::xml_node node) {
    const auto is_text = [](const pugi::xml_node& other) {
        return other.type() == pugi::node_pcdata || other.type() == pugi::node_cdata;
    };
    if (!is_text(node) || !is_text(node.next_sibling())) return false;
    std::string text = node.value();
    while (is_text(node.next_sibling())) {
        text.append(" ").append(node.next_sibling().value());
        node.parent().remove_child(node.next_sibling());
    }
    node.set_value(text.c_str());
    return false;
}

}  // namespace

XmlFile::XmlFile(Source source) : source_(std::move(source)) {
    const pugi::xml_parse_result result = document_.load_buffer(
        source_.text.data(), source_.text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (result) {
        if (source_.text.find("<!") != std::string::npos) root().find_node(join_following_text);
        return;
    }
    const auto at = static_cast<std::size_t>(result.offset);
    throw Fault(Code::syntax, "the XML isn't well formed: " + lower_case(result.description()),
                "check that the file is whole, and that its tags match",
                place_in(source_.name, source_.text, at, at));
}

Place XmlFile::place_of(const pugi::xml_node& element) const {
    return locate(
        {.node = static_cast<std::uint32_t>(std::max<std::ptrdiff_t>(element.offset_debug(), 0))});
}

Place XmlFile::locate(const Origin& origin) const {
    const std::uint32_t node = origin.node;
    if (node == 0) return {source_.name};
    return place_in(source_.name, source_.text, node - 1,
                    source_.text.find_first_of(" \t\r\n/>", node));
}

Span XmlFile::start_tag_of(const pugi::xml_node& element) const {
    const auto begin = static_cast<std::size_t>(element.offset_debug()) - 1;
    return {begin, end_of_markup(source_.text, begin)};
}

Span XmlFile::span_of(const pugi::xml_node& element) const {
    const std::string& text = source_.text;
    Span span{start_tag_of(element).begin, start_tag_of(element).begin};
    int depth = 0;
    do {
        const std::size_t at = text.find('<', span.end);
        span.end = end_of_markup(text, at);
        if (text[at + 1] == '/') --depth;
        if (std::string_view("/!?").find(text[at + 1]) == std::string_view::npos &&
            text[span.end - 2] != '/')
            ++depth;
    } while (depth > 0);
    return span;
}

}  // namespace massprop
