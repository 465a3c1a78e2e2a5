#include "core/compile/light/canvas.h"

#include <deque>

namespace merlon::bake {
namespace {

constexpr std::size_t kMostLayers = 8;
constexpr LightStyle kPlain{};
constexpr std::uint32_t kNoTexel = ~0U;

/// In 255ths.
using Channels = Eigen::Array4f;

Channels channelsIn(Colour colour) {
    return Eigen::Array<unsigned, 4, 1>(redOf(colour), greenOf(colour), blueOf(colour), alphaOf(colour)).cast<float>();
}

Colour packedChannels(const Channels& channels) {
    const Eigen::Array4i bytes = (channels.max(0.0F).min(255.0F) + 0.5F).cast<int>();
    return rgb(bytes[0], bytes[1], bytes[2], bytes[3]);
}

/// For each texel, the nearest of its facing that has a spot.
std::vector<std::uint32_t> sourcesOf(const Spots& spots, int facings) {
    const auto width = static_cast<std::uint32_t>(spots.window.width());
    const std::uint32_t row = width * facings;
    std::vector<std::uint32_t> sources(static_cast<std::size_t>(row) * spots.window.height(), kNoTexel);
    std::deque<std::uint32_t> waiting;
    for (const Spot& spot : spots.all) waiting.push_back(sources[spot.texel] = spot.texel);
    for (; !waiting.empty(); waiting.pop_front()) {
        const std::uint32_t from = waiting.front();
        for (const std::uint32_t next :
             {from % width > 0 ? from - 1 : from, (from + 1) % width > 0 ? from + 1 : from, from - row, from + row}) {
            if (next >= sources.size() || sources[next] != kNoTexel) continue;
            sources[next] = sources[from];
            waiting.push_back(next);
        }
    }
    return sources;
}

/// A single step is too faint to be worth a layer.
bool isFaint(const BakedTile::Layer& layer) {
    return std::ranges::all_of(layer.texels, [](Colour texel) { return (texel & rgb(254, 254, 254, 0)) == 0; });
}

Channels enlarged(const BakedTile& coarse, const BakedTile::Layer& layer, const Chart& chart, Eigen::Array2i at,
                  int facing) {
    const TexelWindow& window = coarse.window;
    const int step = chart.gatherStep();
    at = at.max(Eigen::Array2i(window.left, window.top) * step).min(Eigen::Array2i(window.right, window.bottom) * step);
    Channels sum = Channels::Zero();
    for (const int y : {at.y() / step, (at.y() + step - 1) / step}) {
        for (const int x : {at.x() / step, (at.x() + step - 1) / step})
            sum += channelsIn(layer.texels[window.indexOf(x, y, facing, chart.lattice.facings())]);
    }
    return sum / 4;
}

/// The faintest layers stay as the level is built: those that are on join the plain ones.
void foldFaintest(std::map<LightStyle, std::vector<Channels>>& layers) {
    constexpr LightStyle kPlainSun{Dimmer{Dimmer::kSun}};
    std::vector<std::pair<float, LightStyle>> ranked;
    for (const auto& [style, texels] : layers) {
        float sum = 0;
        for (const Channels& texel : texels) sum += texel.head<3>().sum();
        if (style != kPlain && style != kPlainSun) ranked.emplace_back(-sum, style);
    }
    std::sort(ranked.begin(), ranked.end());
    for (std::size_t i = kMostLayers - 2; i < ranked.size(); ++i) {
        const LightStyle& style = ranked[i].second;
        const std::vector<Channels> folded = std::move(layers.extract(style).mapped());
        if (!isOnAtRest(style)) continue;
        std::vector<Channels>& plain = layers[style[0].kind == Dimmer::kSun ? kPlainSun : kPlain];
        plain.resize(folded.size(), Channels(0, 0, 0, 255));
        for (std::size_t texel = 0; texel < plain.size(); ++texel) plain[texel].head<3>() += folded[texel].head<3>();
    }
}

}  // namespace

Canvas::Canvas(const Spots& spots)
    : spots_(spots),
      layers_{{kPlain, std::vector<Light>(spots.all.size(), Light::Zero())}},
      openness_(spots.all.size(), 1) {}

void Canvas::add(std::size_t spot, LightStyle style, const Shutters& shutters, const Light& light) {
    if (shutters[0].kind != Dimmer::kNothing) {
        Shutters all = shutters;
        for (const Dimmer& had : {style[2], style[3]}) addShutter(all, had);
        std::tie(style[2], style[3]) = std::pair(all[0], all[1]);
    }
    auto layer = std::ranges::find_if(layers_, [&](const auto& own) { return own.first == style; });
    if (layer == layers_.end())
        layer = layers_.emplace(layer, style, std::vector<Light>(spots_.all.size(), Light::Zero()));
    layer->second[spot] += light;
}

BakedTilePtr Canvas::tile(int facings) const {
    auto made = std::make_shared<BakedTile>(BakedTile{spots_.window});
    if (spots_.all.empty()) return made;
    const std::vector<std::uint32_t> sources = sourcesOf(spots_, facings);
    for (const auto& [style, lights] : layers_) {
        std::vector<Channels> darkest(sources.size(), Channels::Constant(255));
        for (std::size_t i = 0; i < lights.size(); ++i) {
            Channels own;
            own << lights[i] * (255 / BakedTile::kBrightest), style == kPlain ? 255 * openness_[i] : 255;
            darkest[spots_.all[i].texel] = darkest[spots_.all[i].texel].min(own);
        }
        BakedTile::Layer layer{style};
        for (const std::uint32_t source : sources)
            layer.texels.push_back(source == kNoTexel ? rgb(0, 0, 0) : packedChannels(darkest[source]));
        if (style == kPlain || !isFaint(layer)) made->layers.push_back(std::move(layer));
    }
    std::ranges::sort(made->layers, {}, &BakedTile::Layer::style);
    return made;
}

BakedTilePtr finishedTile(const Chart& chart, const BakedTile& direct, const BakedTile* gathered) {
    const TexelWindow& window = direct.window;
    const int facings = chart.lattice.facings();
    std::map<LightStyle, std::vector<Channels>> layers;
    for (const BakedTile::Layer& layer : direct.layers)
        std::ranges::transform(layer.texels, std::back_inserter(layers[layer.style]), channelsIn);
    for (std::size_t i = 0; gathered && !direct.layers.empty() && i < gathered->layers.size(); ++i) {
        std::vector<Channels>& sums = layers[gathered->layers[i].style];
        sums.resize(direct.layers[0].texels.size(), Channels::Zero());
        for (int y = window.top; y <= window.bottom; ++y) {
            for (int x = 0; x < window.width() * facings; ++x) {
                const Channels more = enlarged(*gathered, gathered->layers[i], chart,
                                               {window.left + x % window.width(), y}, x / window.width());
                Channels& sum = sums[window.indexOf(window.left + x, y, 0, facings)];
                sum.head<3>() += more.head<3>();
                sum[3] = more[3];
            }
        }
    }
    if (layers.size() > kMostLayers) foldFaintest(layers);
    auto made = std::make_shared<BakedTile>(BakedTile{window});
    for (const auto& [style, texels] : layers)
        std::ranges::transform(texels, std::back_inserter(made->layers.emplace_back(BakedTile::Layer{style}).texels),
                               packedChannels);
    return made;
}

}  // namespace merlon::bake
