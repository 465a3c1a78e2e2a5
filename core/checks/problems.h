#pragma once

#include "core/base/result.h"
#include "core/level/selection.h"
#include "core/scene/assets.h"
#include "core/topology/defects.h"

namespace merlon {

/// Something wrong with a level.
struct Problem {
    enum class Kind : std::uint8_t {
        UnclosedSector,
        SidesDisagree,
        CrossingWalls,
        OverlappingWalls,
        ZeroLengthWall,
        NoFrontSide,
        VertexOnWall,
        OverlappingVertices,
        UnusedVertex,
        FloorAboveCeiling,
        MissingTexture,
        UnknownTexture,
        NoPlayerStart,
        ThingOutside,
        ThingStuck,
        UnknownType,
        UnknownAction,
        UnknownEffect,
        ActionWithoutTarget,
        MisusedTexture,
        MissingFile,
        IncompleteModel,
        ModelSize,
        Unreachable,
        ScriptError,
        BrokenDefinitions,
        UnreadableMod,
        EngineLimit,
        UnplayedAction,
        UnplayableObject,

        /// Only `findWadProblems`, in the storage layer, finds these.
        LostInWad,
    };
    /// As the command line spells them.
    static constexpr std::array<std::string_view, 31> kKindNames{"unclosed-sector",
                                                                 "sides-disagree",
                                                                 "crossing-walls",
                                                                 "overlapping-walls",
                                                                 "zero-length-wall",
                                                                 "no-front-side",
                                                                 "vertex-on-wall",
                                                                 "overlapping-vertices",
                                                                 "unused-vertex",
                                                                 "floor-above-ceiling",
                                                                 "missing-texture",
                                                                 "unknown-texture",
                                                                 "no-player-start",
                                                                 "thing-outside",
                                                                 "thing-stuck",
                                                                 "unknown-type",
                                                                 "unknown-action",
                                                                 "unknown-effect",
                                                                 "action-without-target",
                                                                 "misused-texture",
                                                                 "missing-file",
                                                                 "incomplete-model",
                                                                 "model-size",
                                                                 "unreachable",
                                                                 "script-error",
                                                                 "broken-definitions",
                                                                 "unreadable-mod",
                                                                 "engine-limit",
                                                                 "unplayed-action",
                                                                 "unplayable-object",
                                                                 "lost-in-wad"};

    Kind kind;
    /// An error breaks the level in the game. Anything else is a warning, and may be meant.
    bool isError = false;
    std::string message;
    Point at;
    std::vector<Item> items;
    /// What its fix does, in words; empty when it has none.
    std::string fix;
    std::optional<Defect> defect;

    [[nodiscard]] std::string_view kindName() const { return kKindNames.at(static_cast<std::size_t>(kind)); }
    bool operator==(const Problem&) const = default;
};

/// Errors first, then by kind. It only reads, so it may run on any thread.
[[nodiscard]] std::vector<Problem> findProblems(const Topology& topology, const Assets& assets);

/// Makes each problem's fix in turn. One that has no fix, or whose items are gone, is passed over.
[[nodiscard]] Result<Topology> fixProblems(const Topology& before, const Assets& assets,
                                           const std::vector<Problem>& problems);

/// Why a script component's text cannot be run, or never would be.
Status checkScript(std::string_view source);

/// Only those of models, pictures and sounds that cannot be read, or not wholly.
[[nodiscard]] std::vector<Problem> findFileProblems(const Level& level, const Assets& assets);

/// One for each action that the player can set off and that Merlon's own play cannot perform. `findProblems` has them
/// for Merlon's games. For the others they matter only to a published page.
[[nodiscard]] std::vector<Problem> findUnplayedActions(const Topology& topology, const Definitions& definitions);

}  // namespace merlon
