#pragma once

#include "read/robot/element.hpp"

namespace massprop {

class JsbsimSection;

// Each names what a file says that its reader passes over, what the reader has to assume, and what
// the format's simulator takes otherwise. Each is in the file of its format: urdf_mistakes.cpp.
void report_urdf_mistakes(const Element& root, Diagnostics& diagnostics);
void report_sdf_mistakes(const Element& root, Diagnostics& diagnostics);
void report_jsbsim_mistakes(const Element& root, const JsbsimSection& balance,
                            const JsbsimSection& propulsion, Diagnostics& diagnostics);

/// Warns if the element, or its attribute, is there but has no value.
void report_if_empty(const Element& element, const char* attribute, std::string_view assumed,
                     Diagnostics& diagnostics);

/// Notes a joint that mimics none of `joints`, which are sorted.
void report_if_leaderless(const Element& mimic, std::span<const std::string_view> joints,
                          Diagnostics& diagnostics);

/// The sorted names of the <joint>s in a robot or model.
std::vector<std::string_view> joint_names_in(const Element& holder);

}  // namespace massprop
