#include "read/robot/vocabulary.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "massprop/diag/text.hpp"

namespace massprop {
namespace {

std::vector<Vocabulary::Word> declared_words(std::string_view list) {
    std::vector<Vocabulary::Word> words;
    for (std::string_view text : split(list, ' ')) {
        if (text.empty()) continue;
        const bool matters = !text.starts_with('~');
        const bool repeats = text.ends_with('*');
        text.remove_prefix(matters ? 0 : 1);
        text.remove_suffix(repeats ? 1 : 0);
        const std::vector<std::string_view> names = split(text, '|');
        words.push_back({names.front(), {names.begin() + 1, names.end()}, matters, repeats});
    }
    return words;
}

// Such as an origin of "0 0 0", whose loss changes nothing. A single zero could replace a default.
bool is_zero_vector(const pugi::xml_node& element) {
    std::string values = element.child_value();
    for (const pugi::xml_attribute attribute : element.attributes()) values += attribute.value();
    return element.first_child() == element.last_child() && *element.first_child().name() == 0 &&
           values.find_first_not_of("0.- ") == std::string::npos &&
           split(trimmed(values), ' ').size() >= 3;
}

class VocabularyCheck {
public:
    VocabularyCheck(const Vocabulary& vocabulary, const MattersHere& matters_here,
                    Diagnostics& diagnostics)
        : vocabulary_(vocabulary), matters_here_(matters_here), diagnostics_(diagnostics) {}

    void enter(const Element& element, bool matters) {
        const Entry* entry = vocabulary_.entry_for(element.node().parent().name(), element.tag());
        if (entry == nullptr) return;
        open_.push_back({element, entry, matters});
        check_attributes(element, *entry);
        check_children(element, *entry);
        open_.pop_back();
    }

private:
    using Word = Vocabulary::Word;
    using Entry = Vocabulary::Entry;

    struct Level {
        Element element;
        const Entry* entry;
        bool matters;
    };

    // A child or an attribute.
    struct Term {
        std::string_view name;
        bool is_attribute;

        [[nodiscard]] std::string shown() const {
            return is_attribute ? cited(name) : "<" + abridged(name, 200) + ">";
        }
    };

    // What a stray name was meant as.
    struct Intent {
        std::string hint;
        bool matters;
        bool is_met;  // The right thing is there too, so nothing was lost.
    };

    // Remembered, since each of many strays would search its siblings again.
    bool is_in(const pugi::xml_node& holder, const Term& term) {
        const auto [found, is_new] = present_.try_emplace({holder, term.name, term.is_attribute});
        if (const std::string name(term.name); is_new)
            found->second = term.is_attribute ? !holder.attribute(name.c_str()).empty()
                                              : !holder.child(name.c_str()).empty();
        return found->second;
    }

    [[nodiscard]] bool matters_in(const Level& level, const Word& word) const {
        return level.matters &&
               (word.matters || (matters_here_ && matters_here_(level.element, word.name)));
    }

    void check_attributes(const Element& element, const Entry& entry) {
        for (const pugi::xml_attribute attribute : element.node().attributes()) {
            const Word* word = find_named(entry.attributes, attribute.name());
            if (word == nullptr) {
                report_stray({attribute.name(), true}, element);
            } else if (const pugi::xml_attribute first = element.node().attribute(attribute.name());
                       first != attribute && word->matters) {
                report_repeat({word->name, true}, element,
                              std::string_view(first.value()) == attribute.value());
            }
        }
    }

    void check_children(const Element& element, const Entry& entry) {
        std::map<const Word*, std::string> first_texts;
        for (const Element& child : element.children()) {
            const Word* word = find_named(entry.children, child.tag());
            if (word == nullptr) {
                report_stray({child.tag(), false}, child);
                continue;
            }
            if (word->matters && !word->repeats) {
                const auto [first, is_first] = first_texts.try_emplace(word);
                if (!is_first) {
                    if (first->second.empty())
                        first->second =
                            xml_fragment_text(element.node().child(child.node().name()));
                    report_repeat({word->name, false}, child,
                                  first->second == xml_fragment_text(child.node()));
                    continue;
                }
            }
            enter(child, matters_in(open_.back(), *word));
        }
    }

    void report_repeat(const Term& term, const Element& at, bool is_same) {
        const Level& level = open_.back();
        diagnostics_.report(
            level.matters && !is_same ? Severity::warning : Severity::note, Code::element_repeated,
            at.origin(),
            fmt::format("<{}> has a second {}, and only the first counts", level.element.tag(),
                        term.shown()),
            is_same ? "they are the same; remove one" : "remove one, or merge them");
    }

    void report_stray(const Term& term, const Element& at) {
        if (term.name.find(':') != std::string_view::npos || term.name == "xmlns") return;
        std::optional<Intent> intent = as_meant(misspelt_word(term), term.is_attribute);
        if (const std::optional<Intent> moved = as_misplaced(term);
            moved && (!intent || intent->is_met || !intent->matters))
            intent = moved;
        if (!intent && !term.is_attribute) intent = as_meant(word_with_contents_of(at), false);
        if (!intent || (intent->is_met && term.is_attribute && !intent->matters)) return;
        const bool is_loss =
            intent->matters && !intent->is_met && (term.is_attribute || !is_zero_vector(at.node()));
        diagnostics_.report(is_loss ? Severity::warning : Severity::note, Code::element_unknown,
                            at.origin(),
                            fmt::format("{} means nothing in <{}>, and is ignored", term.shown(),
                                        open_.back().element.tag()),
                            intent->hint);
    }

    bool is_met(const Word& word, bool is_attribute) {
        return !word.repeats && is_in(open_.back().element.node(), {word.name, is_attribute});
    }

    std::optional<Intent> as_meant(const Word* word, bool is_attribute) {
        if (word == nullptr) return std::nullopt;
        return Intent{"did you mean " + Term{word->name, is_attribute}.shown() + "?",
                      matters_in(open_.back(), *word), is_met(*word, is_attribute)};
    }

    const Word* misspelt_word(const Term& term) {
        const Entry& entry = *open_.back().entry;
        const std::vector<Word>& words = term.is_attribute ? entry.attributes : entry.children;
        std::vector<std::string_view> names;
        for (const Word& word : words) {
            if (std::any_of(word.mistakes.begin(), word.mistakes.end(),
                            [&](std::string_view name) { return same_name(name, term.name); }))
                return &word;
            names.push_back(word.name);
        }
        // Of two that are as near, it is more likely the one that is missing.
        std::stable_partition(names.begin(), names.end(), [&](std::string_view name) {
            return !is_met(*find_named(words, name), term.is_attribute);
        });
        return find_named(words, closest(term.name, names).value_or(""));
    }

    // However it is spelt, what holds a <mass> and an <inertia> was meant as an <inertial>.
    const Word* word_with_contents_of(const Element& stray) {
        const Level& level = open_.back();
        for (const Word& word : level.entry->children) {
            const Entry* entry = vocabulary_.entry_for(level.element.tag(), word.name);
            if (entry == nullptr || !word.matters || word.repeats || is_met(word, false)) continue;
            const auto is_held = [&](const Word& inner) {
                return inner.matters && is_in(stray.node(), {inner.name, false});
            };
            if (std::count_if(entry->children.begin(), entry->children.end(), is_held) >= 2)
                return &word;
        }
        return nullptr;
    }

    // The name's home may be one of the nearest enclosing elements, or a child of one.
    std::optional<Intent> as_misplaced(const Term& term) {
        constexpr std::size_t reach = 3;
        for (std::size_t up = 1; up <= std::min(reach, open_.size()); ++up) {
            const Level& level = open_[open_.size() - up];
            const pugi::xml_node node = level.element.node();
            if (auto intent = as_held_by(term.name, *level.entry, node.name(), node, level.matters))
                return intent;
            for (const Word& child : level.entry->children) {
                const Entry* entry = vocabulary_.entry_for(node.name(), child.name);
                if (entry == nullptr || !child.matters) continue;
                // One that repeats would be any of many, so it is no home for a distant attribute,
                // nor for a child of something that doesn't matter.
                if (child.repeats && up > 1 && (term.is_attribute || !open_.back().matters))
                    continue;
                if (auto intent = as_held_by(term.name, *entry, child.name, only_child(node, child),
                                             level.matters))
                    return intent;
            }
        }
        return std::nullopt;
    }

    pugi::xml_node only_child(const pugi::xml_node& holder, const Word& word) {
        const auto [found, is_new] = only_children_.try_emplace({holder, word.name});
        if (is_new && !word.repeats) found->second = holder.child(std::string(word.name).c_str());
        return found->second;
    }

    std::optional<Intent> as_held_by(std::string_view name, const Entry& entry,
                                     std::string_view tag, const pugi::xml_node& holder,
                                     bool matters) {
        for (const bool is_attribute : {false, true}) {
            const Word* word = find_named(is_attribute ? entry.attributes : entry.children, name);
            if (word == nullptr || !word->matters) continue;
            const bool is_there = !word->repeats && is_in(holder, {name, is_attribute});
            return Intent{fmt::format("it belongs in <{}>, as {}", tag,
                                      is_attribute ? "an attribute" : "a child"),
                          matters && !is_there, is_there};
        }
        return std::nullopt;
    }

    const Vocabulary& vocabulary_;
    const MattersHere& matters_here_;
    Diagnostics& diagnostics_;
    std::vector<Level> open_;
    std::map<std::tuple<pugi::xml_node, std::string_view, bool>, bool> present_;
    std::map<std::pair<pugi::xml_node, std::string_view>, pugi::xml_node> only_children_;
};

}  // namespace

Vocabulary::Vocabulary(std::initializer_list<Row> rows) {
    for (const Row& row : rows) {
        for (const std::string_view path : split(row.tags, ' ')) {
            const std::vector<std::string_view> tags = split(path, '/');
            entries_[{tags.size() > 1 ? tags.front() : "", tags.back()}] = {
                declared_words(row.attributes), declared_words(row.children)};
        }
    }
}

const Vocabulary::Entry* Vocabulary::entry_for(std::string_view parent,
                                               std::string_view tag) const {
    auto found = entries_.find({parent, tag});
    if (found == entries_.end()) found = entries_.find({"", tag});
    return found == entries_.end() ? nullptr : &found->second;
}

void check_vocabulary(const Element& element, const Vocabulary& vocabulary,
                      Diagnostics& diagnostics, const MattersHere& matters_here) {
    VocabularyCheck(vocabulary, matters_here, diagnostics).enter(element, true);
    const pugi::xml_node next = element.node().next_sibling();
    if (element.node() == element.file().root() && next.type() == pugi::node_element)
        diagnostics.report(Code::element_repeated, element.file().place_of(next),
                           "the file has a second root element, and only the first counts",
                           "merge them, or give each a file");
}

}  // namespace massprop
