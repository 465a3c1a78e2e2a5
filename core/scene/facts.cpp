#include "core/scene/facts.h"

#include <unordered_map>

#include "core/level/tags.h"
#include "core/topology/queries.h"

namespace merlon {
namespace {

/// Selected sources with all their targets, and the other sources with the selected targets, as far as they exist.
std::vector<Link> linksShown(const Level& level, const std::vector<Link>& links, const Selection* selection) {
    std::vector<Link> shown;
    for (const Link& link : links) {
        Link fromSelected;
        Link toSelected;
        for (const WallId source : link.sources) {
            if (level.walls.contains(source))
                (!selection || selection->involves(source) ? fromSelected : toSelected).sources.push_back(source);
        }
        for (const Item& target : link.targets) {
            if (!target.existsIn(level)) continue;
            if (!fromSelected.sources.empty()) fromSelected.targets.push_back(target);
            if (!toSelected.sources.empty() && selection->involves(target)) toSelected.targets.push_back(target);
        }
        if (!fromSelected.targets.empty()) shown.push_back(std::move(fromSelected));
        if (!toSelected.targets.empty()) shown.push_back(std::move(toSelected));
    }
    return shown;
}

}  // namespace

GameFacts factsOf(const Assets& assets) {
    return {[&assets](Name name, bool onFlat) -> std::optional<TextureSize> {
                if (!assets.textures.contains(name)) return std::nullopt;
                const Texture& texture = assets.textures.get(name, onFlat ? TextureUse::Flat : TextureUse::Wall);
                return TextureSize{texture.width(), texture.height()};
            },
            [&assets](int special, const Origin& origin) {
                const bool isHexen = origin.hasHexenActions();
                const ActionType type = assets.definitions.action(special, isHexen).value_or(ActionType());
                Referents referents = type.referents;
                // Any other action of Doom's that has a tag aims it at sectors, even one that the definitions lack.
                if (type.aimsAtSectors() || !isHexen) referents[0] = Referent::Sectors;
                if (type.target == ActionType::Target::Walls) referents[0] = Referent::Walls;
                return special == 0 ? Referents() : referents;
            },
            [&assets](const Level& level, const Wall& wall) { return actsBehind(level, assets.definitions, wall); }};
}

bool actsBehind(const Level& level, const Definitions& definitions, const Wall& wall) {
    using Target = ActionType::Target;
    const std::optional<ActionType> type =
        wall.action.special == 0 ? std::nullopt
                                 : definitions.action(wall.action.special, level.origin->hasHexenActions());
    return type && (type->target == Target::Behind ||
                    (type->target == Target::SectorsOrBehind && aimOf(wall, *level.origin) == 0));
}

std::vector<Link> linksOf(const Level& level, const Definitions& definitions) {
    using Target = ActionType::Target;
    std::unordered_map<int, std::vector<Item>> sectors;
    std::unordered_map<int, std::vector<Item>> walls;
    for (const auto& [id, sector] : level.sectors) {
        for (const int tag : tagsOf(sector)) sectors[tag].emplace_back(id);
    }
    for (const auto& [id, wall] : level.walls) {
        for (const int tag : tagsOf(wall)) walls[tag].emplace_back(id);
    }
    const bool isHexen = level.origin->hasHexenActions();
    std::vector<Link> links;
    std::unordered_map<const std::vector<Item>*, std::size_t> places;
    for (const auto& [id, wall] : level.walls) {
        if (wall.action.special == 0) continue;
        const ActionType type = definitions.action(wall.action.special, isHexen).value_or(ActionType());
        if (actsBehind(level, definitions, wall)) {
            if (wall.back) links.push_back({{id}, {level.sectorOn({id, Facing::Back})}});
        } else if (type.target != Target::None) {
            const std::vector<Item>& targets = (type.aimsAtSectors() ? sectors : walls)[aimOf(wall, *level.origin)];
            if (targets.empty() || (targets.size() == 1 && targets[0] == Item(id))) continue;
            const auto [place, isNew] = places.try_emplace(&targets, links.size());
            if (isNew) links.push_back({{}, targets});
            links[place->second].sources.push_back(id);
        }
    }
    return links;
}

std::vector<Segment> arrowsOf(const Topology& topology, const std::vector<Link>& links, const Selection* selection) {
    const Level& level = topology.level();
    const std::vector<Link> shown = linksShown(level, links, selection);
    std::vector<SectorId> sectors;
    for (const Link& link : shown) {
        for (const Item& target : link.targets) {
            if (target.sector()) sectors.push_back(target.sector());
        }
    }
    std::unordered_map<SectorId, std::vector<Point>> middles;
    for (const Area* area : areasOf(topology, sectors)) {
        const Point centre = area->rings[0]->box.centre();
        middles[area->sector].push_back(area->contains(centre) ? centre
                                                               : innerPoint(outlinesOf(area->rings)).value_or(centre));
    }
    std::size_t total = 0;
    std::size_t sources = 0;
    for (const Link& link : shown) {
        sources += link.sources.size();
        for (const Item& target : link.targets)
            total += link.sources.size() * (target.wall() ? 1 : middles[target.sector()].size());
    }
    // Walls that share a tag with many sectors make a product of arrows, too many to read or to paint.
    constexpr std::size_t kMostArrows = 4096;
    const std::size_t share = total <= kMostArrows ? total : std::max<std::size_t>(1, kMostArrows / sources);
    std::vector<Segment> arrows;
    for (const Link& link : shown) {
        for (const WallId source : link.sources) {
            const Point from = level.segment(source).middle();
            const std::size_t most = arrows.size() + share;
            for (auto target = link.targets.begin(); target != link.targets.end() && arrows.size() < most; ++target) {
                if (target->wall() && target->wall() != source)
                    arrows.push_back({from, level.segment(target->wall()).middle()});
                for (const Point to : middles[target->sector()]) {
                    if (arrows.size() == most) break;
                    arrows.push_back({from, to});
                }
            }
        }
    }
    return arrows;
}

}  // namespace merlon
