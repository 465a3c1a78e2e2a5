#include "core/render/lighting.h"

#include <numbers>

#include "core/geometry/pose.h"
#include "core/scene/mesh.h"
#include "core/topology/poses.h"
#include "core/topology/queries.h"

namespace merlon {
namespace {

Shade meanOfRow(const Image& image, int row) {
    Shade sum = Shade::Zero();
    for (int x = 0; x < image.width; ++x) sum += shadeOf(image.at(x, row));
    return sum / static_cast<float>(image.width);
}

/// Above 0 for a wall that runs north and south, which is shown brighter than one that runs east and west.
float contrastOf(const Eigen::Vector3f& normal) { return normal.x() * normal.x() - normal.y() * normal.y(); }

float reliefOf(const Exposure& exposure, const Eigen::Vector3f& normal) {
    return exposure.relief ? 0.18F * normal.z() + 0.06F * normal.x() - 0.14F : 0;
}

float glowingLight(const Atmosphere& air, const Exposure& exposure, const Eigen::Vector3f& normal, float depth) {
    const float base = brightness(exposure.light) * (1 + 0.09F * contrastOf(normal) + reliefOf(exposure, normal));
    return base + air.glow * (1 - base) / (1 + depth / 256);
}

/// Doom has 32 colour maps, each a 32nd darker than the last. A sector's light picks one for what is far away, and
/// what is nearer moves towards the first.
float doomLight(const Exposure& exposure, const Eigen::Vector3f& normal, float depth) {
    // Only walls that run exactly along an axis are a step lighter or darker.
    const float contrast = std::trunc(contrastOf(normal) * 1.0001F);
    const float farMap = 60 - static_cast<float>(std::min(exposure.light, 240)) / 4 - 4 * contrast;
    const float map = std::clamp(farMap + 0.5F - std::min(1280 / std::max(depth, 1.0F), 23.5F), 0.0F, 31.0F);
    return (1 - map / 32) * (1 + reliefOf(exposure, normal));
}

Shade lightOfLamp(const PointLight& lamp, const Eigen::Vector3f& point, const Eigen::Vector3f& normal) {
    const Eigen::Vector3f toLamp = Eigen::Vector3f(lamp.position.data()) - point;
    const float away = std::max(toLamp.norm(), 1e-3F);
    // What has no normal, a sprite, takes the light from every side.
    return Shade(lamp.colour.data()) * lamp.falloff(away, -toLamp.dot(Eigen::Vector3f(lamp.direction.data())) / away) *
           (normal.isZero() ? 0.7F : std::max(0.0F, normal.dot(toLamp) / away));
}

/// The share of its light that the contact shadows leave to a point on a floor.
float clearOf(const std::vector<ContactShadow>& shadows, const Eigen::Vector3f& point) {
    float clear = 1;
    for (const auto& [x, y, z, radius] : shadows) {
        const float inside =
            std::max(0.0F, 1 - (Eigen::Vector2f(x, y) - point.head<2>()).squaredNorm() / (radius * radius));
        clear *=
            1 - 0.5F * inside * std::clamp(std::min(1 - (z - point.z()) / 96, 2 + (z - point.z()) / 8), 0.0F, 1.0F);
    }
    return clear;
}

}  // namespace

Atmosphere::Atmosphere(const Level& level, const Assets& assets) {
    const Extras& own = level.settings->environment;
    const Properties values = assets.definitions.properties(component::kEnvironment, own);
    ambient = shadeOf(values.colour(property::kAmbient));
    sun = shadeOf(values.colour(property::kSun));
    toSun = rotationOf({values.number(property::kSunBearing), values.number(property::kSunHeight)}).col(0);
    glow = static_cast<float>(values.number(property::kGlow));
    diminishes = !assets.definitions.game.isMerlons();
    fog = shadeOf(values.colour(property::kFog));
    fogDensity =
        values.number(property::kFogDistance) >= 1 ? static_cast<float>(1 / values.number(property::kFogDistance)) : 0;
    horizon = shadeOf(values.colour(property::kHorizon));
    zenith = shadeOf(values.colour(property::kZenith));
    skyAllRound = values.flag(property::kSkyAllRound);
    crisp = values.flag(property::kCrisp);
    palette = PaletteTable::of(values.text(property::kPalette), values.number(property::kDither));
    rows = static_cast<int>(values.number(property::kRows));

    const bool chosen = own.find(property::kPanorama) || own.find(property::kHorizon) || own.find(property::kZenith);
    const Name name = chosen || !assets.hasGame ? Name(values.text(property::kPanorama))
                                                : assets.definitions.skyOf(level.origin->mapName);
    if (!assets.textures.contains(name)) return;
    panorama = &assets.textures.get(name, TextureUse::Wall);
    panoramaRepeats = static_cast<float>(std::max(1.0, std::round(8 * panorama->height() / panorama->width())));
    // An opaque picture has to go on somehow above and below its edges.
    const Image& image = panorama->image();
    if (alphaOf(image.at(0, 0)) > 127 && !own.find(property::kZenith) && !own.find(property::kHorizon))
        horizon = zenith = meanOfRow(image, 0);
}

void Atmosphere::lookFrom(const MeshSource& source, const Vector3& eye) {
    const Topology& topology = source.topology;
    const Point point = planPoint(eye);
    const SectorId sector = sectorTouching(topology, point);
    for (const SlabView& slab : slabsIn(topology, sector)) {
        if (slab.kind != Slab::Kind::Water || !slab.holds(point, eye.z())) continue;
        horizon = fog = shadeOf(source.colourInside(slab));
        fogDensity = kWaterDensity;
    }
    diminishes = diminishes && sector && eye.z() >= heightOf(topology, sector, FlatKind::Floor, point) &&
                 eye.z() <= heightOf(topology, sector, FlatKind::Ceiling, point);
}

std::pair<int, int> Atmosphere::drawnSize(int width, int height) const {
    // Each pixel becomes a whole number of the window's, or a pattern of dithering would beat against those.
    const int factor = rows > 0 ? std::max(1, (2 * height + rows) / (2 * rows)) : 1;
    return {(width + factor - 1) / factor, (height + factor - 1) / factor};
}

Shade Atmosphere::skyAt(const Vector3& direction, const Texture* own) const {
    const auto rise = static_cast<float>(std::sqrt(std::abs(direction.normalized().z())));
    Shade gradient = horizon + (zenith - horizon) * rise;
    const Texture* picture = own ? own : panorama;
    if (!picture) return gradient;
    const Image& image = picture->image();
    const double repeats = own ? std::max(1.0, std::round(8.0 * image.height / image.width)) : panoramaRepeats;
    const double u = -std::atan2(direction.y(), direction.x()) / (2 * std::numbers::pi) * repeats;
    const double v = (100 - 160 * direction.z() / std::max(1e-6, direction.head<2>().norm())) / 128;
    const Colour texel = image.sample(u, std::clamp(v, 0.0, 0.999));
    if (own) gradient = shadeOf(image.at(0, 0));
    const auto cover = static_cast<float>((alphaOf(texel) > 127) * std::clamp(v * 10, 0.0, 1.0));
    return gradient + (shadeOf(texel) - gradient) * cover;
}

LightGrid::LightGrid(const std::vector<PointLight>& all) {
    if (all.empty()) return;
    Bounds reach;
    for (const PointLight& light : all) {
        for (const float way : {-light.range, light.range})
            reach.add(Float3{light.position[0] + way, light.position[1] + way, 0});
    }
    west = reach.low[0];
    south = reach.low[1];
    cellsPerUnit = kSide / reach.longestSide();
    std::vector<std::vector<std::pair<float, const PointLight*>>> cells(static_cast<std::size_t>(kSide) * kSide);
    for (const PointLight& light : all) {
        const float x = (light.position[0] - west) * cellsPerUnit;
        const float y = (light.position[1] - south) * cellsPerUnit;
        const float range = light.range * cellsPerUnit;
        const auto cellOf = [](float place) { return std::clamp(static_cast<int>(place), 0, kSide - 1); };
        const auto gap = [](float place, int cell) {
            return std::max(0.0F, std::abs(place - static_cast<float>(cell) - 0.5F) - 0.5F);
        };
        for (int row = cellOf(y - range); row <= cellOf(y + range); ++row) {
            for (int column = cellOf(x - range); column <= cellOf(x + range); ++column) {
                const float left = 1 - std::hypot(gap(x, column), gap(y, row)) / range;
                if (left > 0)
                    cells[row * kSide + column].emplace_back(
                        -left * std::abs(light.colour[0] + light.colour[1] + light.colour[2]), &light);
            }
        }
    }
    for (auto& cell : cells) {
        starts.push_back(lights.size());
        if (cell.size() > kMostInACell) std::sort(cell.begin(), cell.end());
        for (std::size_t i = 0; i < std::min(cell.size(), kMostInACell); ++i) lights.push_back(*cell[i].second);
    }
    starts.push_back(lights.size());
}

std::span<const PointLight> LightGrid::at(float x, float y) const {
    const float column = (x - west) * cellsPerUnit;
    const float row = (y - south) * cellsPerUnit;
    if (starts.empty() || !(column >= 0 && column < kSide && row >= 0 && row < kSide)) return {};
    const int cell = static_cast<int>(row) * kSide + static_cast<int>(column);
    return std::span(lights).subspan(starts[cell], starts[cell + 1] - starts[cell]);
}

std::vector<std::array<float, 4>> LightGrid::table() const {
    std::vector<std::array<float, 4>> entries;
    const auto entryOf = [&](std::uint32_t light) { return static_cast<float>(starts.size() - 1 + 3 * light); };
    for (std::size_t cell = 0; cell + 1 < starts.size(); ++cell)
        entries.push_back({entryOf(starts[cell]), entryOf(starts[cell + 1])});
    const auto add = [&](const Float3& three, float fourth) {
        entries.push_back({three[0], three[1], three[2], fourth});
    };
    for (const PointLight& light : lights) {
        add(light.position, light.range);
        add(light.colour, light.edge);
        add(light.direction, 0);
    }
    return entries;
}

std::vector<ContactShadow> contactShadowsOf(std::span<const Prop* const> props, const Vector3& eye) {
    std::vector<ContactShadow> shadows;
    for (const Prop* prop : props) {
        const auto [x, y, z] = floatsOf(prop->pose.position);
        if (prop->contact > 0) shadows.push_back({x, y, z, prop->contact});
    }
    keepNearest(shadows, floatsOf(eye));
    return shadows;
}

std::vector<CarriedLamp> carriedLampsOf(const Props& props, const Vector3& eye) {
    std::vector<CarriedLamp> lamps = props.carriedLamps();
    keepNearest(lamps, floatsOf(eye));
    return lamps;
}

Shade lightOn(const Atmosphere& air, const Lights& lights, const Exposure& exposure, const Eigen::Vector3f& point,
              const Eigen::Vector3f& normal, float depth) {
    Shade light = air.ambient +
                  (air.diminishes ? doomLight(exposure, normal, depth) : glowingLight(air, exposure, normal, depth));
    const float sunward = std::max(0.0F, normal.dot(air.toSun.cast<float>()));
    const auto baked = lights.baked ? lights.baked->sample(exposure.chart, point, normal) : std::nullopt;
    if (baked) {
        light = light * baked->openness + baked->light + air.sun * baked->sun * (normal.isZero() ? 0.7F : sunward);
        if (baked->isFlat && normal.z() > 0.5F) light *= clearOf(lights.contacts, point);
    } else {
        if (exposure.outdoors) light += air.sun * sunward;
        for (const PointLight& lamp : lights.grid.at(point.x(), point.y())) light += lightOfLamp(lamp, point, normal);
    }
    for (const CarriedLamp& lamp : lights.carried)
        light += lightOfLamp({lamp.position, lamp.range, lamp.colour, lamp.direction, lamp.edge}, point, normal) *
                 (baked ? lamp.overBaked : 1);
    return light.min(2.0F).max(0.0F);
}

}  // namespace merlon
