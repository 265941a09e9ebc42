#pragma once

#include <string>
#include <string_view>

#include "geometry/shapes/form.hpp"
#include "geometry/shapes/liquid.hpp"

namespace massprop {

/// A key of an object in a file.
struct Key {
    std::string_view name;
    std::string_view type;  ///< Names a definition in the JSON Schema.
    std::string_view description;
    bool required = false;
};

/// Whether its value is three lengths.
inline bool is_triple(const Key& key) {
    return key.type == "sizes" || key.type == "vector" || key.type == "place";
}

/// Every size is made of lengths.
using Size = std::variant<double, Vec3, Polygon, std::vector<Vec3>>;

struct ShapeField {
    Key key;
    /// Both are null for a field that isn't a size, which takes a reader of its own.
    Size (*get)(const Shape&) = nullptr;
    void (*set)(Shape&, Size) = nullptr;
};

struct ShapeFeatures {
    bool axis = false;
    bool ends = false;  ///< `from` and `to`
    bool wall = false;
    bool shell = false;
    bool fill = false;
};

struct ShapeFault {
    std::string_view field;
    std::string message;
    std::string hint;
};

using ShapeFaults = std::vector<ShapeFault>;

/// All that is known of one kind of shape. `kind_from` makes it from that shape's rules, and says
/// what each function is for. Those of an option that it doesn't take are null.
struct ShapeKind {
    std::string_view name;
    std::string_view summary;
    Shape blank;
    std::vector<ShapeField> fields;
    ShapeFeatures takes{};

    ShapeFaults (*faults)(const Solid&) = nullptr;
    std::optional<Distribution> (*distribution)(const Solid&) = nullptr;
    Form (*form)(const Shape&) = nullptr;
    Bounds (*bounds)(const Shape&) = nullptr;
    std::optional<Shape> (*mirrored)(const Shape&, Axis) = nullptr;
    double (*thickest_wall)(const Shape&) = nullptr;
    Shape (*cavity)(const Shape&, double wall) = nullptr;
    Liquid (*liquid)(const Solid&, double fraction, const Vec3& up) = nullptr;
};

}  // namespace massprop
