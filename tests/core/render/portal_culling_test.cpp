#include "core/render/portal_culling.h"

#include <gmock/gmock.h>

#include <random>

#include "core/base/sorted.h"
#include "core/render/camera.h"
#include "core/scene/picking.h"
#include "core/storage/games.h"
#include "core/storage/level_io.h"
#include "core/storage/resources.h"
#include "tests/support/levels.h"

namespace merlon {

namespace {

TEST(Sight, EndsAtAShutDoorAndIsBoundlessFromOutside) {
    const Topology open = room({drawBox(256, 0, 272, 256), drawBox(272, 0, 9000, 256)});
    const auto eastmost = [](const Topology& level) {
        return visibleSetFrom(Scene(level, starterAssets()), {99, 99, 41}).value().area.max.x;
    };
    EXPECT_EQ(eastmost(open), 9000 * kUnit);
    EXPECT_EQ(eastmost(edited(open, {"{'op':'make-door','at':[264,9]}"})), 256 * kUnit);
    EXPECT_FALSE(visibleSetFrom(Scene(open, starterAssets()), {99, 99, 500}));
}

TEST(Sight, HasWhateverARayFromTheEyeHitsInARealMap) {
    const Scene scene(Topology(must(openLevel(findFreedoom("MAP12"), {"MAP12"}))), starterAssets());
    std::mt19937 dice(5);
    int culled = 0;
    for (const auto& [id, thing] : scene.topology().level().objects) {
        const Vector3 eye = lifted(thing.at, scene.source().baseOf(thing) + 41);
        const std::optional<VisibleSet> sight = id.value % 64 == 0 ? visibleSetFrom(scene, eye) : std::nullopt;
        culled += sight && sight->chunks.size() < scene.chunks().size() / 2;
        for (int ray = 0; sight && ray < 40; ++ray) {
            const Camera camera{eye, static_cast<double>(dice() % 3600) / 10, static_cast<double>(dice() % 40) - 20};
            const std::optional<Hit> hit = pick(scene, camera.rayThrough(0, 0), [](const Prop&) { return false; });
            if (!hit || !hit->item.wall()) continue;
            EXPECT_TRUE(
                containsSorted(sight->chunks, *scene.chunkOf({Scene::Piece::Kind::Wall, hit->item.wall().value})));
        }
    }
    EXPECT_GT(culled, 5);
}

}  // namespace

}  // namespace merlon
