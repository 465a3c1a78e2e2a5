#include <gmock/gmock.h>

#include <random>

#include "core/scene/scene.h"
#include "tests/support/games.h"

namespace merlon {
namespace {

constexpr int kRooms = 6;
constexpr int kLightColour = 9038;

/// A row of rooms, each 128 square, with a grating between each two.
Topology rowOfRooms(const std::vector<std::string>& then) {
    std::vector<std::string> operations;
    for (int west = 0; west < 128 * kRooms; west += 128) {
        operations.push_back(drawBox(west, 0, west + 128, 128));
        operations.push_back("{'op':'set-wall','at':[" + std::to_string(west + 1) + ",64],'middle':'MIDGRATE'}");
    }
    operations.insert(operations.end(), then.begin(), then.end());
    return levelFor({.game = "gzdoom"}, operations);
}

/// One record of the level, changed in a way that a transfer may read, or may not.
Level withOneChange(Level level, std::mt19937& dice) {
    const auto below = [&](std::size_t limit) { return static_cast<int>(dice() % limit); };
    const auto anyOf = [&](const auto& table) {
        auto record = table.begin();
        for (int skipped = below(table.size()); skipped > 0; --skipped) ++record;
        return (*record).first;
    };
    static constexpr std::array kSpecials{0, 0, 0, 190, 208, 209, 210, 211};
    switch (below(8)) {
        case 0:
            level.walls.edit(anyOf(level.walls)).action = {kSpecials.at(below(kSpecials.size())),
                                                           {below(3), below(2) == 0 ? 1 : 128}};
            break;
        case 1:
            level.walls.edit(anyOf(level.walls)).tag = below(3);
            break;
        case 2:
            level.sectors.edit(anyOf(level.sectors)).tag = below(3);
            break;
        case 3:
            level.sectors.edit(anyOf(level.sectors)).light = 8 * below(32);
            break;
        case 4:
            level.sides.edit(anyOf(level.sides)).upper = Name(below(2) == 0 ? "FF0000" : "00FF00");
            break;
        case 5:
            level.objects.edit(anyOf(level.objects)).at = pointAt(128 * below(kRooms + 1) + 8, 64);
            break;
        case 6:
            level.objects.edit(anyOf(level.objects)).thing.value().type = below(2) == 0 ? kLightColour : 1;
            break;
        default:
            // This may take a wall past a thing.
            Point& corner = level.vertices.edit(anyOf(level.vertices)).at;
            corner.x = corner.x / (128 * kUnit) * 128 * kUnit + below(2) * 32 * kUnit;
    }
    return level;
}

TEST(Transfers, FollowEveryEditToWhatTheyRead) {
    Topology level = rowOfRooms({"{'op':'place','thing':9038,'at':[136,64]}"});
    Scene scene(level, assetsOf(level.level()));
    std::mt19937 dice(3);
    for (int edit = 0; edit < 600; ++edit) {
        level = level.updated(withOneChange(level.level(), dice));
        scene.update(level);
        ASSERT_EQ(staleness(scene), "") << "after " << edit + 1 << " edits";
    }
}

TEST(Transfers, AreNotWorkedOutAgainForAnEditElsewhere) {
    const Topology level =
        rowOfRooms({"{'op':'set-wall','at':[64,1],'special':210,'args':[3]}",
                    "{'op':'set-sector','at':[200,64],'tag':3}", "{'op':'place','thing':9038,'at':[300,64]}"});
    const AssetsPtr assets = assetsOf(level.level());
    const auto mayDifferAfter = [&](const std::string& operation) {
        const Topology after = edited(level, {operation});
        return Transfers(level, *assets)
            .mayDiffer(after, Changes::between(level.level(), after.level()), assets->definitions);
    };
    EXPECT_FALSE(mayDifferAfter("{'op':'move','box':[500,-8,520,136],'by':[16,0]}"));
    EXPECT_FALSE(mayDifferAfter("{'op':'set-sector','at':[600,64],'light':64}"));
    EXPECT_TRUE(mayDifferAfter("{'op':'set-sector','at':[64,64],'light':64}"));
    EXPECT_TRUE(mayDifferAfter("{'op':'move','box':[250,-8,260,136],'by':[64,0]}"));
}

}  // namespace
}  // namespace merlon
