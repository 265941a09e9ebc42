#include "read/text/signs.hpp"

#include <algorithm>

#include "core/system/paths.hpp"
#include "massprop/diag/text.hpp"
#include "read/text/encoding.hpp"

namespace massprop {

Signs::Signs(const InputFile& opened, Diagnostics& diagnostics)
    : file(opened),
      extension(lower_case(extension_of(file.path()))),
      bytes(file.head(4096)),
      diagnostics_(diagnostics) {
    Diagnostics ignored;
    if (const std::optional<Source> start = decode_text("", bytes, ignored))
        text = lower_case(trimmed(start->text));
}

bool Signs::has_extension(std::string_view list) const {
    const std::vector<std::string_view> names = split(list, ' ');
    return !extension.empty() && std::find(names.begin(), names.end(), extension) != names.end();
}

bool Signs::has_line(std::string_view word, std::string_view next) const {
    const std::string_view start = text.empty() ? bytes : text;
    for (std::size_t at = 0; (at = start.find(word, at)) != std::string_view::npos; ++at) {
        const std::size_t before = at == 0 ? at : start.find_last_not_of(" \t", at - 1);
        const bool starts_line =
            at == 0 || before == std::string_view::npos || is_space(start[before]);
        const std::string_view rest = start.substr(at + word.size());
        if (starts_line && !rest.empty() && is_space(rest.front()) &&
            trimmed(rest).find_first_of(next) == 0)
            return true;
    }
    return false;
}

InputFile Signs::as_narrow_text() const {
    return !text.empty() && has_zero_byte()
               ? file.holding(utf8_text(file.name(), file.content()).text)
               : file;
}

Source& Signs::source() {
    if (!source_) source_ = utf8_text(file.name(), file.content(), &diagnostics_);
    return *source_;
}

const std::shared_ptr<const XmlFile>& Signs::xml() {
    if (!xml_) xml_ = std::make_shared<const XmlFile>(source());
    return xml_;
}

}  // namespace massprop
