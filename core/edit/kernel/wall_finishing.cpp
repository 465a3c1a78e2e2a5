#include "core/edit/kernel/wall_finishing.h"

#include "core/level/tags.h"

namespace merlon {
namespace {

Name anyTexture(const Level& level, WallSide which) {
    const Side* side = level.side(which);
    if (!side) return {};
    // The middle of an opening is a grate or the like, which would not do for a wall.
    const Wall& wall = level.walls[which.wall];
    if ((!wall.has(kTwoSided) || wall.closed) && !side->middle.empty())
        return Flat{.texture = side->middle}.isSky() ? Name() : side->middle;
    return side->lower.empty() ? side->upper : side->lower;
}

/// Whether the side, or the one that it is a piece of, showed that tier without a texture before the edit.
/// Mappers leave steps bare on purpose, for tricks of the renderer.
bool wasBare(const Draft& draft, WallSide side, Tier tier) {
    const Level& before = draft.before().level();
    const WallId origin = draft.noteOn(side.wall)->origin;
    if (!origin) return false;
    const WallSide old{origin, side.facing};
    return isExposed(before, old, tier) && before.side(old)->texture(tier).empty();
}

/// The room that the opening parts from open ground, if it does.
SectorId roomBeside(const Level& level, WallId wall) {
    for (const Facing facing : kFacings) {
        const SectorId own = level.sectorOn({wall, facing});
        if (!level.terrainOf(own) && level.isOpenGround(level.sectorOn({wall, opposite(facing)}))) return own;
    }
    return {};
}

void makeOpening(Draft& draft, WallId wall) {
    const SectorId room = roomBeside(draft.level(), wall);
    if (room && draft.note(wall).wasSolid) {
        fitForOutdoors(draft.sectors().edit(room));
        return closeWall(draft, wall);
    }
    openWall(draft, wall);
}

void makeSolid(Draft& draft, WallId wall) {
    const WallSide front{wall, Facing::Front};
    const SectorId sector = draft.level().sectorOn(front);
    const Name texture = draft.level().isOpenGround(sector)
                             ? draft.level().sectors[sector].ceiling.texture
                             : fittingTexture(draft.level(), draft.index(), front, Tier::Middle);
    Side& side = draft.sides().edit(front);
    side.middle = texture;
    side.upper = side.lower = {};
    Wall& record = draft.editWall(wall);
    record.set(kBlocking, /*on=*/true);
    record.set(kTwoSided, /*on=*/false);
    record.closed = false;
}

}  // namespace

Name fittingTexture(const Level& level, const WallIndex& index, WallSide side, Tier tier) {
    if (tier == Tier::Upper && !level.side(side)->upper.empty()) return level.side(side)->upper;
    for (const WallSide own : {side, side.other()}) {
        if (const Name texture = anyTexture(level, own); !texture.empty()) return texture;
    }
    const Point middle = level.segment(side.wall).middle();
    const SectorId sector = level.sectorOn(side);
    const Fixed length = toFixed(level.segment(side.wall).length());
    for (const Fixed reach : {length / 2 + kUnit, length / 2 + 512 * kUnit}) {
        std::optional<std::tuple<bool, bool, double, WallSide>> best;
        index.touching(Box::around(middle, reach), [&](WallId wall, const Segment& segment) {
            const double away = distance(middle, segment.nearest(middle));
            for (const Facing facing : kFacings) {
                const WallSide other{wall, facing};
                if (away > toUnits(reach) || anyTexture(level, other).empty()) continue;
                // Doors and switches carry actions, and their textures suit no other wall.
                const std::tuple rank(level.walls[wall].action.special != 0, level.sectorOn(other) != sector, away,
                                      other);
                if (!best || rank < *best) best = rank;
            }
        });
        if (best) return anyTexture(level, std::get<WallSide>(*best));
    }
    return level.settings->wallTexture;
}

void fitForOutdoors(Sector& sector) {
    constexpr double kRoof = 16;
    if (sector.levelling <= 0) sector.levelling = kUsualLevelling;
    if (sector.ceiling.isSky()) return;
    if (sector.roof <= 0) sector.roof = kRoof;
    if (sector.roofTexture.empty()) sector.roofTexture = Name("ROOFTILE");
}

void closeWall(Draft& draft, WallId wall) {
    const Name front = fittingTexture(draft.level(), draft.index(), {wall, Facing::Front}, Tier::Middle);
    const Name back = fittingTexture(draft.level(), draft.index(), {wall, Facing::Back}, Tier::Middle);
    draft.sides().edit({wall, Facing::Front}).middle = front;
    draft.sides().edit({wall, Facing::Back}).middle = back;
    Wall& record = draft.editWall(wall);
    record.closed = true;
    record.set(kBlocking | kTwoSided, /*on=*/true);
}

void openWall(Draft& draft, WallId wall) {
    for (const Facing facing : kFacings) {
        const Name middle = draft.level().side({wall, facing})->middle;
        if (middle.empty()) continue;
        // Kept above and below, it is at hand for steps and for the day that the wall is solid again.
        Side& side = draft.sides().edit({wall, facing});
        side.middle = {};
        if (Flat{.texture = middle}.isSky()) continue;
        if (side.upper.empty()) side.upper = middle;
        if (side.lower.empty()) side.lower = middle;
    }
    Wall& record = draft.editWall(wall);
    record.set(kBlocking, /*on=*/false);
    record.set(kTwoSided, /*on=*/true);
    record.closed = false;
}

void finishWalls(Draft& draft) {
    const Level& level = draft.level();
    std::vector<WallId> walls;
    for (const auto& [wall, note] : draft.notes()) walls.push_back(wall);
    for (const WallId wall : walls) {
        if (!level.walls[wall].front && !level.walls[wall].back) {
            draft.removeWall(wall);
            continue;
        }
        if (!level.walls[wall].front) {
            // An action is used from the front. Turned round, it would work on the wrong sector or stop the engine.
            if (level.walls[wall].has(kTwoSided)) removeAction(draft.editWall(wall), *level.origin);
            draft.reverseWall(wall);
        }
        const Draft::Note note = draft.note(wall);
        const bool wasOpening =
            note.isFinishedAsOpening || (note.origin ? draft.before().level().walls[note.origin].isOpening()
                                                     : note.isFinished && level.walls[wall].has(kTwoSided));
        if (level.walls[wall].isOpening()) {
            if (note.wasSolid || !wasOpening) makeOpening(draft, wall);
        } else if ((note.isNew() && !note.isFinished) || wasOpening ||
                   (note.isFinished && level.side({wall, Facing::Front})->middle.empty())) {
            makeSolid(draft, wall);
        }
    }
    for (const auto& [wall, note] : draft.notes()) {
        for (const Facing facing : kFacings) {
            for (const Tier tier : kTiers) {
                const WallSide side{wall, facing};
                if (!isExposed(level, side, tier) || !level.side(side)->texture(tier).empty()) continue;
                if (wasBare(draft, side, tier)) continue;
                const Name texture = fittingTexture(level, draft.index(), side, tier);
                draft.sides().edit(side).texture(tier) = texture;
            }
        }
    }
}

Sector sectorLikeNeighbour(const Level& level, const Face& face) {
    Ballot neighbours;
    for (const RingPtr& ring : face.rings) {
        for (std::size_t i = 0; i < ring->edges.size(); ++i) {
            const SectorId across = level.sectorOn(ring->edges[i].side.other());
            if (across) neighbours.add(across, ring->segment(i).length());
        }
    }
    if (neighbours.empty()) return level.defaultSector();
    const Sector& model = level.sectors[neighbours.winner()];
    Sector sector{.floor = {model.floor.height, model.floor.texture},
                  .ceiling = {model.ceiling.height, model.ceiling.texture},
                  .light = model.light,
                  .terrain = model.terrain};
    if (sector.ceiling.height <= sector.floor.height) sector.ceiling.height = sector.floor.height + 128;
    return sector;
}

}  // namespace merlon
