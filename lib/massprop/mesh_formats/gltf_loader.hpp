#pragma once

#include <tiny_gltf.h>

#include "massprop/system/input_file.hpp"

namespace massprop {

/// A glTF or GLB file with its buffers, and without its images. Throws a Fault for one that is
/// damaged, or whose geometry needs an extension. Its indices and ranges are still unchecked.
tinygltf::Model load_gltf(const InputFile& file);

}  // namespace massprop
