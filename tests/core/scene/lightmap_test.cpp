#include "core/scene/lightmap.h"

#include <gmock/gmock.h>

namespace merlon {
namespace {

/// It has two tiles of one texel, so many apart each way.
BakedChart chartSpanning(int tiles) {
    const auto tile = [] { return std::make_shared<BakedTile>(BakedTile{.layers = {{.texels = {rgb(9, 9, 9)}}}}); };
    return {.key = {ChartKey::Kind::Flat, 0, 0}, .tiles = {{{0, 0, 0}, tile()}, {{tiles, tiles, 0}, tile()}}};
}

TEST(Lightmap, AChartThatGrowsAsItIsBakedTakesLittleMoreRoomThanOneThatComesWhole) {
    constexpr int kSpan = 200;
    Lightmap whole;
    whole.put(chartSpanning(kSpan));
    Lightmap grown;
    for (int span = 1; span <= kSpan; ++span) grown.put(chartSpanning(span));
    EXPECT_LE(grown.table().size(), 4 * whole.table().size());
}

TEST(Lightmap, ALargeAtlasGrowsInSmallStepsAndStaysWhereItIs) {
    constexpr int kSide = 16;
    const BakedTile square{.window = {0, 0, kSide - 1, kSide - 1},
                           .layers = {{.texels = std::vector<Colour>(std::size_t{kSide} * kSide, rgb(9, 9, 9))}}};
    Lightmap light;
    std::uint32_t charts = 0;
    const auto fillTo = [&](int rows) {
        while (light.atlasRows() < rows)
            light.put(
                {.key = ChartKey::floorOf(++charts), .tiles = {{{0, 0, 0}, std::make_shared<BakedTile>(square)}}});
    };
    fillTo(512);
    const Colour* pixels = light.atlas().pixels.data();
    fillTo(1024 + kSide);
    EXPECT_EQ(light.atlas().height, 1280);
    EXPECT_EQ(light.atlas().pixels.data(), pixels);
    EXPECT_EQ(light.atlas().at(0, 1024), rgb(9, 9, 9));
    EXPECT_EQ(std::ssize(light.atlasRevisions()) * Lightmap::kBandRows, light.atlas().height);
}

}  // namespace
}  // namespace merlon
