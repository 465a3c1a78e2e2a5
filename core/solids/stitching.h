#pragma once

#include "core/assets/model.h"
#include "core/solids/boundary.h"

namespace merlon {
namespace solids {

/// Never gives null.
using TextureFinder = std::function<std::shared_ptr<const Texture>(const std::string& name, Model& model)>;

/// A closed mesh: each edge is run along as often one way as the other, and no corner lies in the middle of one.
[[nodiscard]] Model stitched(const Boundary& boundary, const TextureFinder& findTexture);

}  // namespace solids

}  // namespace merlon
