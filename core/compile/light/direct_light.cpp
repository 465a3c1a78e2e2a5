#include "core/compile/light/shining.h"

namespace merlon::bake {
namespace {

/// The first four rays are the outermost. Only where those disagree are the others cast.
constexpr std::size_t kFirstRays = 4;
constexpr std::size_t kAllRays = 16;

/// Where in its texel each ray starts.
Vec2 withinTexel(std::size_t ray) {
    constexpr float kOuter = 0.375F;
    constexpr float kInner = 0.125F;
    return {(ray & 4 ? kInner : kOuter) * (ray & 1 ? 1.0F : -1.0F),
            (ray & 8 ? kInner : kOuter) * (ray & 2 ? 1.0F : -1.0F)};
}

/// Where on a ball each ends: the corners of a tetrahedron, and then of an icosahedron.
Vec onBall(std::size_t ray) {
    constexpr float kShort = 0.5257F;
    constexpr float kLong = 0.8507F;
    const float first = ray & 1 ? 1 : -1;
    const float second = ray & 2 ? 1 : -1;
    if (ray < kFirstRays) return Vec(first * second, first, second) * 0.5774F;
    const auto axis = static_cast<int>(ray / 4);
    return Vec::Unit(axis % 3) * first * kShort + Vec::Unit((axis + 1) % 3) * second * kLong;
}

/// The shares of a source that are in sight, by the shutters that they are behind.
class Sight {
public:
    /// `cast(ray, origin, shutters)` says whether that ray arrives. A cube's facings share one place, and so one look.
    template <class Cast>
    void look(const Spot& spot, std::size_t mostRays, const Cast& cast) {
        if (std::exchange(from_, spot.position) == spot.position) return;
        shares_.clear();
        for (rays_ = 0; rays_ < mostRays; ++rays_) {
            if (rays_ == kFirstRays && (shares_.empty() || shares_[0].second == kFirstRays)) break;
            const Vec2 aside = mostRays > 1 ? withinTexel(rays_) : Vec2::Zero();
            Shutters shutters;
            if (!cast(rays_, spot.position + spot.across * aside.x() + spot.down * aside.y(), shutters)) continue;
            const auto known =
                std::ranges::find_if(shares_, [&](const auto& share) { return share.first == shutters; });
            ++(known == shares_.end() ? shares_.emplace_back(shutters, 0) : *known).second;
        }
    }

    void paint(Canvas& canvas, std::size_t spot, const LightStyle& style, const Light& light) const {
        for (const auto& [shutters, rays] : shares_)
            canvas.add(spot, style, shutters, light * static_cast<float>(rays) / static_cast<float>(rays_));
    }

private:
    std::optional<Vec> from_;
    std::vector<std::pair<Shutters, std::size_t>> shares_;
    std::size_t rays_ = 0;
};

void shineLamp(const Lamp& lamp, const Spots& spots, const Occluders& occluders, Canvas& canvas) {
    // A lamp may stand right on a floor or against a wall.
    constexpr float kShortfall = 1;
    const PointLight& light = lamp.light;
    const Vec middle = vecOf(light.position);
    const auto isClear = [&](const Vec& from, const Vec& to, float shortfall, Shutters& shutters) {
        const float distance = std::max((to - from).norm(), 1e-3F);
        return occluders.isClear(
            {from, (to - from) / distance, distance - shortfall, Occluders::Purpose::Lamp, {spots.ignored, lamp.owner}},
            shutters);
    };
    // What of its ball sticks through a wall must not light the other side.
    std::array<Vec, kAllRays> ball;
    for (std::size_t ray = 0; ray < kAllRays; ++ray) {
        const Vec point = middle + onBall(ray) * light.softness;
        Shutters shutters{};
        ball[ray] =
            light.softness > 0 && isClear(point, middle, -0.1F, shutters) && shutters[0].kind == Dimmer::kNothing
                ? point
                : middle;
    }
    Sight sight;
    for (std::size_t i = 0; i < spots.all.size(); ++i) {
        const Spot& spot = spots.all[i];
        const float distance = std::max((middle - spot.position).norm(), 1e-3F);
        const Vec toLamp = (middle - spot.position) / distance;
        const Light full = Light(light.colour.data()) * light.falloff(distance, -toLamp.dot(vecOf(light.direction))) *
                           spot.normal.dot(toLamp);
        if (!(full.maxCoeff() > 1.0F / 1024)) continue;
        sight.look(spot, lamp.owner ? kAllRays : 1, [&](std::size_t ray, const Vec& from, Shutters& shutters) {
            return isClear(from, ball[ray], kShortfall, shutters);
        });
        sight.paint(canvas, i, light.style, full);
    }
}

void shineSun(const Tile& tile, const Spots& spots, const Surroundings& around, Canvas& canvas) {
    const Vec toSun = vecOf(around.settings.toSun);
    // On a cube and on terrain, the normal that it is shaded by is not the spot's.
    const bool isFlat = !tile.facets.empty() && !tile.chart->lattice.isCube && !tile.facets[0].sheet->isGround();
    Sight sight;
    for (std::size_t i = 0; i < spots.all.size(); ++i) {
        const Spot& spot = spots.all[i];
        if (isFlat && spot.normal.dot(toSun) <= 0) continue;
        sight.look(spot, kAllRays, [&](std::size_t ray, const Vec& from, Shutters& shutters) {
            const Occluders::Query query{from,
                                         (toSun + onBall(ray) * kSunRadius).normalized(),
                                         kSunReach,
                                         Occluders::Purpose::Sun,
                                         {spots.ignored}};
            if (around.settings.layout.isOpenAir) return around.occluders.isClear(query, shutters);
            const std::optional<Occluders::Met> met = around.occluders.first(query, shutters);
            return met ? met->sheet && met->sheet->look.role == Sheet::Role::Sky : spot.isOutdoors;
        });
        sight.paint(canvas, i, {Dimmer{Dimmer::kSun}}, Light::Ones());
    }
}

}  // namespace

Bounds reachOf(const Lamp& lamp) {
    return grown({lamp.light.position, lamp.light.position}, std::max(lamp.light.range, lamp.light.softness + 1));
}

bool reaches(const Lamp& lamp, const Bounds& bounds) {
    const Vec middle = vecOf(lamp.light.position);
    return (middle.cwiseMax(vecOf(bounds.low)).cwiseMin(vecOf(bounds.high)) - middle).norm() < lamp.light.range;
}

Spots spotsOf(const Tile& tile, int step, const Surroundings& around) {
    return tile.chart->body ? modelSpots(tile) : surfaceSpots(tile, step, around.occluders, around.topology);
}

BakedTilePtr directLightOn(const Tile& tile, const Surroundings& around) {
    const Spots spots = spotsOf(tile, 1, around);
    Canvas canvas(spots);
    for (std::size_t i = 0; i < spots.all.size(); ++i) {
        if (spots.all[i].ownLight > 0) canvas.add(i, {}, {}, Light::Constant(spots.all[i].ownLight));
    }
    std::vector<const Lamp*> lamps;
    around.lamps.eachTouching(tile.bounds, [&](const Lamp& lamp) {
        if (reaches(lamp, tile.bounds)) lamps.push_back(&lamp);
    });
    std::ranges::sort(lamps, [](const Lamp* one, const Lamp* other) { return *one < *other; });
    for (const Lamp* lamp : lamps) shineLamp(*lamp, spots, around.occluders, canvas);
    if (around.settings.hasSun()) shineSun(tile, spots, around, canvas);
    return canvas.tile(tile.chart->lattice.facings());
}

}  // namespace merlon::bake
