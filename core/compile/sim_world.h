#pragma once

#include "core/compile/play_options.h"
#include "core/level/skills.h"
#include "core/scene/props.h"
#include "core/sim/world.h"

namespace merlon {

/// The level as the player meets it. `meshes`, when given, gets the model that each shape is the triangles of, or null.
[[nodiscard]] sim::World worldOf(const Topology& topology, const Assets& assets, const PlayOptions& options = {},
                                 std::vector<ModelMeshPtr>* meshes = nullptr);

/// What objects and walls ask for that cannot be done, such as an animation that a model lacks, in words.
using PlayFaults = std::vector<std::pair<Item, std::string>>;
[[nodiscard]] PlayFaults playFaultsOf(const Topology& topology, const Assets& assets);

[[nodiscard]] sim::Body bodyOf(const Level& level, const Definitions& definitions);

/// Whether the object is in play on that skill, and it is no start or teleport destination.
[[nodiscard]] bool isSeenInPlay(const Object& object, const Definitions& definitions, int skill = PlayOptions().skill);

/// A model's vertex on the lattice of 65,536 steps that spans its bounds, and the size of a step each way.
[[nodiscard]] std::array<std::uint16_t, 3> latticePoint(const Float3& position, const Bounds& bounds);
[[nodiscard]] Vector3 latticeStep(const Bounds& bounds);

/// The other of a switch's two textures; empty for a texture that is no switch.
[[nodiscard]] Name thrownTexture(Name texture, const TextureLibrary& textures);

}  // namespace merlon
