#include <numbers>

#include "core/compile/light/shining.h"

namespace merlon::bake {
namespace {

/// What is nearer than this darkens a corner.
constexpr float kCornerReach = 56;

/// Round the z axis, closer together towards it by the cosine. Every texel has the same ones, so there is no grain.
std::vector<Vec> hemisphereOf(int count) {
    constexpr double kGoldenAngle = std::numbers::pi * (3 - 2.23606797749979);
    std::vector<Vec> directions;
    for (int i = 0; i < count; ++i) {
        const double out = std::sqrt((i + 0.5) / count);
        directions.emplace_back(Vector3(out * std::cos(i * kGoldenAngle + 0.3), out * std::sin(i * kGoldenAngle + 0.3),
                                        std::sqrt(1 - out * out))
                                    .cast<float>());
    }
    return directions;
}

class Gatherer {
public:
    Gatherer(const Tile& tile, const Surroundings& around) : tile_(tile), around_(around) {}

    BakedTilePtr run() && {
        static const std::vector<Vec> many = hemisphereOf(48);
        static const std::vector<Vec> few = hemisphereOf(12);
        const Chart& chart = *tile_.chart;
        const std::vector<Vec>& directions = chart.lattice.isCube ? few : many;
        const float share = 1 / static_cast<float>(directions.size());
        // On a coarse lattice a corner's darkness would spread far beyond it.
        const float darkness =
            chart.key.kind == ChartKey::Kind::Probes
                ? 0
                : around_.settings.occlusion *
                      std::min(1.0F, 32 / (chart.lattice.spacing * static_cast<float>(chart.gatherStep())));
        for (std::size_t i = 0; i < spots_.all.size(); ++i) {
            const Spot& spot = spots_.all[i];
            const Vec across =
                (std::abs(spot.normal.z()) < 0.7F ? Vec::UnitZ() : Vec::UnitY()).cross(spot.normal).normalized();
            const Vec down = spot.normal.cross(across);
            float closeness = 0;
            for (const Vec& own : directions)
                closeness += follow(i, across * own.x() + down * own.y() + spot.normal * own.z(), share);
            canvas_.setOpenness(i, 1 - darkness * closeness * share);
        }
        return canvas_.tile(chart.lattice.facings());
    }

private:
    /// Adds the light that comes from there. Returns, from 0 to 1, how close something is in that direction.
    float follow(std::size_t index, const Vec& direction, float share) {
        const Spot& spot = spots_.all[index];
        Shutters shutters;
        const std::optional<Occluders::Met> met = around_.occluders.first(
            {spot.position, direction, kGatherReach, Occluders::Purpose::Gather, {spots_.ignored}}, shutters);
        const Sheet::Role role = met && met->sheet ? met->sheet->look.role : Sheet::Role::Solid;
        if (!met || role == Sheet::Role::Sky) {
            if (around_.settings.hasSky() && (met || endsInTheOpen(spot, direction)))
                canvas_.add(index, {}, shutters, sky_ * share);
            return 0;
        }
        if (met->isFront && around_.settings.bounce > 0) {
            // It fades out, so that there is no edge where rays end.
            const float fade = std::min(1.0F, 3 * (1 - met->distance / kGatherReach));
            addBounce(index, *met, spot.position + direction * met->distance, shutters,
                      share * fade * around_.settings.bounce);
        }
        return role == Sheet::Role::FarGround ? 0 : std::max(0.0F, 1 - met->distance / kCornerReach);
    }

    [[nodiscard]] bool endsInTheOpen(const Spot& spot, const Vec& direction) const {
        if (direction.z() <= 0 || spot.isOutdoors) return direction.z() > 0;
        const Vec end = spot.position + direction * kGatherReach;
        const Sector* sector =
            around_.topology.level().sectors.find(around_.topology.sectorAt(pointAt(end.x(), end.y())));
        return sector && sector->ceiling.isSky();
    }

    void addBounce(std::size_t index, const Occluders::Met& met, const Vec& point, const Shutters& shutters,
                   float share) {
        const Chart* chart = met.sheet ? met.sheet->chart : nullptr;
        if (met.body && met.body->isStill) chart = &around_.charts.at({ChartKey::Kind::Model, met.body->id.value});
        if (!chart) return;
        const Vec at = chart->lattice.of(point);
        const Eigen::Array2i place = (at.head<2>().array() / Lattice::kTileCells).floor().cast<int>();
        const auto found = chart->tiles.find({place.x(), place.y(), static_cast<int>(std::floor(at.z() + 0.5F))});
        if (found == chart->tiles.end()) return;
        const BakedTile& lit = *found->second.direct;
        const Eigen::Array2i texel = (at.head<2>().array() + 0.5F).floor().cast<int>() - place * Lattice::kTileCells;
        int axis = 0;
        met.normal.cwiseAbs().maxCoeff(&axis);
        const std::size_t where =
            lit.window.indexOf(std::clamp(texel.x(), lit.window.left, lit.window.right),
                               std::clamp(texel.y(), lit.window.top, lit.window.bottom),
                               met.body ? 2 * axis + (met.normal[axis] < 0 ? 1 : 0) : 0, chart->lattice.facings());
        // A surface gives back about the square of its sRGB colour.
        const Light albedo = lightIn(met.colour).square() * (share * BakedTile::kBrightest);
        for (const BakedTile::Layer& layer : lit.layers) {
            if (layer.texels[where] == rgb(0, 0, 0)) continue;
            LightStyle style = layer.style;
            Light light = lightIn(layer.texels[where]) * albedo;
            if (style[0].kind == Dimmer::kSun) {
                style[0] = {};
                light *= sun_ * std::max(0.0F, met.normal.dot(vecOf(around_.settings.toSun)));
            }
            canvas_.add(index, style, shutters, light);
        }
    }

    const Tile& tile_;
    const Surroundings& around_;
    Light sun_ = lightIn(around_.settings.sun);
    Light sky_ = lightIn(around_.settings.sky);
    Spots spots_ = spotsOf(tile_, tile_.chart->gatherStep(), around_);
    Canvas canvas_{spots_};
};

}  // namespace

BakedTilePtr gatheredLightOn(const Tile& tile, const Surroundings& around) { return Gatherer(tile, around).run(); }

}  // namespace merlon::bake
