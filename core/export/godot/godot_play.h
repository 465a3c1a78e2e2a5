#pragma once

#include "core/export/godot/tscn.h"
#include "core/export/model/level_parts.h"

namespace merlon {

/// The physics layers of resources/godot/player.gd, as masks.
enum GodotLayer : std::uint8_t { kGodotSolid = 1, kGodotUsable = 2, kGodotPlayer = 4 };

/// Adds the nodes `Movers` and `Triggers`, with one under them for each thing that moves and each that acts.
void addGodotPlay(tscn::Writer& out, const Level& level, const sim::World& world, std::span<const LevelPart> parts,
                  double unitsPerMetre);

/// One that stands there, and has Godot's -z towards `facing`.
[[nodiscard]] sim::Transform standingAt(const sim::Vec& at, const sim::Vec& facing);

}  // namespace merlon
