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
        const Level& asked = levels[dice() % levels.size()];
        const std::vector wanted{SectorId(dice() % 900), SectorId(), SectorId(dice() % 900)};
        std::vector<SideId> scanned;
        for (const auto& [id, side] : asked.sides) {
            if (side.sector == wanted[0] || side.sector == wanted[2]) scanned.push_back(id);
        }
        ASSERT_EQ(asked.sidesNaming(wanted), scanned);
    }
}

}  // namespace

}  // namespace merlon
