#pragma once

#include <vector>

#include "massprop/load/values.hpp"
#include "massprop/model/model.hpp"

namespace massprop {

Vehicle read_vehicle(const MaybeNode& node, const Reading& reading);

/// A limit or a target. A bare one is in the file's units, and "50%" of a percentage is 50.
std::optional<double> read_metric_value(const MaybeNode& node, const Metric& metric,
                                        const Reading& reading);

/// `model` must have its vehicle and parameters, and `cases` names those of the file.
std::vector<Check> read_checks(const MaybeNode& node, const Model& model,
                               std::span<const std::string_view> cases, const Reading& reading);

}  // namespace massprop
