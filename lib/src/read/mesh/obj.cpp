#include <utility>

#include <fmt/format.h>

#include "massprop/diag/text.hpp"
#include "read/mesh/mesh_sink.hpp"
#include "read/mesh/text_stream.hpp"
#include "read/text/signs.hpp"

namespace massprop {
namespace {

struct VertexReference {
    std::int64_t index;  // From 0.
    std::size_t offset;
};

// "7", "7/2", "7//3" or "-1/…": from 1, or back from the latest vertex.
void read_references(TextStream& text, std::size_t vertex_count,
                     std::vector<VertexReference>& face) {
    face.clear();
    while (!text.at_line_end()) {
        const std::int64_t index = text.integer('/');
        if (index == 0) throw text.unexpected("0", "a vertex number, from 1");
        VertexReference& reference = face.emplace_back();
        reference.index = index > 0 ? index - 1 : static_cast<std::int64_t>(vertex_count) + index;
        reference.offset = text.word_offset();
    }
    if (face.size() < 3) throw text.unexpected({}, "three corners or more");
}

// The first of the face's references that leads nowhere, or null if `corners` has them all.
const VertexReference* look_up(const std::vector<VertexReference>& face,
                               const std::vector<Vec3>& vertices, std::vector<Vec3>& corners) {
    corners.clear();
    for (const VertexReference& reference : face) {
        if (static_cast<std::size_t>(reference.index) >= vertices.size()) return &reference;
        corners.push_back(vertices[static_cast<std::size_t>(reference.index)]);
    }
    return nullptr;
}

// An `o` is a node, and a `g` one within it. A name that comes again is the same node.
class ObjNames {
public:
    struct Current {
        std::string object;
        std::string group;
        std::string material;
    };

    explicit ObjNames(MeshSink& sink) : sink_(sink) {}

    void take(std::string_view keyword, std::string_view name) {
        if (keyword == "o") current_.group.clear();
        (keyword == "o"   ? current_.object
         : keyword == "g" ? current_.group
                          : current_.material) = name;
        has_changed_ = true;
    }

    // Names without faces leave no trace.
    void before_face() {
        if (std::exchange(has_changed_, false)) begin(current_);
    }

    void begin(const Current& names) {
        const std::size_t object = node_for(names.object, no_piece);
        sink_.begin_run(names.group == names.object ? object : node_for(names.group, object),
                        names.material);
    }

    [[nodiscard]] const Current& current() const { return current_; }

private:
    std::size_t node_for(const std::string& name, std::size_t parent) {
        if (name.empty()) return parent;
        const auto [known, is_new] = nodes_.try_emplace({parent, name});
        if (is_new) {
            sink_.enter_node(0);
            known->second = sink_.add_node(name, parent);
        }
        return known->second;
    }

    MeshSink& sink_;
    Current current_;
    bool has_changed_ = false;
    std::map<std::pair<std::size_t, std::string>, std::size_t> nodes_;
};

// One that is written before its vertices.
struct EarlyFace {
    std::vector<VertexReference> references;
    ObjNames::Current names;
};

}  // namespace

void read_obj(Signs& signs, MeshSink& sink) {
    const InputFile file = signs.as_narrow_text();
    sink.declare_usual_axes({.up = {0, 1, 0}});
    TextStream text(file, sink);
    std::vector<Vec3> vertices;
    vertices.reserve(std::min<std::size_t>(file.size() / 64,
                                           1'000'000));  // Usually enough to spare copying them.
    std::vector<VertexReference> face;
    std::vector<Vec3> corners;
    std::vector<EarlyFace> early_faces;
    ObjNames names(sink);
    std::size_t objects = 0;
    bool starts_object = true;
    for (std::string_view word = text.next_word(); !word.empty(); word = text.next_word()) {
        const char letter = word.size() == 1 ? to_lower(word[0]) : ' ';
        if (letter == 'v') {
            vertices.push_back(text.vector());
        } else if (letter == 'f') {
            objects += std::exchange(starts_object, false) ? 1U : 0U;
            names.before_face();
            if (std::array<std::uint32_t, 3> at{}; text.take_three(vertices.size(), at)) {
                sink.add({vertices[at[0] - 1], vertices[at[1] - 1], vertices[at[2] - 1]});
                continue;
            }
            read_references(text, vertices.size(), face);
            look_up(face, vertices, corners) == nullptr
                ? sink.add_polygon(corners)
                : early_faces.push_back({face, names.current()});
        } else if (word == "o" || word == "g" || word == "usemtl") {
            starts_object |= word != "usemtl";
            names.take(word, text.rest_of_line());
        } else if (word == "call") {
            throw Fault(Code::format_unsupported,
                        "'call' adds another file's faces, and isn't followed",
                        "export it as one file, or make each a part", text.place());
        } else if (word == "surf") {
            throw Fault(Code::format_unsupported, "the file has free-form surfaces",
                        "export it as polygons", text.place());
        }
        text.skip_line();
    }
    for (const EarlyFace& early : early_faces) {
        if (const VertexReference* lost = look_up(early.references, vertices, corners)) {
            throw damaged(
                fmt::format("this vertex is out of range: the file has {}", vertices.size()),
                text.place_at(lost->offset));
        }
        names.begin(early.names);
        sink.add_polygon(corners);
    }
    sink.declare_objects(objects);
    sink.offer_points(std::move(vertices));
}

bool is_obj(Signs& signs) {
    return !signs.text.empty() && !signs.text.starts_with('{') && !signs.text.starts_with('<') &&
           signs.extension != "json" && signs.has_line("v", numeral_start);
}

}  // namespace massprop
