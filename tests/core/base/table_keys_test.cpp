#include <gmock/gmock.h>

#include <random>

#include "core/level/level.h"

namespace merlon {

namespace {

TEST(TableKeys, EveryCopyFindsWhatAScanFindsHoweverTheyHaveDiverged) {
    std::mt19937 dice(3);
    std::vector<Level> levels(1);
    for (int i = 0; i < 5000; ++i) levels[0].sides.add({SectorId(dice() % 900)});
    for (int round = 0; round < 1500; ++round) {
        if (round % 5 == 0) levels.push_back(levels[dice() % levels.size()]);
        auto& sides = levels[dice() % levels.size()].sides;
        for (int count = round % 7 == 0 ? 30 : 1; count > 0; --count) {
            const SideId id(dice() % 5200);
            if (dice() % 9 == 0) sides.erase(id);
            sides.contains(id) && dice() % 2 == 0 ? void(sides.edit(id).sector = SectorId(dice() % 900))
                                                  : sides.put(id, {SectorId(dice() % 900)});
        }
        if (round % 3 == 0) sides.endEdits();
        const Level& asked = levels[dice() % levels.size()];
        const std::vector wanted{SectorId(dice() % 900), SectorId(), SectorId(dice() % 900)};
        std::vector<SideId> scanned;
        for (const auto& [id, side] : asked.sides) {
            if (side.sector == wanted[0] || side.sector == wanted[2]) scanned.push_back(id);
        }
        ASSERT_EQ(asked.sidesNaming(wanted), scanned);
    }
}

TEST(TableKeys, SoDoCopiesOfATableOfSeveralVolumes) {
    constexpr std::uint32_t kSpan = 200'000;
    std::mt19937 dice(5);
    const auto sectorNear = [&](SideId id) { return SectorId(dice() % 20 == 0 ? dice() % 5000 : id.value / 40); };
    std::vector<Level> levels(1);
    for (std::uint32_t id = 0; id < kSpan; id += 100) levels[0].sides.put(SideId(id), {sectorNear(SideId(id))});
    for (int round = 0; round < 600; ++round) {
        if (round % 5 == 0) levels.push_back(levels[dice() % levels.size()]);
        auto& sides = levels[dice() % levels.size()].sides;
        const SideId lent(dice() % (kSpan / 100) * 100);
        Side& early = sides.edit(lent);
        for (int count = round % 7 == 0 ? 40 : 1; count > 0; --count) {
            const SideId id(dice() % (kSpan / 50) * 50);
            sides.contains(id) && dice() % 2 == 0 ? void(sides.edit(id).sector = sectorNear(id))
                                                  : sides.put(id, {sectorNear(id)});
        }
        // A reference may be written through after a search has made the indexes.
        const SectorId wanted(dice() % 5000);
        std::ignore = sides.withKeys(keysOf(std::vector{wanted}));
        early.sector = wanted;
        if (round % 3 == 0) sides.endEdits();
        for (const auto* asked : {&sides, &levels[dice() % levels.size()].sides}) {
            std::vector<SideId> scanned;
            for (const auto& [id, side] : *asked) {
                if (side.sector == wanted) scanned.push_back(id);
            }
            ASSERT_EQ(asked->withKeys(keysOf(std::vector{wanted})), scanned);
        }
    }
}

TEST(TableKeys, TheVerticesInABoxAreThoseThatAScanFinds) {
    std::mt19937 dice(4);
    const auto anywhere = [&](int reach) {
        return pointAt(static_cast<int>(dice() % (2 * reach + 1)) - reach,
                       static_cast<int>(dice() % (2 * reach + 1)) - reach);
    };
    Level level;
    for (int i = 0; i < 3000; ++i) level.vertices.add({anywhere(i % 2 == 0 ? 1500 : kCoordinateRange)});
    level.vertices.add({pointAt(kCoordinateRange, -kCoordinateRange)});
    for (int round = 0; round < 200; ++round) {
        level.vertices.edit(VertexId(dice() % 3000)).at = anywhere(1500);
        const Box box = Box::around(anywhere(1500), kUnit << round % 21);
        std::vector<VertexId> scanned;
        for (const auto& [id, vertex] : level.vertices) {
            if (box.contains(vertex.at)) scanned.push_back(id);
        }
        ASSERT_EQ(level.verticesIn(box), scanned);
    }
}

}  // namespace

}  // namespace merlon
