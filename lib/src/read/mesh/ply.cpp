#include <utility>

#include <fmt/format.h>

#include "massprop/diag/text.hpp"
#include "read/mesh/mesh_sink.hpp"
#include "read/mesh/ply_header.hpp"
#include "read/mesh/text_stream.hpp"
#include "read/text/signs.hpp"

namespace massprop {
namespace {

constexpr std::string_view all_data = "the data that its header counts";

class TextValues {
public:
    TextValues(const InputFile& file, MeshSink& sink, const PlyHeader& header)
        : text_(file, sink, header.data_offset) {}

    double read(const Scalar& /*type*/) {
        text_.expect_more(all_data);
        return text_.real();
    }
    void skip(const Scalar& /*type*/) {
        text_.expect_more(all_data);
        text_.word();
    }
    [[nodiscard]] Fault fault(const std::string& message) const {
        return damaged(message, text_.place());
    }
    bool has_more() { return !text_.next_word().empty(); }

private:
    TextStream text_;
};

class BinaryValues {
public:
    BinaryValues(const InputFile& file, MeshSink& sink, const PlyHeader& header)
        : file_(file),
          sink_(sink),
          order_(*header.byte_order),
          buffer_offset_(header.data_offset) {}

    double read(const Scalar& type) {
        skip(type);
        return type.read(&buffer_[at_ - type.size], order_);
    }
    void skip(const Scalar& type) {
        if (at_ + type.size > size_) {
            buffer_offset_ += std::exchange(at_, 0);
            size_ = file_.read(buffer_offset_, buffer_);
            if (size_ < type.size) throw fault(fmt::format("the file ends within {}", all_data));
            sink_.reached(buffer_offset_);
        }
        at_ += type.size;
    }
    [[nodiscard]] Fault fault(const std::string& message) const {
        return damaged(fmt::format("{}, at byte {}", message, buffer_offset_ + at_));
    }
    // A few bytes may be a line's end or padding.
    [[nodiscard]] bool has_more() const { return buffer_offset_ + at_ + 4 < file_.size(); }

private:
    const InputFile& file_;
    MeshSink& sink_;
    std::endian order_;
    std::vector<char> buffer_ = std::vector<char>(std::size_t{1} << 17U);
    std::size_t buffer_offset_;
    std::size_t size_ = 0;
    std::size_t at_ = 0;
};

template <class Values>
class DataReader {
public:
    DataReader(Values& values, MeshSink& sink, std::vector<Vec3>& vertices)
        : values_(values), sink_(sink), vertices_(vertices) {}

    /// Reads the vertices unless they are known, and the faces if they are by then. False if it had
    /// to pass over faces.
    bool read(const PlyHeader& header) {
        bool is_complete = true;
        for (const PlyElement& element : header.elements) {
            const bool is_faces = element.name == "face" || element.name == "tristrips";
            if (element.name == "vertex" && vertices_.empty()) {
                read_vertices(element);
            } else if (is_faces && !vertices_.empty()) {
                read_faces(element);
            } else {
                is_complete &= !is_faces;
                for (std::size_t i = 0; i < element.count && !element.properties.empty(); ++i) {
                    for (const PlyProperty& property : element.properties) skip(property);
                }
            }
        }
        if (is_complete && values_.has_more()) {
            const Fault extra = values_.fault(
                "the file goes on after the data that its header counts, and the rest is left out");
            sink_.warn_ignored(extra.what(), "check the header's counts", extra.where);
        }
        return is_complete;
    }

private:
    std::size_t length_of(const PlyProperty& property) {
        const double count = property.count ? values_.read(*property.count) : 1;
        if (!(count >= 0 && count < 1e15))
            throw values_.fault(fmt::format("{} isn't the length of a list", count));
        return static_cast<std::size_t>(count);
    }

    void skip(const PlyProperty& property) {
        for (std::size_t left = length_of(property); left > 0; --left) values_.skip(property.value);
    }

    void read_vertices(const PlyElement& element) {
        for (const std::string_view axis : axis_names) {
            if (find_named(element.properties, axis) == nullptr)
                throw damaged(fmt::format("the vertices have no property '{}'", axis));
        }
        while (vertices_.size() < element.count) {
            Vec3 vertex;
            for (const PlyProperty& property : element.properties) {
                const std::size_t axis = property.name.size() == 1 && !property.count
                                             ? std::string_view("xyz").find(property.name[0])
                                             : 3;
                if (axis < 3) {
                    vertex[axis] = values_.read(property.value);
                } else {
                    skip(property);
                }
            }
            if (!is_finite(vertex))
                throw values_.fault(fmt::format(
                    "vertex {} has a coordinate that is NaN or infinite", vertices_.size()));
            vertices_.push_back(vertex);
        }
    }

    void read_faces(const PlyElement& element) {
        const PlyProperty* indices = find_named(element.properties, "vertex_indices");
        if (indices == nullptr) indices = find_named(element.properties, "vertex_index");
        if (indices == nullptr && element.count > 0)
            throw damaged("the faces have no property 'vertex_indices'");
        const bool is_strip = element.name == "tristrips";
        for (std::size_t i = 0; i < element.count; ++i) {
            for (const PlyProperty& property : element.properties) {
                if (&property == indices) {
                    read_corners(property, is_strip);
                } else {
                    skip(property);
                }
            }
        }
    }

    void read_corners(const PlyProperty& property, bool is_strip) {
        corners_.clear();
        for (std::size_t left = length_of(property); left > 0; --left) {
            const double index = values_.read(property.value);
            if (is_strip && index == -1) {
                sink_.add_strip(std::exchange(corners_, {}));
            } else if (index >= 0 && index < static_cast<double>(vertices_.size()) &&
                       index == std::floor(index)) {
                corners_.push_back(vertices_[static_cast<std::size_t>(index)]);
            } else {
                throw values_.fault(fmt::format("vertex {} is out of range: the file has {}", index,
                                                vertices_.size()));
            }
        }
        if (is_strip) {
            sink_.add_strip(corners_);
        } else {
            sink_.add_polygon(corners_);
        }
    }

    Values& values_;
    MeshSink& sink_;
    std::vector<Vec3>& vertices_;
    std::vector<Vec3> corners_;
};

}  // namespace

void read_ply(Signs& signs, MeshSink& sink) {
    const InputFile file = signs.as_narrow_text();
    const PlyHeader header = read_ply_header(file, sink);
    std::vector<Vec3> vertices;
    const auto read_with = [&](auto&& values) {
        return DataReader(values, sink, vertices).read(header);
    };
    const auto pass = [&] {
        return header.byte_order ? read_with(BinaryValues(file, sink, header))
                                 : read_with(TextValues(file, sink, header));
    };
    if (!pass()) pass();  // The faces came first.
    sink.offer_points(std::move(vertices));
}

// A table's title may start with "Plywood".
bool is_ply(Signs& signs) {
    return (signs.text.empty() ? signs.bytes : signs.text).starts_with("ply") &&
           signs.has_line("format", "ab");
}

}  // namespace massprop
