#include "read/mesh/xml_numbers.hpp"

#include <fmt/format.h>

#include "massprop/diag/text.hpp"
#include "read/mesh/text_stream.hpp"

namespace massprop {

std::vector<double> numbers_in(std::string_view text, const pugi::xml_node& element,
                               const XmlFile& file) {
    std::vector<double> numbers;
    while (!(text = trimmed(text)).empty()) {
        const std::string_view word(text.begin(), std::find_if(text.begin(), text.end(), is_space));
        const std::optional<double> number = parse_real(word);
        if (!number)
            throw damaged("expected a finite number, but found " + cited(word),
                          file.place_of(element));
        numbers.push_back(*number);
        text.remove_prefix(word.size());
    }
    return numbers;
}

std::vector<double> numbers_in(std::string_view text, std::size_t count,
                               const pugi::xml_node& element, const XmlFile& file) {
    std::vector<double> numbers = numbers_in(text, element, file);
    if (numbers.size() != count)
        throw damaged(
            fmt::format("expected {}, but found {}", counted(count, "number"), numbers.size()),
            file.place_of(element));
    return numbers;
}

double number_attribute(const pugi::xml_node& element, const char* name, const XmlFile& file) {
    const std::string_view text = trimmed(element.attribute(name).value());
    if (const std::optional<double> number = parse_real(text)) return *number;
    throw damaged(fmt::format("expected a finite number for '{}', but found {}", name, cited(text)),
                  file.place_of(element));
}

std::size_t vertex_index(double index, std::size_t count, const pugi::xml_node& element,
                         const XmlFile& file) {
    if (index >= 0 && index < static_cast<double>(count) && index == std::floor(index))
        return static_cast<std::size_t>(index);
    throw damaged(fmt::format("vertex {} is out of range: the mesh has {}", index, count),
                  file.place_of(element));
}

}  // namespace massprop
