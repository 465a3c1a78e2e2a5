#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "core/edit/build/properties.h"
#include "core/edit/build/reshape.h"
#include "core/edit/build/transform.h"
#include "core/edit/kernel/erase.h"
#include "core/geometry/shapes.h"
#include "core/level/tags.h"
#include "core/level/texture_placement.h"
#include "core/scene/facts.h"
#include "tests/support/levels.h"

namespace merlon {
namespace {

int anyUpTo(int most) { return *rc::gen::resize(100, rc::gen::inRange(0, most + 1)); }

constexpr int kRoomSide = 128;
constexpr int kRoomsEachWay = 3;

/// Rooms in a square, each with its own tag and floor. Any wall may face either way, have flags and a scaled texture,
/// and lower a room's floor.
Topology wiredRooms() {
    Topology level;
    for (int i = 0; i < kRoomsEachWay * kRoomsEachWay; ++i) {
        const Point corner =
            pointAt(kRoomSide * (i % kRoomsEachWay), kRoomSide * std::floor(i / double{kRoomsEachWay}));
        level = must(drawWalls(level, Stroke::rectangle({corner, corner + pointAt(kRoomSide, kRoomSide)})));
        level = must(changeSectors(level, {level.sectorAt(corner + pointAt(1, 1))}, [&](Sector& sector) {
            sector.tag = i + 1;
            sector.floor.height = 4 * i;
        }));
    }
    const Level plain = level.level();
    for (const auto& [id, wall] : plain.walls) {
        if (anyUpTo(1) == 0) level = flipWalls(level, {id});
        level = changeWalls(level, {id}, [&](Wall& own) {
            own.set(anyUpTo(1) == 0 ? kSecret : kBlocksSound, /*on=*/true);
            if (anyUpTo(1) == 0) return;
            own.action.special = 23;
            setAim(own, 1 + anyUpTo(kRoomsEachWay * kRoomsEachWay - 1), *plain.origin);
        });
        level = changeSides(level, {{id, Facing::Front}, {id, Facing::Back}}, [](Side& side) {
            side.offsetX = anyUpTo(63);
            for (const Tier tier : kTiers) setPlacement(side, tier, {.scaleX = 0.5 * (1 + anyUpTo(3))});
        });
    }
    return level;
}

/// All that the wall next to the point means to someone who stands there, in words.
std::string meaningAt(const Topology& level, Point point, Point shift) {
    const WallSide side = nearestSide(level, point + shift);
    const Wall& wall = level.level().walls[side.wall];
    std::string text = "flags " + std::to_string(wall.flags) + ", action " + std::to_string(wall.action.special);
    if (wall.action.special != 0) {
        text += side.facing == Facing::Front ? " from here on the rooms" : " from beyond on the rooms";
        for (int i = 0; i < kRoomsEachWay * kRoomsEachWay; ++i) {
            const Point corner =
                pointAt(kRoomSide * (i % kRoomsEachWay), kRoomSide * std::floor(i / double{kRoomsEachWay}));
            const Sector* sector = level.level().sectors.find(level.sectorAt(corner + shift + pointAt(1, 1)));
            if (sector && hasTag(*sector, wall.tag)) text += " " + std::to_string(i);
        }
    }
    for (const Tier tier : kTiers) {
        const double run = textureRunAt(level, side, tier, point + shift);
        if (!std::isnan(run)) text += ", texture at " + std::to_string(std::lround(run * 1024) % 1024);
    }
    return text;
}

/// Edits that are meant to add to a level, or to put it elsewhere, and to change nothing of the walls that it has.
RC_GTEST_PROP(RandomEdits, KeepEachActionsFacingEachLinkAndEachTexturesPlace, ()) {
    const GameFacts facts = factsOf(*starterAssets());
    const Topology start = wiredRooms();
    Topology level = start;
    Point shift;
    const auto onGrid = [&] { return shift + pointAt(16 * anyUpTo(24), 16 * anyUpTo(24)); };
    for (int count = 0; count < 5; ++count) {
        std::vector<Item> sectors;
        for (const auto& [id, sector] : level.level().sectors) sectors.emplace_back(id);
        const Selection all(sectors);
        const int choice = anyUpTo(5);
        RC_LOG() << "edit " << choice << '\n';
        if (choice <= 1) {
            level = must(drawWalls(level, Stroke::rectangle(Box::of(onGrid(), onGrid()))));
        } else if (choice == 2) {
            const WallId wall = nearestSide(level, onGrid() + pointAt(3, 5)).wall;
            const Point middle = level.level().segment(wall).middle();
            level = must(splitWalls(level, {{wall, middle}}));
            if (anyUpTo(1) == 0) level = must(deleteVertices(level, {vertexAt(level, middle)}));
        } else if (choice == 3) {
            const Similarity by{.centre = onGrid(), .mirrored = true};
            const Placed once = must(transformSelection(level, all, by, facts, /*lockTextures=*/true));
            level = must(transformSelection(once.topology, once.selection, by, facts, /*lockTextures=*/true)).topology;
        } else {
            // The copy must mean what the original did, and goes on in its place.
            const Point by = pointAt(1024, 0);
            level = must(pasteFragment(level, copyOf(level, all), {.shift = by}, facts)).topology;
            level = must(cutOut(level, all));
            shift = shift + by;
        }
    }
    for (const auto& [id, wall] : start.level().walls) {
        for (const Facing facing : kFacings) {
            if (!wall.side(facing)) continue;
            const Segment side = start.level().segment({id, facing});
            const Point point = rounded(
                pointToward(pointAlong(side, (4.0 + 16 * anyUpTo(7)) / kRoomSide), side.angle() - 90, 1), kUnit);
            RC_ASSERT(meaningAt(level, point, shift) == meaningAt(start, point, {}));
        }
    }
}

}  // namespace
}  // namespace merlon
