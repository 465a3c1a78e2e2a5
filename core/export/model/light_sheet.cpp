#include "core/export/model/light_sheet.h"

#include <Eigen/Geometry>
#include <bit>

#include "core/export/model/batches.h"
#include "core/render/rasteriser.h"
#include "core/terrain/sampling.h"

namespace merlon {

LightSheet::LightSheet(const Scene& scene, const Lightmap& lightmap) {
    forEachPatch(scene, [&](const Mesh&, const Patch& patch) {
        const Terrain* ground =
            patch.look == Patch::Look::Ground ? scene.topology().groundOf(patch.item.sector()) : nullptr;
        const BakedChart* chart = lightmap.find(ground ? ChartKey::floorOf(patch.item.sector().value) : patch.chart);
        if (!chart || places_.contains(chart->key)) return;
        Eigen::AlignedBox2i texels;
        for (const auto& [place, tile] : chart->tiles) {
            const Eigen::Vector2i corner = Eigen::Vector2i(place[0], place[1]) * Lattice::kTileCells;
            texels.extend(corner + Eigen::Vector2i(tile->window.left, tile->window.top));
            texels.extend(corner + Eigen::Vector2i(tile->window.right, tile->window.bottom));
        }
        places_.emplace(chart->key, Place{chart, patch.normal, ground, texels.min(), texels.max(), {0, 0}});
    });
    pack();
    const Atmosphere air(scene.topology().level(), *scene.assets());
    for (const auto& [key, place] : places_) paint(place, air.sun, air.toSun);
}

void LightSheet::pack() {
    std::vector<Place*> order;
    double area = 0;
    int widest = 0;
    for (auto& [key, place] : places_) {
        order.push_back(&place);
        area += (place.last - place.first + 1).prod();
        widest = std::max(widest, place.last.x() - place.first.x() + 1);
    }
    std::ranges::stable_sort(order, {}, [](const Place* place) { return place->first.y() - place->last.y(); });
    const auto width = static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max(widest + 2.0, std::sqrt(area)))));
    // The first texel stays without light.
    Eigen::Array2i next(2, 0);
    int bottom = 2;
    for (Place* place : order) {
        const Eigen::Array2i size = place->last - place->first + 1;
        if (next.x() + size.x() > width) next = {0, bottom};
        place->corner = next;
        next.x() += size.x();
        bottom = std::max(bottom, next.y() + size.y());
    }
    image_ = Image(width, bottom, rgb(0, 0, 0));
}

void LightSheet::paint(const Place& place, const Eigen::Array3f& sun, const Vector3& toSun) {
    const double spacing = place.chart->lattice.spacing;
    for (const auto& [at, tile] : place.chart->tiles) {
        const TexelWindow& window = tile->window;
        for (int i = 0; i < window.width() * window.height(); ++i) {
            const Eigen::Array2i texel =
                Eigen::Array2i(at[0], at[1]) * Lattice::kTileCells +
                Eigen::Array2i(window.left + i % window.width(), window.top + i / window.width());
            const Float3 normal = place.ground
                                      ? spotAt(*place.ground, pointAt(texel.x() * spacing, texel.y() * spacing)).normal
                                      : place.normal;
            const Shade sunlight = sun * static_cast<float>(std::max(0.0, vectorOf(normal).dot(toSun)));
            Shade sum = Shade::Zero();
            for (const BakedTile::Layer& layer : tile->layers) {
                if (isOnAtRest(layer.style))
                    sum += shadeOf(layer.texels[i]) *
                           (layer.style[0].kind == Dimmer::kSun ? sunlight : Shade::Ones().eval());
            }
            const Colour colour = colourOf(sum);
            const Eigen::Array2i pixel = place.corner + texel - place.first;
            image_.at(pixel.x(), pixel.y()) =
                rgb(redOf(colour), greenOf(colour), blueOf(colour), alphaOf(tile->layers[0].texels[i]));
        }
    }
}

std::array<float, 2> LightSheet::coordinatesOf(const ChartKey& key, const Float3& position) const {
    Eigen::Array2f pixel(0, 0);
    if (const auto found = places_.find(key); found != places_.end()) {
        const Place& place = found->second;
        const Eigen::Array2f cell = place.chart->lattice.of(Eigen::Vector3f(position.data())).head<2>();
        pixel = cell.max(place.first.cast<float>()).min(place.last.cast<float>()) +
                (place.corner - place.first).cast<float>();
    }
    return {(pixel.x() + 0.5F) / static_cast<float>(image_.width),
            (pixel.y() + 0.5F) / static_cast<float>(image_.height)};
}

}  // namespace merlon
