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

}  // namespace
}  // namespace merlon
