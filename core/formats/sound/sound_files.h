#pragma once

#include <span>

#include "core/assets/sound_library.h"
#include "core/formats/textures/archive.h"

namespace merlon {

/// A WAV or an Ogg Vorbis file as it is, and a Doom sound lump as a WAV. Only their headers are checked.
[[nodiscard]] Result<std::string> playableSound(std::string bytes);

/// The files with a sound's extension, and the lumps with a sound's header. Later archives win.
[[nodiscard]] SoundLibrary::Listing soundsIn(std::span<const NamedArchive> archives);

}  // namespace merlon
