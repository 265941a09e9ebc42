#pragma once

#include <string>
#include <utility>

#include "read/robot/resources.hpp"

namespace massprop {

/// Major and minor, so that 1.10 comes after 1.9.
using SdfVersion = std::pair<int, int>;

/// Whether the element's file states a version older than `version`.
bool is_before_sdf(const SdfVersion& version, const Element& element);

/// The model of a file, whose mistakes are reported. Throws a Fault unless it has just one.
Element only_model_in(const Element& root, Diagnostics& diagnostics);

/// The file that an include's <uri> names, itself or by its folder. Throws a Fault.
std::string path_of_model(const Element& uri, const Resources& resources, Diagnostics& diagnostics);

}  // namespace massprop
