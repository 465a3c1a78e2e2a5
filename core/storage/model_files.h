#pragma once

#include <map>

#include "core/assets/model_library.h"
#include "core/export/model/batches.h"
#include "core/formats/textures/archive.h"
#include "core/level/level.h"

namespace merlon {

/// Readers of models and pictures on disk. Models that have the same picture share one texture. A file that a model
/// names is found with either kind of slash, in any letter case and Unicode form, and failing that beside the model.
/// Scripts take their textures from the library, which must outlive the models. A path that starts with `kInResources`
/// is looked up in `inResources`, whose keys are in lower case.
[[nodiscard]] ModelLibrary::Readers diskReaders(const TextureLibrary* textures = nullptr,
                                                std::map<std::string, Archive::File> inResources = {});

[[nodiscard]] bool isModelFile(const std::string& path);
[[nodiscard]] bool isPictureFile(const std::string& path);
[[nodiscard]] bool isSoundFile(const std::string& path);
/// As `playableSound` gives it. Its error does not name the file.
[[nodiscard]] Result<std::string> readSoundFile(const std::string& path);

/// An object that shows the model, or the picture as a sprite, or plays the sound, and is named after it. An STL is
/// taken to have z up.
[[nodiscard]] Object objectFor(const std::string& path, double unitsPerMetre = kDefaultUnitsPerMetre);

}  // namespace merlon
