#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <string_view>
#include <vector>

#include "read/robot/element.hpp"

namespace massprop {

/// The attributes and children that a format's elements may have, so that a mistake which would
/// silently drop one can be named. Each list is of words with spaces between:
///
///     inertial      bears on the answer, and may come once
///     link*         bears on the answer, and may repeat
///     ~visual       can't change the answer, so a mistake in it or within it is only a note
///     origin|pose   is `origin`, for which `pose` is a likely mistake
///
/// Only elements with a row are looked into. A name with a namespace, or unlike any known one in
/// both spelling and contents, is taken for a vendor's extension.
class Vocabulary {
public:
    /// The text must outlive the vocabulary, as literals do.
    struct Row {
        std::string_view tags;  ///< "inertial", or "joint/origin" for one parent only; or several.
        std::string_view attributes;
        std::string_view children{};
    };

    struct Word {
        std::string_view name;
        std::vector<std::string_view> mistakes;
        bool matters;
        bool repeats;
    };

    struct Entry {
        std::vector<Word> attributes;
        std::vector<Word> children;
    };

    Vocabulary(std::initializer_list<Row> rows);

    /// Null for an element that has no row.
    [[nodiscard]] const Entry* entry_for(std::string_view parent, std::string_view tag) const;

private:
    std::map<std::pair<std::string_view, std::string_view>, Entry> entries_;
};

/// Whether a child that is declared with `~` bears on the answer after all, in this element.
using MattersHere = std::function<bool(const Element& holder, std::string_view child)>;

/// Reports what is misspelt, misplaced or doubled in `element` and all within it. Of a doubled
/// child or attribute, the first is said to count.
void check_vocabulary(const Element& element, const Vocabulary& vocabulary,
                      Diagnostics& diagnostics, const MattersHere& matters_here = {});

}  // namespace massprop
