#include "core/render/link_arrows.h"

#include "core/geometry/fill.h"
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
