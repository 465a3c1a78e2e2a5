#include "core/topology/slabs.h"

#include <algorithm>

#include "core/base/sorted.h"
#include "core/level/tags.h"
#include "core/topology/poses.h"
#include "core/topology/queries.h"

namespace merlon {
namespace {

SlabView viewOf(SectorId id, const Slab& slab) {
    const auto ownLighting = slab.blocks() ? SlabView::Lighting::Below : SlabView::Lighting::Inside;
    return {.body = id,
            .kind = slab.kind,
            .opacity = std::max(0.0, slab.opacity),
            .lighting = slab.shades ? ownLighting : SlabView::Lighting::None,
            .edges = Item::edgesOf(id),
            .borrowedTier = slab.edges.empty() ? std::optional(Tier::Lower) : std::nullopt};
}

std::optional<SlabView> viewOfControl(const Level& level, WallId wall) {
    using namespace control;
    const WallSide front{wall, Facing::Front};
    const ActionArguments& args = level.walls[wall].action.args;
    const int type = args[kTypeArgument] & ~kNamesWall;
    const int options = args[kOptionsArgument];
    if (!level.side(front) || type == kPatchesAHole) return std::nullopt;

    SlabView view{.body = level.sectorOn(front), .lighting = SlabView::Lighting::Below, .edges = {front, Tier::Middle}};
    if (type == kInsideOut) {
        std::swap(view.bottomFlat, view.topFlat);
        return view;
    }
    view.opacity = (options & kFog) != 0 ? 0 : std::clamp(args[kOpacityArgument], 0, 255) / 255.0;
    view.kind = Slab::Kind::Mist;
    if ((type & kKindBits) == kSolid) view.kind = view.opacity < 1 ? Slab::Kind::Glass : Slab::Kind::Solid;
    if ((type & kKindBits) == kSwimmable) view.kind = Slab::Kind::Water;
    if ((options & kLightsInside) != 0) view.lighting = SlabView::Lighting::Inside;
    if ((options & kCastsNoLight) != 0) view.lighting = SlabView::Lighting::None;
    if ((options & kThin) != 0) view.bottomFlat = FlatKind::Ceiling;
    if ((options & kLowerTexture) != 0) view.borrowedTier = Tier::Lower;
    if ((options & kUpperTexture) != 0) view.borrowedTier = Tier::Upper;
    return view;
}

}  // namespace

std::vector<SlabView> slabsIn(const Topology& topology, SectorId sector) {
    const Level& level = topology.level();
    const Sector* host = level.sectors.find(sector);
    std::vector<SlabView> views;
    if (!host) return views;
    for (const SectorId id : *host->slabs) views.push_back(viewOf(id, level.sectors[id].slab.value()));
    if (!topology.controlWalls().empty()) {
        for (const int tag : tagsOf(*host)) {
            for (const WallId wall : topology.controlWalls().aimedAt(tag)) {
                const std::optional<SlabView> view = viewOfControl(level, wall);
                // An engine puts a control sector into each sector only once.
                if (view && std::ranges::count(views, view->body, &SlabView::body) == 0) views.push_back(*view);
            }
        }
    }
    for (SlabView& view : views) {
        view.bottom = topology.plane(view.body, view.bottomFlat);
        view.top = topology.plane(view.body, view.topFlat);
    }
    return views;
}

std::vector<SectorId> hostsOf(const Topology& topology, const std::vector<SectorId>& bodies) {
    const Level& level = topology.level();
    std::vector<SectorId> slabs = bodies;
    std::erase_if(slabs, [&](SectorId id) { return !level.isSlab(id); });
    std::vector<SectorId> hosts = level.sectorsListing(slabs);
    if (topology.controlWalls().empty()) return hosts;
    for (const WallSide side : sidesOf(level, bodies)) {
        const int tag = side.facing == Facing::Front ? controlledTag(level.walls[side.wall], *level.origin) : 0;
        if (tag == 0) continue;
        for (const SectorId host : level.sectorsTagged(tag)) hosts.push_back(host);
    }
    sortUnique(hosts);
    return hosts;
}

std::vector<SectorId> groundOf(const Level& level, std::vector<SectorId> sectors) {
    const auto slabs = std::partition(sectors.begin(), sectors.end(), [&](SectorId id) { return !level.isSlab(id); });
    const std::vector<SectorId> hosts = level.sectorsListing({slabs, sectors.end()});
    sectors.erase(slabs, sectors.end());
    sectors.insert(sectors.end(), hosts.begin(), hosts.end());
    sortUnique(sectors);
    return sectors;
}

const SlabView* lightSourceAt(const std::vector<SlabView>& slabs, Point point, double height) {
    const SlabView* nearest = nullptr;
    for (const SlabView& slab : slabs) {
        const bool reaches = slab.lighting == SlabView::Lighting::Below
                                 ? height < slab.top.heightAt(point)
                                 : slab.lighting == SlabView::Lighting::Inside && slab.holds(point, height);
        if (reaches && (!nearest || slab.top.heightAt(point) < nearest->top.heightAt(point))) nearest = &slab;
    }
    return nearest;
}

std::vector<Span> spansAt(const Topology& topology, SectorId sector, Point point) {
    std::vector<SlabView> slabs = slabsIn(topology, sector);
    std::erase_if(slabs, [](const SlabView& slab) { return !slab.blocks(); });
    std::stable_sort(slabs.begin(), slabs.end(), [&](const SlabView& a, const SlabView& b) {
        return a.bottom.heightAt(point) < b.bottom.heightAt(point);
    });
    std::vector<Span> spans;
    Span open{heightOf(topology, sector, FlatKind::Floor, point), heightOf(topology, sector, FlatKind::Ceiling, point)};
    for (const SlabView& slab : slabs) {
        const double underside = std::min(slab.bottom.heightAt(point), open.ceiling);
        if (underside > open.floor) spans.push_back({open.floor, underside, open.slab});
        if (slab.top.heightAt(point) > open.floor) open = {slab.top.heightAt(point), open.ceiling, slab.body};
    }
    if (open.ceiling > open.floor) spans.push_back(open);
    return spans;
}

std::optional<Span> spanUnder(const Topology& topology, Point point, double height) {
    const SectorId sector = topology.sectorAt(point);
    std::vector<Span> spans = sector ? spansAt(topology, sector, point) : std::vector<Span>();
    while (spans.size() > 1 && spans.back().floor > height) spans.pop_back();
    return spans.empty() ? std::nullopt : std::optional(spans.back());
}

}  // namespace merlon
