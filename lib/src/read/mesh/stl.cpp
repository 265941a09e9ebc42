#include <fmt/format.h>

#include "massprop/diag/text.hpp"
#include "read/mesh/mesh_sink.hpp"
#include "read/mesh/text_stream.hpp"
#include "read/text/binary.hpp"
#include "read/text/signs.hpp"

namespace massprop {
namespace {

// 80 bytes of anything and a count; then a normal, three corners and two spare bytes each.
constexpr std::size_t header_size = 84;
constexpr std::size_t record_size = 50;

std::size_t stated_count(const InputFile& file) {
    return load<std::uint32_t>(&file.head(header_size)[80]);
}

Vec3 corner_at(const char* bytes) {
    return {load<float>(bytes), load<float>(bytes + 4), load<float>(bytes + 8)};
}

// From after "facet" to after "endfacet". The stated normal is ignored: the winding decides.
void read_facet(TextStream& text, std::vector<Vec3>& corners) {
    corners.clear();
    text.skip_to_any("vV");
    while (text.take("vertex")) corners.push_back(text.vector());
    if (corners.size() < 3) throw text.unexpected(text.next_word(), "'vertex'");
    text.take("endloop");
    if (text.take("endfacet")) return;
    // Some programs write these as two words.
    while (text.take("end")) {
        if (text.take("facet")) return;
        if (text.take("loop") && text.take("endfacet")) return;
    }
    throw text.unexpected(text.next_word(), "'endfacet'");
}

bool has_binary_stl_size(const InputFile& file) {
    return file.size() > header_size &&
           file.size() == header_size + record_size * stated_count(file);
}

void read_records(const InputFile& file, std::size_t first, std::span<Triangle> triangles) {
    std::vector<char> buffer(triangles.size() * record_size);
    file.read(header_size + first * record_size, buffer);
    const char* record = buffer.data();
    for (Triangle& triangle : triangles) {
        triangle = {corner_at(record + 12), corner_at(record + 24), corner_at(record + 36)};
        record += record_size;
    }
}

void refuse_first_not_finite(const InputFile& file, std::size_t count) {
    std::vector<Triangle> batch(1024);
    for (std::size_t index = 0; index < count; ++index) {
        if (index % batch.size() == 0) read_records(file, index, batch);
        if (!std::isfinite(area_of(batch[index % batch.size()])))
            throw damaged(
                fmt::format("triangle {}, at byte {}, has a coordinate that is NaN or infinite",
                            index + 1, header_size + index * record_size));
    }
}

void read_binary_stl(const InputFile& file, MeshSink& sink) {
    if (file.size() < header_size)
        throw damaged(fmt::format("the file ends after {}, within the header of a binary STL",
                                  counted(file.size(), "byte")));
    const std::size_t count = stated_count(file);
    if (const std::size_t held = (file.size() - header_size) / record_size; held != count) {
        throw damaged(fmt::format("the header counts {}, but the file's {} bytes hold {}",
                                  counted(count, "triangle"), file.size(), held));
    }

    const MeshScan& scan =
        sink.take_all(count, [&](std::size_t first, std::span<Triangle> triangles) {
            read_records(file, first, triangles);
        });
    // Floats can't overflow a double's area, so it is finite exactly if they all are.
    if (!std::isfinite(scan.area())) refuse_first_not_finite(file, count);
}

void read_ascii_stl(const InputFile& file, MeshSink& sink) {
    TextStream text(file, sink);
    std::vector<Vec3> corners;
    bool is_in_solid = false;
    for (;;) {
        while (text.take("facet")) {
            read_facet(text, corners);
            sink.add_polygon(corners);
        }
        const std::string written(text.next_word());
        const std::string word = lower_case(written);
        if (word.empty()) break;
        // A name follows these, with or without a space.
        if (word.starts_with("solid") || word.starts_with("end")) {
            is_in_solid = word.starts_with("solid");
            if (is_in_solid) {
                const std::string name = written.substr(std::string_view("solid").size()) + " " +
                                         std::string(text.rest_of_line());
                sink.enter_node(0);
                sink.begin_run(sink.add_node(trimmed(name), no_piece), {});
            }
        } else if (word != "color") {
            throw text.unexpected(word, "'facet' or 'endsolid'");
        }
        text.skip_line();
    }
    if (is_in_solid)
        sink.warn_ignored("the last solid has no 'endsolid', so the file may have been cut short",
                          "check that all its bodies are there");
}

}  // namespace

// A table's title may start with "SolidWorks".
bool is_stl(Signs& signs) {
    return has_binary_stl_size(signs.file) ||
           (signs.text.starts_with("solid") &&
            (signs.mentions("facet normal") || signs.has_line("vertex", numeral_start) ||
             signs.mentions("endsolid")));
}

void read_stl(Signs& signs, MeshSink& sink) {
    if (has_binary_stl_size(signs.file) || signs.text.empty())
        return read_binary_stl(signs.file, sink);
    read_ascii_stl(signs.as_narrow_text(), sink);
}

}  // namespace massprop
