#include "core/edit/slabs/control_sectors.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/base/sorted.h"
#include "core/base/text.h"
#include "core/base/words.h"
#include "core/level/tags.h"
#include "core/level/texture_placement.h"
#include "core/topology/poses.h"
#include "core/topology/queries.h"
#include "core/topology/slabs.h"

namespace merlon {
namespace {

constexpr Fixed kCell = 64 * kUnit;
/// One wall of each control sector that is made here has this for its offset, which every format holds.
constexpr double kOwnMark = 19794;
/// The flag of a control wall that aims at a tag which the level had anyway.
constexpr WallFlag kBorrowsTag = kSecret;
constexpr std::string_view kHouseKey = "user_house";
/// Sector_SetLink with these arguments has a sector's ceiling go with its floor.
constexpr int kSetLink = 51;
constexpr int kLinksCeiling = 2;

/// A tag that a control sector puts its 3D floor in.
struct Aim {
    int tag;
    bool isBorrowed;
};

/// Without its slabs, and with what stood on them as high as it was.
Level flattened(const Level& level) {
    const Topology topology(level);
    Level flat = level;
    for (const auto& [id, object] : level.objects) {
        if (!object.storey) continue;
        flat.objects.edit(id).height = object.height + groundUnder(topology, object) - groundUnder(topology, object.at);
        flat.objects.edit(id).storey = {};
    }
    for (const auto& [id, sector] : level.sectors) {
        if (sector.slab) {
            flat.sectors.erase(id);
            continue;
        }
        if (!sector.slabs->empty()) flat.sectors.edit(id).slabs = {};
        if (sector.house != 0 && level.origin->format == MapFormat::Udmf)
            flat.sectors.edit(id).extras.set(kHouseKey, std::int64_t{sector.house});
    }
    return flat;
}

/// Gives the sectors that have slabs the tags to aim at. In UDMF that is one for each slab. In Hexen's format a sector
/// has only one, so there is one for each set of slabs.
class Tagger {
public:
    Tagger(const Level& level, Level& lowered) : level_(level), lowered_(lowered), used_(usedTags(level)) {
        std::multimap<std::pair<double, double>, SectorId> firsts;
        for (const auto& [id, sector] : level.sectors) {
            if (!sector.slab) continue;
            const std::pair heights(sector.floor.height, sector.ceiling.height);
            auto [known, end] = firsts.equal_range(heights);
            while (known != end && level.sectors[known->second] != sector) ++known;
            firstLike_[id] = known == end ? firsts.emplace(heights, id)->second : known->second;
        }
    }

    /// By the first of each set of equal slabs.
    std::map<SectorId, std::vector<Aim>> run(Losses& losses) && {
        std::vector<Item> conflicts;
        for (const auto& [id, sector] : level_.sectors) {
            const std::vector<SectorId> slabs = slabsOf(id);
            if (slabs.empty()) continue;
            std::vector<int> tags = tagsOf(sector);
            if (level_.origin->format == MapFormat::Udmf) {
                for (const SectorId slab : slabs) tags.push_back(tagFor({slab}));
            } else if (tags.empty()) {
                tags = {tagFor(slabs)};
            } else if (!borrow(sector.tag, slabs)) {
                conflicts.emplace_back(id);
            }
            setTags(lowered_.sectors.edit(id), tags);
        }
        if (!conflicts.empty()) {
            losses.push_back({"in Hexen's format all sectors with one tag have the same 3D floors: left some out of " +
                                  counted(conflicts.size(), "sector"),
                              conflicts});
        }
        return std::move(aims_);
    }

private:
    [[nodiscard]] std::vector<SectorId> slabsOf(SectorId sector) const {
        std::vector<SectorId> slabs;
        for (const SectorId id : *level_.sectors[sector].slabs) slabs.push_back(firstLike_.at(id));
        sortUnique(slabs);
        return slabs;
    }

    int tagFor(const std::vector<SectorId>& slabs) {
        int& tag = tags_[slabs];
        if (tag != 0) return tag;
        while (containsSorted(used_, ++lastTag_)) continue;
        for (const SectorId slab : slabs) aims_[slab].push_back({lastTag_, /*isBorrowed=*/false});
        return tag = lastTag_;
    }

    /// Aims at the tag those slabs that all its sectors have. Returns whether that is all of these.
    bool borrow(int tag, const std::vector<SectorId>& slabs) {
        const auto [entry, isNew] = shared_.try_emplace(tag, slabs);
        std::vector<SectorId>& common = entry->second;
        if (!isNew) return common == slabs;
        for (const SectorId other : level_.sectorsTagged(tag)) {
            const std::vector<SectorId> own = slabsOf(other);
            std::erase_if(common, [&](SectorId slab) { return !containsSorted(own, slab); });
        }
        for (const SectorId slab : common) aims_[slab].push_back({tag, /*isBorrowed=*/true});
        return common == slabs;
    }

    const Level& level_;
    Level& lowered_;
    std::vector<int> used_;
    int lastTag_ = 0;
    std::map<SectorId, SectorId> firstLike_;
    std::map<std::vector<SectorId>, int> tags_;
    std::map<int, std::vector<SectorId>> shared_;
    std::map<SectorId, std::vector<Aim>> aims_;
};

Action controlActionOf(const Slab& slab, int tag, MapFormat format) {
    using namespace control;
    const int open = slab.kind == Slab::Kind::Water ? kSwimmable : kNotSolid;
    const int lighting = slab.blocks() ? 0 : kLightsInside;
    const int options = (slab.shades ? lighting : kCastsNoLight) | (slab.edges.empty() ? kLowerTexture : 0);
    const bool hasBytes = format == MapFormat::Hexen;
    return {kAction,
            {hasBytes ? tag % 256 : tag, slab.blocks() ? kSolid : open, options,
             static_cast<int>(std::lround(std::max(0.0, slab.opacity) * 255)), hasBytes ? tag / 256 : 0}};
}

/// A square with its control walls along the top. A lift has a pit beside it, whose floor is the one that it goes down
/// to.
void addControlSector(Level& level, Sector record, const std::vector<Aim>& aims, Point corner) {
    const Slab slab = std::exchange(record.slab, std::nullopt).value();
    Side side{.middle = slab.edges.empty() ? record.ceiling.texture : slab.edges};
    setPlacement(side, Tier::Middle, edgePlacementOf(record));
    setEdgePlacement(record, {});
    if (level.origin->format == MapFormat::Udmf) record.extras.setFlag("hidden", /*on=*/true);
    side.sector = level.sectors.add(record);

    std::map<Point, VertexId> vertices;
    const auto addWall = [&](Point from, Point to, const Side& front) -> Wall& {
        for (const Point end : {from, to}) {
            if (!vertices.contains(end)) vertices[end] = level.vertices.add({.at = corner + end});
        }
        return level.walls.edit(level.walls.add({.from = vertices[from],
                                                 .to = vertices[to],
                                                 .front = level.sides.add(front),
                                                 .flags = kBlocking | kNotOnMap}));
    };
    const auto count = static_cast<Fixed>(aims.size());
    const auto along = [&](Fixed i) { return Point{i * kCell / kUnit / count * kUnit, kCell}; };
    for (Fixed i = 0; i < count; ++i) {
        Wall& wall = addWall(along(i), along(i + 1), side);
        wall.action = controlActionOf(slab, aims[i].tag, level.origin->format);
        wall.set(kBorrowsTag, aims[i].isBorrowed);
    }
    const Side plain{.sector = side.sector, .middle = side.middle};
    addWall({0, 0}, {0, kCell}, {.sector = side.sector, .middle = side.middle, .offsetX = kOwnMark});
    if (slab.travel <= 0) {
        addWall({kCell, kCell}, {kCell, 0}, plain);
        addWall({kCell, 0}, {0, 0}, plain);
        return;
    }
    addWall({kCell, 0}, {0, 0}, plain).action = {kSetLink, {0, record.tag, 0, kLinksCeiling}};
    const SectorId pit = level.sectors.add({.floor = {record.floor.height - slab.travel, record.floor.texture},
                                            .ceiling = {record.ceiling.height, record.ceiling.texture}});
    const SideId back = level.sides.add({.sector = pit, .lower = side.middle});
    Wall& between = addWall({kCell, kCell}, {kCell, 0}, {.sector = side.sector});
    between.back = back;
    between.flags = kTwoSided | kNotOnMap;
    const Point tip{kCell * 3 / 2, kCell / 2};
    addWall({kCell, kCell}, tip, {.sector = pit, .middle = side.middle});
    addWall(tip, {kCell, 0}, {.sector = pit, .middle = side.middle});
}

/// Whether those are the sides of a sector that has the mark, and that nobody has joined to anything since.
bool isOwnControlSector(const Level& level, const std::vector<WallSide>& sides) {
    constexpr std::size_t kSidesOfAPit = 3;
    const auto leadsElsewhere = [&](WallSide side) {
        const SectorId beyond = level.sectorOn(side.other());
        const auto isOpening = [&](WallSide own) { return level.walls[own.wall].isOpening(); };
        return beyond && (sidesOf(level, {beyond}).size() != kSidesOfAPit ||
                          std::ranges::count_if(sidesOf(level, {beyond}), isOpening) > 1);
    };
    return std::ranges::any_of(sides, [&](WallSide side) { return level.side(side)->offsetX == kOwnMark; }) &&
           std::ranges::none_of(sides, leadsElsewhere);
}

Sector slabOfControl(const Level& level, WallId wall, const std::vector<WallSide>& sides) {
    using namespace control;
    const ActionArguments& args = level.walls[wall].action.args;
    const Side& side = *level.side({wall, Facing::Front});
    Sector record = level.sectors[side.sector];
    Slab slab{.kind = Slab::Kind::Mist,
              .opacity = std::round(std::clamp(args[kOpacityArgument], 0, 255) / 2.55) / 100,
              .shades = (args[kOptionsArgument] & kCastsNoLight) == 0,
              .edges = (args[kOptionsArgument] & kLowerTexture) != 0 ? Name() : side.middle};
    if ((args[kTypeArgument] & kKindBits) == kSolid)
        slab.kind = slab.opacity < 1 ? Slab::Kind::Glass : Slab::Kind::Solid;
    if ((args[kTypeArgument] & kKindBits) == kSwimmable) slab.kind = Slab::Kind::Water;
    for (const WallSide own : sides) {
        if (const Sector* pit = level.sectors.find(level.sectorOn(own.other())))
            slab.travel = std::max(0.0, record.floor.height - pit->floor.height);
    }
    record.slab = slab;
    record.extras.erase("hidden");
    setEdgePlacement(record, placementOf(side, Tier::Middle));
    return record;
}

/// With its pit.
void eraseControlSector(Level& restored, const Level& level, const std::vector<WallSide>& own) {
    std::vector<SectorId> sectors;
    for (const WallSide side : own) sectors.insert(sectors.end(), {level.sectorOn(side), level.sectorOn(side.other())});
    for (const WallSide side : sidesOf(level, sectors)) {
        const Wall& wall = level.walls[side.wall];
        restored.walls.erase(side.wall);
        restored.sides.erase(wall.side(side.facing));
        restored.sectors.erase(level.sectorOn(side));
    }
}

/// The sectors, in groups that touch.
std::vector<std::vector<SectorId>> connectedPieces(const Level& level, const std::vector<SectorId>& sectors) {
    std::set<SectorId> left(sectors.begin(), sectors.end());
    std::vector<std::vector<SectorId>> pieces;
    while (!left.empty()) {
        std::vector<SectorId>& piece = pieces.emplace_back(1, left.extract(left.begin()).value());
        for (std::size_t i = 0; i < piece.size(); ++i) {
            for (const WallSide side : sidesOf(level, {piece[i]})) {
                if (left.erase(level.sectorOn(side.other())) > 0) piece.push_back(level.sectorOn(side.other()));
            }
        }
    }
    return pieces;
}

}  // namespace

Level withControlSectors(const Level& level, Losses& losses) {
    if (level.slabCount() == 0) return level;
    Level lowered = flattened(level);
    // A control sector has room for a wall in each unit of its top.
    constexpr std::ptrdiff_t kMostAims = kCell / kUnit;
    std::vector<std::pair<SectorId, std::vector<Aim>>> aims;
    for (const auto& [slab, all] : Tagger(level, lowered).run(losses)) {
        for (std::ptrdiff_t first = 0; first < std::ssize(all); first += kMostAims)
            aims.push_back({slab, {all.begin() + first, all.begin() + std::min(std::ssize(all), first + kMostAims)}});
    }

    constexpr Fixed kPitch = 2 * kCell;
    constexpr Fixed kEdgeOfDoom = 32000 * kUnit;
    const Box map = level.bounds();
    const auto across = static_cast<Fixed>(std::ceil(std::sqrt(aims.size())));
    const Fixed span = across * kPitch;
    const Point start =
        rounded({std::min(map.min.x, kEdgeOfDoom - span),
                 map.min.y - span - kPitch > -kEdgeOfDoom ? map.min.y - span - kPitch : map.max.y + kPitch},
                kCell);
    Fixed count = 0;
    for (const auto& [slab, own] : aims) {
        addControlSector(lowered, level.sectors[slab], own,
                         start + Point{count % across * kPitch, count / across * kPitch});
        ++count;
    }
    return lowered;
}

Level withoutSlabs(const Level& level, Losses& losses) {
    std::vector<Item> slabs;
    for (const auto& [id, sector] : level.sectors) {
        if (sector.slab) slabs.emplace_back(id);
    }
    if (slabs.empty()) return level;
    losses.push_back({"only GZDoom's formats have 3D floors: left out " + counted(slabs.size(), "slab"), slabs});
    Level lowered = flattened(level);
    for (const auto& [id, sector] : level.sectors) {
        if (sector.house != 0) lowered.sectors.edit(id).extras.erase(kHouseKey);
    }
    return lowered;
}

Level withSlabsRestored(const Level& level) {
    if (!level.origin->hasHexenActions()) return level;
    std::map<SectorId, std::vector<WallId>> controls;
    for (const WallId id : level.wallsWithAction(control::kAction))
        controls[level.sectorOn({id, Facing::Front})].push_back(id);
    Level restored = level;
    std::set<int> madeUp;
    for (const auto& [body, walls] : controls) {
        const std::vector<WallSide> sides = sidesOf(level, {body});
        if (!isOwnControlSector(level, sides)) continue;
        std::vector<SectorId> hosts;
        for (const WallId id : walls) {
            const int tag = controlledTag(level.walls[id], *level.origin);
            if (!level.walls[id].has(kBorrowsTag)) madeUp.insert(tag);
            for (const SectorId host : level.sectorsTagged(tag)) hosts.push_back(host);
        }
        const Sector slab = slabOfControl(level, walls[0], sides);
        eraseControlSector(restored, level, sides);
        for (const std::vector<SectorId>& piece : connectedPieces(level, hosts)) {
            const SectorId id = restored.sectors.add(slab);
            for (const SectorId host : piece) {
                if (!restored.sectors.contains(host)) continue;
                std::vector<SectorId> slabs = *restored.sectors[host].slabs;
                slabs.push_back(id);
                restored.sectors.edit(host).slabs = std::move(slabs);
            }
        }
    }
    if (restored.walls.size() == level.walls.size()) return level;
    std::set<VertexId> bereft;
    for (const auto& [id, wall] : level.walls) {
        if (!restored.walls.contains(id)) bereft.insert({wall.from, wall.to});
    }
    for (const auto& [id, wall] : restored.walls) {
        for (const VertexId end : {wall.from, wall.to}) bereft.erase(end);
    }
    for (const VertexId id : bereft) restored.vertices.erase(id);
    const Topology topology(restored);
    for (const auto& [id, sector] : topology.level().sectors) {
        if (sector.slab) continue;
        Sector& own = restored.sectors.edit(id);
        std::vector<int> tags = tagsOf(own);
        if (std::erase_if(tags, [&](int tag) { return madeUp.contains(tag); }) > 0) setTags(own, tags);
        own.house = static_cast<int>(std::clamp(own.extras.number(kHouseKey), 0.0, 1e9));
        own.extras.erase(kHouseKey);
    }
    for (const auto& [id, object] : level.objects) {
        if (object.height > 0)
            standAt(topology, restored.objects.edit(id), groundUnder(topology, object) + object.height);
    }
    return restored;
}

}  // namespace merlon
