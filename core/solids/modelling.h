#pragma once

#include "core/script/program.h"
#include "core/solids/stitching.h"

namespace merlon {
namespace solids {

/// The words that make and combine solids.
[[nodiscard]] script::Vocabulary modellingWords();

/// Runs a script that returns a solid. `parameters` replace the defaults of its PARAMs; those of the wrong kind are
/// ignored. An error has its line and column.
[[nodiscard]] Result<Model> modelFrom(std::string_view source, const Parameters& parameters,
                                      const TextureFinder& findTexture);

}  // namespace solids

}  // namespace merlon
