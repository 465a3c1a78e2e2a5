#include "core/edit/build/mirror.h"

#include "core/base/words.h"
#include "core/edit/build/properties.h"
#include "core/edit/build/reshape.h"
#include "core/game/links.h"
#include "core/geometry/predicates.h"
#include "core/level/tags.h"
#include "core/level/texture_placement.h"

namespace merlon {
namespace {

/// The side of the wall whose sector its action belongs to: the back for a door's or a lift's, else the front.
Facing ownerOf(const Level& level, WallId id, const GameFacts& facts) {
    const Wall& wall = level.walls[id];
    const Sector* behind = level.sectors.find(level.sectorOn({id, Facing::Back}));
    if (!behind) return Facing::Front;
    const bool aimsBehind = facts.referents(wall.action.special, *level.origin)[0] == Referent::Sectors &&
                            hasTag(*behind, aimOf(wall, *level.origin));
    return aimsBehind || actsBehind(level, facts.definitions, wall) ? Facing::Back : Facing::Front;
}

}  // namespace

Result<Placed> mirrorSelection(const Topology& before, const Selection& selection, const Similarity& by,
                               const GameFacts& facts, bool lockTextures) {
    const Level& level = before.level();
    const Level whole = copyOf(before, selection);
    Level fragment = whole;
    Level source = level;
    std::vector<WallId> facesLeft;
    for (const auto& [own, wall] : whole.walls) {
        if (wall.action.special == 0) continue;
        const Segment segment = whole.segment(own);
        for (const WallId id : before.walls().endingAt(segment.from)) {
            if (level.segment(id) != segment) continue;
            const Facing owner = ownerOf(level, id, facts);
            const Sector* sector = whole.sectors.find(whole.sectorOn({own, owner}));
            // A wall that was picked without either of its sectors takes its action along.
            const Sector* other = whole.sectors.find(whole.sectorOn({own, opposite(owner)}));
            const bool stays = sector && isSurroundings(*sector) && other && !isSurroundings(*other);
            removeAction(stays ? fragment.walls.edit(own) : source.walls.edit(id), *level.origin);
            if (stays && owner == Facing::Back) facesLeft.push_back(id);
        }
    }
    const Result<Topology> rest = cutOut(before.updated(std::move(source)), selection);
    if (!rest) return rest.error();
    Result<Placed> placed = pasteFragment(*rest, fragment, by, facts,
                                          {.lockTextures = lockTextures, .ownIdentities = false, .followFloor = false});
    for (std::size_t i = 0; placed && i < facesLeft.size(); ++i) {
        Result<Topology> restored = withFaceRestored(placed->topology, level, facesLeft[i]);
        if (!restored) return restored.error();
        placed->topology = *std::move(restored);
    }
    return placed;
}

Result<Topology> withFaceRestored(Topology after, const Level& before, WallId face) {
    const Segment line = before.segment(face);
    const Wall& old = before.walls[face];
    std::vector<WallId> pieces;
    after.walls().along(line, 0, [&](WallId id, const Segment& piece) {
        const auto isOnLine = [&](Point end) { return line.endsAt(end) || liesWithin(end, line); };
        if (isOnLine(piece.from) && isOnLine(piece.to) && after.level().walls[id].isOpening()) pieces.push_back(id);
    });
    std::sort(pieces.begin(), pieces.end());
    for (const WallId id : pieces) {
        const Wall& wall = after.level().walls[id];
        if (wall.action.special != 0 && (wall.action != old.action || wall.tag != old.tag)) {
            return Error{tr("two walls with actions would become one at %1, which can hold only one of them",
                            pointText(line.middle()))};
        }
        const Segment piece = after.level().segment(id);
        if (dot(piece.to - piece.from, line.to - line.from) < 0) after = flipWalls(after, {id});
        after = changeWalls(after, {id}, [&](Wall& own) {
            std::tie(own.flags, own.tag, own.action, own.extras) = std::tie(old.flags, old.tag, old.action, old.extras);
        });
        // A step that the old face lacked keeps the texture that the paste gave it.
        const double along = distance(line.from, after.level().segment(id).from);
        after = changeSides(after, {{id, Facing::Front}}, [&](Side& own) {
            Side look = before.sides[old.front];
            look.sector = own.sector;
            if (look.upper.empty()) look.upper = own.upper;
            if (look.lower.empty()) look.lower = own.lower;
            startTexturesLater(look, along);
            own = std::move(look);
        });
    }
    return after;
}

}  // namespace merlon
