#pragma once

#include <optional>
#include <string>
#include <vector>

#include "massprop/diag/diagnostics.hpp"
#include "massprop/model/body.hpp"
#include "massprop/shapes/catalog.hpp"

// Command-line values, read by the same code as a file's, so that they mean the same.
namespace massprop {

struct FieldFlag {
    Key key;
    std::string value;
};

/// The keys that a one-part model can take as flags: every shape's, the mass sources and the pose.
std::vector<Key> field_flags();

/// "--inner-radius" for "inner_radius".
std::string flag_name(const Key& key);

/// The form of its value, for help: "X,Y,Z".
std::string_view flag_syntax(const Key& key);

/// A model of one part. Bare lengths are in `length_unit`, or metres if that is empty.
std::optional<Model> model_from_flags(const std::string& shape, const std::vector<FieldFlag>& flags,
                                      const std::string& length_unit, Diagnostics& diagnostics);

/// "x,y,z" in the model's units, the name of one of its points, or "origin".
std::optional<Point> point_from_flag(std::string_view flag, const std::string& value,
                                     const Body& body, Diagnostics& diagnostics);

/// "x,y,z", or an axis such as "-y".
std::optional<Vec3> direction_from_flag(std::string_view flag, const std::string& value,
                                        Diagnostics& diagnostics);

}  // namespace massprop
