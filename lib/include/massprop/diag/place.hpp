#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace massprop {

/// Where a problem is, ready to print. Any field may be absent: empty or zero.
struct Place {
    std::string file{};
    std::size_t line = 0;      ///< From 1.
    std::size_t column = 0;    ///< From 1, in characters.
    std::string before{};      ///< The line's text up to the fault, cut short if long,
    std::string marked{};      ///< the fault,
    std::string after{};       ///< and what follows it.
    std::string cell{};        ///< In a workbook: "Budget!D3".
    bool is_unquoted = false;  ///< In a file whose text has been taken out of the model.
};

class Document;

/// What a value was read from; empty for one built in C++. Finding a line and column costs far
/// more than keeping this, so it waits until there is something to report.
struct Origin {
    std::shared_ptr<const Document> document{};
    std::uint32_t node = 0;
    std::uint16_t inner_node = 0;  ///< Within a node that its document has folded.
    std::uint16_t field_size = 0;
    const char* field_text = nullptr;
};

/// A parsed file, which can say where its nodes stand.
class Document {
public:
    virtual ~Document() = default;

    /// The place of the node's field, or of the node itself if it has no such field.
    [[nodiscard]] virtual Place locate(const Origin& origin) const = 0;
};

/// `field` must outlive the result, as a literal does.
inline Origin field_of(Origin object, std::string_view field) {
    object.field_text = field.data();
    object.field_size = static_cast<std::uint16_t>(field.size());
    return object;
}

inline std::string_view field_in(const Origin& origin) {
    return {origin.field_text, origin.field_size};
}

inline Place locate(const Origin& origin) {
    return origin.document ? origin.document->locate(origin) : Place{};
}

}  // namespace massprop
