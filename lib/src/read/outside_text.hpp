#pragma once

#include "core/system/input_file.hpp"
#include "massprop/model/model.hpp"

namespace massprop {

/// Has the diagnostics quote nothing from the files that were opened outside the project.
void withhold_outside_files(const FileSet& files, Diagnostics& diagnostics);

/// Also takes their text out of a model, and leaves their figures. A name that no file of the
/// project uses too gets a stand-in, descriptions and extras are dropped, and places lose their
/// excerpts.
void withhold_outside_text(Model& model, const FileSet& files, Diagnostics& diagnostics);

}  // namespace massprop
