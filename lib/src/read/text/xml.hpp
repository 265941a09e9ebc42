#pragma once

#include <string>
#include <string_view>

#include <pugixml.hpp>

#include "core/diag/source.hpp"
#include "read/text/tree.hpp"

namespace massprop {

/// A parsed XML file whose elements know their places. Entities that a DOCTYPE defines aren't
/// expanded, and nothing outside the file is read.
class XmlFile : public Document {
public:
    /// Throws a Fault if it isn't well formed.
    explicit XmlFile(Source source);

    [[nodiscard]] pugi::xml_node root() const { return document_.document_element(); }
    [[nodiscard]] Place place_of(const pugi::xml_node& element) const;

    /// An element goes by the offset of its name.
    [[nodiscard]] Place locate(const Origin& origin) const override;

    [[nodiscard]] const Source& source() const { return source_; }

    /// From the element's "<" to the end of its start tag, and to the end of all of it.
    [[nodiscard]] Span start_tag_of(const pugi::xml_node& element) const;
    [[nodiscard]] Span span_of(const pugi::xml_node& element) const;

private:
    Source source_;
    pugi::xml_document document_;
};

/// With U+FFFD for what XML can't hold, such as a control character.
std::string holdable_in_xml(std::string_view text);

/// These add an attribute or text, made so.
void set_attribute(pugi::xml_node element, const char* name, std::string_view value);
void set_text(pugi::xml_node element, std::string_view text);

/// Indented, in UTF-8. A whole file starts with a declaration.
std::string xml_file_text(const pugi::xml_document& document, const char* indent = "  ");
std::string xml_fragment_text(const pugi::xml_node& element, const char* indent = "  ");

/// An element's or attribute's name without its namespace prefix.
template <class Named>
std::string_view local_name(const Named& named) {
    const std::string_view name = named.name();
    return name.substr(name.find(':') + 1);
}

}  // namespace massprop
