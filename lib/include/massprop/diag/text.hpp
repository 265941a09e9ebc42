#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Small functions on text, with which the library and its front ends word their messages.
namespace massprop {

// These ignore the locale, unlike <cctype>.
constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}
constexpr bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}
constexpr bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}
constexpr bool is_ascii(char c) {
    return static_cast<unsigned char>(c) < 0x80;
}
constexpr bool is_control(char c) {
    return static_cast<unsigned char>(c) < 0x20 || c == 0x7f;
}
constexpr char to_lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

/// True for every byte of a UTF-8 character but its first.
constexpr bool continues_character(char c) {
    return (static_cast<unsigned char>(c) & 0xc0U) == 0x80;
}

bool is_all_ascii(std::string_view text);
std::size_t count_characters(std::string_view utf8);

/// Without outer white space, no-break spaces included.
std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);

/// Equal but for letter case and outer spaces.
bool same_name(std::string_view a, std::string_view b);

/// The trimmed pieces between separators; one empty piece for empty text.
std::vector<std::string_view> split(std::string_view text, char separator);

/// With `to` for every `from`, which isn't empty.
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

/// Cut to about `bytes`, at a character's end, with "..." if anything is lost.
std::string abridged(std::string_view text, std::size_t bytes);

/// With a space for each control character, so that a name can't move the cursor or start a line.
std::string printable(std::string_view text);

/// A user's text as messages cite it: in quotes, and abridged.
std::string cited(std::string_view text);

/// "a, b or c"
std::string listed(std::span<const std::string_view> names, std::string_view conjunction = "or");

/// "0.25%" or "12%", without its sign.
std::string two_digit_percent(double share);

/// "1 hole", "2 holes"
std::string counted(std::size_t count, std::string_view noun);

/// The name that `typed` is most likely a mistake for, if any is near enough.
std::optional<std::string_view> closest(std::string_view typed,
                                        std::span<const std::string_view> names);

/// The remedy for an unknown name: "did you mean 'x'?", or else the names to choose from.
std::string suggestion(std::string_view typed, std::span<const std::string_view> names);

/// The `name` of each row of a table.
template <class Rows>
std::vector<std::string_view> names_of(const Rows& rows) {
    std::vector<std::string_view> names;
    names.reserve(rows.size());
    for (const auto& row : rows) names.emplace_back(row.name);
    return names;
}

/// The row of a table with this `name`, or null.
template <class Rows>
const typename Rows::value_type* find_named(const Rows& rows, std::string_view name) {
    for (const auto& row : rows) {
        if (row.name == name) return &row;
    }
    return nullptr;
}

}  // namespace massprop
