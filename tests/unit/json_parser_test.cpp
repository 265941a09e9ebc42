#include "read/text/json_parser.hpp"

#include "read/text/json_writer.hpp"
#include "support.hpp"

namespace massprop::test {

TEST_CASE("every node knows its own text, around comments and trailing commas") {
    Diagnostics diagnostics;
    const auto tree = parse_json(
        {"t", "/* , */ {\"a\\\",]\" : [-1.5e3,true , null,// ]\r 7 /**/, ],\r\n \"é\":{\"b\":0},}"},
        diagnostics);
    REQUIRE(tree != nullptr);
    std::vector<std::string_view> items;
    for (const Node item : tree->root().find("a\",]")->items()) items.push_back(item.as_written());
    CHECK(items == std::vector<std::string_view>{"-1.5e3", "true", "null", "7"});
    CHECK(JsonWriter().value(tree->root()).take() ==
          R"({"a\",]": [-1.5e3, true, null, 7], "é": {"b": 0}})");

    const Place place = locate(field_of(tree->root().origin(), "é"));
    CHECK(place.line == 3);
    CHECK(place.column == 6);
    CHECK(place.marked == R"({"b":0})");
}

TEST_CASE("no prefix of a document is accepted, and none upsets the parser") {
    const std::string text = R"({"a": [1, -2.5e1, "x\u00e9", true, /* c */ {}], "b": null})";
    for (std::size_t size = 0; size < text.size(); ++size) {
        Diagnostics diagnostics;
        CHECK(parse_json({"t", text.substr(0, size)}, diagnostics) == nullptr);
        CHECK(diagnostics.list().at(0).code == Code::syntax);
    }
}

TEST_CASE("escapes and numbers mean what the standard says") {
    Diagnostics diagnostics;
    const auto tree = parse_json(
        {"t", R"(["\"\\\/\b\f\n\r\t\u00e9\ud83d\ude00x", -10.25e+2, 1E-400])"}, diagnostics);
    REQUIRE(tree != nullptr);
    const Node text = *tree->root().items().begin();
    CHECK(text.string() == "\"\\/\b\f\n\r\té😀x");
    CHECK(text.next().number() == -1025);
    CHECK(text.next().next().number() == 0);
    for (const char* wrong : {R"("\ud83d")", R"("\ude00")", R"("\u12")", R"("\x")", "1.", "-", "1e",
                              "+1", "01", "1e400", "tru"}) {
        CAPTURE(wrong);
        CHECK(parse_json({"t", wrong}, diagnostics) == nullptr);
    }
}

TEST_CASE("a comma needs a value before it") {
    for (const char* text : {"[,]", "{,}", "[1,,]", R"({"a":,})"}) {
        Diagnostics diagnostics;
        CHECK(parse_json({"t", text}, diagnostics) == nullptr);
    }
}

}  // namespace massprop::test
