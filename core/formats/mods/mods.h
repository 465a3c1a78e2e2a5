#pragma once

#include <span>

#include "core/formats/mods/mod_reader.h"
#include "core/game/definitions.h"

namespace merlon {

/// Adds what the resources' lumps say of things and maps, as far as the game's engines read them. Later resources win.
/// What cannot be parsed is a fault with its file and line, and the rest still counts.
void readMods(std::span<const NamedArchive> resources, Definitions& definitions, Warnings& faults);

}  // namespace merlon
