#include "core/scene/facts.h"

#include <unordered_map>

#include "core/level/tags.h"
#include "core/topology/queries.h"

namespace merlon {

GameFacts factsOf(const Assets& assets) {
    return {[&assets](Name name, bool onFlat) -> std::optional<TextureSize> {
                if (!assets.textures.contains(name)) return std::nullopt;
                const Texture& texture = assets.textures.get(name, onFlat ? TextureUse::Flat : TextureUse::Wall);
                return TextureSize{texture.width(), texture.height()};
            },
            [&assets](int special) {
                return assets.definitions.action(special, true).value_or(ActionType()).aimsAtSectors();
            }};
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
        if (sector.tag != 0) sectors[sector.tag].emplace_back(id);
        const auto* more = std::get_if<std::string>(sector.extras.find("moreids"));
        for (std::size_t at = 0; more && at < more->size(); at = std::min(more->find(' ', at), more->size()) + 1) {
            if (const int tag = std::atoi(more->c_str() + at); tag != 0) sectors[tag].emplace_back(id);
        }
    }
    for (const auto& [id, wall] : level.walls) {
        if (wall.tag != 0) walls[wall.tag].emplace_back(id);
    }
    const bool isHexen = level.origin->hasHexenActions();
    std::vector<Link> links;
    for (const auto& [id, wall] : level.walls) {
        if (wall.action.special == 0) continue;
        const ActionType type = definitions.action(wall.action.special, isHexen).value_or(ActionType());
        const int tag = aimOf(wall, *level.origin);
        if (actsBehind(level, definitions, wall)) {
            if (wall.back) links.push_back({id, level.sectorOn({id, Facing::Back})});
        } else if (type.target != Target::None) {
            for (const Item& target : (type.aimsAtSectors() ? sectors : walls)[tag]) {
                if (target != Item(id)) links.push_back({id, target});
            }
        }
    }
    return links;
}

std::vector<Segment> arrowsOf(const Topology& topology, const std::vector<Link>& links, const Selection* selection) {
    const Level& level = topology.level();
    std::vector<Link> shown;
    std::vector<SectorId> sectors;
    for (const Link& link : links) {
        if (selection && !selection->involves(link.source) && !selection->involves(link.target)) continue;
        if (!level.walls.contains(link.source) || !link.target.existsIn(level)) continue;
        shown.push_back(link);
        if (link.target.sector()) sectors.push_back(link.target.sector());
    }
    std::unordered_map<SectorId, std::vector<Point>> middles;
    for (const Area* area : areasOf(topology, sectors)) {
        const Point centre = area->rings[0]->box.centre();
        middles[area->sector].push_back(area->contains(centre) ? centre
                                                               : innerPoint(outlinesOf(area->rings)).value_or(centre));
    }
    std::size_t total = 0;
    std::unordered_map<WallId, std::size_t> drawn;
    for (const auto& [source, target] : shown) {
        total += target.wall() ? 1 : middles[target.sector()].size();
        drawn.try_emplace(source);
    }
    // Walls that share a tag with many sectors make a product of arrows, too many to read or to paint.
    constexpr std::size_t kMostArrows = 4096;
    const std::size_t share = total <= kMostArrows ? total : std::max<std::size_t>(1, kMostArrows / drawn.size());
    std::vector<Segment> arrows;
    for (const auto& [source, target] : shown) {
        std::size_t& count = drawn[source];
        if (count == share) continue;
        const Point from = level.segment(source).middle();
        const std::vector<Point>& ends =
            target.wall() ? std::vector{level.segment(target.wall()).middle()} : middles[target.sector()];
        for (std::size_t i = 0; i < ends.size() && count < share; ++i, ++count) arrows.push_back({from, ends[i]});
    }
    return arrows;
}

}  // namespace merlon
