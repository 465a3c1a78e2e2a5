#include "core/render/chunk_groups.h"

#include <gmock/gmock.h>

#include <set>

#include "core/storage/games.h"
#include "core/storage/level_io.h"
#include "core/storage/resources.h"
#include "tests/support/levels.h"

namespace merlon {

namespace {

void expectEachChunkOnce(const Scene& scene) {
    std::set<Scene::ChunkKey> squares;
    std::set<Scene::ChunkKey> chunks;
    for (const ChunkGroup& group : chunkGroupsOf(scene)) {
        EXPECT_TRUE(squares.insert(group.corner).second);
        std::size_t meshes = 0;
        for (const auto* entry : group.chunks) {
            EXPECT_TRUE(chunks.insert(entry->first).second);
            meshes += entry->second.meshes->size();
        }
        EXPECT_TRUE(group.chunks.size() == 1 || meshes <= 128);
    }
    EXPECT_EQ(chunks.size(), scene.chunks().size());
}

TEST(ChunkGroups, AreFewWhereSmallRoomsLieFarApart) {
    Level level;
    const SectorId sector = level.sectors.add(level.defaultSector());
    for (int x = -16; x < 16; ++x) {
        for (int y = -16; y < 16; ++y)
            addPath(level, corners(x * 16384, y * 16384, x * 16384 + 64, y * 16384 + 64), /*closed=*/true, sector);
    }
    const Scene scene(Topology(level), starterAssets());
    ASSERT_EQ(scene.chunks().size(), 1024U);
    // A room is five meshes, so four rooms by four fit in a group.
    EXPECT_EQ(chunkGroupsOf(scene).size(), 64U);
    expectEachChunkOnce(scene);
}

TEST(ChunkGroups, HoldEachChunkOfARealMapOnceAndNothingOfAnEmptyOne) {
    expectEachChunkOnce(Scene(Topology(must(openLevel(findFreedoom("MAP12"), {"MAP12"}))), starterAssets()));
    EXPECT_THAT(chunkGroupsOf(Scene(Topology(Level()), starterAssets())), testing::IsEmpty());
}

}  // namespace

}  // namespace merlon
