#pragma once

#include <tiny_gltf.h>

#include "core/formats/model/model_readers.h"

namespace merlon {

/// A glTF or GLB as tinygltf has parsed it, with its buffers read.
struct GltfFile {
    tinygltf::Model model;
    /// The bytes of each image that is not in a buffer, still encoded.
    std::map<int, std::string> pictures;

    /// Throws a `Refusal` for what is not valid, and for a required extension that Merlon lacks.
    GltfFile(std::string_view bytes, const ModelFiles& files);
};

}  // namespace merlon
