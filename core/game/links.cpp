#include "core/game/links.h"

#include <unordered_map>
#include <utility>

#include "core/game/wall_forms.h"
#include "core/level/tags.h"

namespace merlon {
namespace {

bool isAimedBehind(const ActionType& type, const Wall& wall, const Origin& origin) {
    using Target = ActionType::Target;
    if (type.behindWhen && type.behindWhen->passes(wall.action.args)) return true;
    return type.target == Target::Behind || (type.target == Target::SectorsOrBehind && aimOf(wall, origin) == 0);
}

}  // namespace

bool actsBehind(const Level& level, const Definitions& definitions, const Wall& wall) {
    const ActionTypePtr type = definitions.numbering(*level.origin).action(wall.action.special);
    return type && isAimedBehind(*type, wall, *level.origin);
}

int wholeAimOf(const Wall& wall, const Origin& origin, const Definitions& definitions) {
    return aimOf(origin.format == MapFormat::Hexen ? inUdmfForm(wall, origin, definitions) : wall, origin);
}

std::vector<Link> linksOf(const Level& level, const Definitions& definitions) {
    using Target = ActionType::Target;
    std::unordered_map<int, std::vector<Item>> sectors;
    std::unordered_map<int, std::vector<Item>> walls;
    for (const auto& [id, sector] : level.sectors) {
        for (const int tag : tagsOf(sector)) sectors[tag].emplace_back(id);
    }
    // Few levels have an action that is aimed at walls, and walls are many.
    bool hasWalls = false;
    const auto wallsByTag = [&]() -> auto& {
        if (std::exchange(hasWalls, true)) return walls;
        for (const auto& [id, wall] : level.walls) {
            for (const int tag : tagsOf(wall)) walls[tag].emplace_back(id);
        }
        return walls;
    };
    std::vector<Link> links;
    std::unordered_map<const std::vector<Item>*, std::size_t> places;
    // The type of a generalised action is put together, with its name, each time that it is asked for.
    std::unordered_map<int, ActionTypePtr> types;
    for (const auto& [id, wall] : level.walls) {
        if (wall.action.special == 0) continue;
        const auto [known, isFirst] = types.try_emplace(wall.action.special);
        ActionTypePtr& type = known->second;
        if (isFirst) type = definitions.numbering(*level.origin).action(wall.action.special);
        if (!type) continue;
        if (isAimedBehind(*type, wall, *level.origin)) {
            if (wall.back) links.push_back({{id}, {level.sectorOn({id, Facing::Back})}});
        } else if (type->target != Target::None) {
            const std::vector<Item>& targets =
                (type->aimsAtSectors() ? sectors : wallsByTag())[wholeAimOf(wall, *level.origin, definitions)];
            if (targets.empty() || (targets.size() == 1 && targets[0] == Item(id))) continue;
            const auto [place, isNew] = places.try_emplace(&targets, links.size());
            if (isNew) links.push_back({{}, targets});
            links[place->second].sources.push_back(id);
        }
    }
    return links;
}

}  // namespace merlon
