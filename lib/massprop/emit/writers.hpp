#pragma once

#include "massprop/diag/diagnostics.hpp"
#include "massprop/emit/layout.hpp"

// One function for each target, each in the file of its name.
namespace massprop {

std::string write_json(const EngineBody& body, const std::string& name, Diagnostics& diagnostics);
std::string write_ode(const EngineBody& body, const std::string& name, Diagnostics& diagnostics);
std::string write_newton3(const EngineBody& body, const std::string& name,
                          Diagnostics& diagnostics);
std::string write_newton4(const EngineBody& body, const std::string& name,
                          Diagnostics& diagnostics);

}  // namespace massprop
