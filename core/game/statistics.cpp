#include "core/game/statistics.h"

namespace merlon {

Statistics statisticsOf(const Level& level, const Definitions& definitions, ThingFilter::Mode mode) {
    Statistics statistics;
    for (const auto& [id, object] : level.objects) {
        if (!object.thing) continue;
        const ThingType& type = definitions.thing(object.thing->type);
        for (std::size_t i = 0; i < kSkills.size(); ++i) {
            if (!ThingFilter{kSkills.at(i), mode}.passes(object, definitions)) continue;
            for (const auto& [name, amount] : type.supplies) statistics.supplies[name].at(i) += amount;
            if (!type.moves || type.isStart()) continue;
            ++statistics.monsters.at(i);
            ++statistics.monstersByType[object.thing->type].at(i);
            statistics.monstersHealth.at(i) += type.health;
        }
    }
    const Numbering& numbering = definitions.numbering(*level.origin);
    for (const auto& [id, sector] : level.sectors)
        statistics.secrets += numbering.withoutSecret(sector.special) != sector.special;
    return statistics;
}

}  // namespace merlon
