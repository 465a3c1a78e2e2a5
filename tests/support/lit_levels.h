#pragma once

#include "core/compile/light/baker.h"
#include "core/topology/queries.h"
#include "tests/support/playing.h"

/// Operations that light a level, and its baked light.
namespace merlon::lit_levels {

inline const std::string kDirectOnly = "{'op':'set-environment','to':{'bounce':0,'occlusion':0}}";

inline std::string pointText(int x, int y) { return '[' + std::to_string(x) + ',' + std::to_string(y) + ']'; }

inline std::string lampAt(int x, int y, const std::string& more = "", const std::string& fields = "") {
    return "{'op':'place','object':'light'," + fields + "'at':" + pointText(x, y) +
           ",'components':{'light':{'colour':'#ffffff','lift':64,'range':512" + more + "}}}";
}

inline std::string solidAt(int x, int y) { return "{'op':'delete-sector','at':" + pointText(x, y) + "}"; }

struct Lit {
    explicit Lit(const Topology& own) : level(own), light(must(bakedLightOf(own, assetsOf(own.level())))) {}

    [[nodiscard]] Lightmap::Sample in(const ChartKey& key, const Vector3& point, const Vector3& normal) const {
        return light.sample(light.numberOf(key), point.cast<float>(), normal.cast<float>()).value();
    }
    [[nodiscard]] Lightmap::Sample floorAt(double x, double y) const {
        const SectorId sector = level.sectorAt(pointAt(x, y));
        return in(ChartKey::floorOf(sector.value), {x, y, heightOf(level, sector, FlatKind::Floor, pointAt(x, y))},
                  Vector3::UnitZ());
    }
    [[nodiscard]] float red(double x, double y) const { return floorAt(x, y).light[0]; }
    [[nodiscard]] float probeAt(double x, double y, double z = 30) const {
        return in(ChartKey::probesOf(level.sectorAt(pointAt(x, y)).value), {x, y, z}, Vector3::Zero()).light[0];
    }

    Topology level;
    Lightmap light;
};

}  // namespace merlon::lit_levels
