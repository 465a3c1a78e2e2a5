#include "core/export/model/level_parts.h"

#include "core/scene/ground_mesh.h"
#include "core/topology/slabs.h"

namespace merlon {
namespace {

/// By sector, the lowest id among those of its building.
std::map<SectorId, std::uint32_t> buildingsIn(const Level& level) {
    const auto isBuilt = [&](SectorId id) {
        return id && !level.sectors[id].slab && (level.sectors[id].house != 0 || level.sectors[id].isRoofed());
    };
    std::map<SectorId, std::vector<SectorId>> neighbours;
    for (const auto& [id, wall] : level.walls) {
        const SectorId front = level.sectorOn({id, Facing::Front});
        const SectorId back = level.sectorOn({id, Facing::Back});
        if (!isBuilt(front) || !isBuilt(back) || level.sectors[front].house != level.sectors[back].house) continue;
        neighbours[front].push_back(back);
        neighbours[back].push_back(front);
    }
    std::map<SectorId, std::uint32_t> buildings;
    for (const auto& [first, sector] : level.sectors) {
        for (std::vector<SectorId> waiting(isBuilt(first) ? 1 : 0, first); !waiting.empty();) {
            const SectorId id = waiting.back();
            waiting.pop_back();
            if (buildings.emplace(id, first.value).second)
                waiting.insert(waiting.end(), neighbours[id].begin(), neighbours[id].end());
        }
    }
    return buildings;
}

void centreOnPivot(LevelPart& part) {
    Bounds bounds;
    for (const Batch& batch : part.batches) {
        for (const Float3& position : batch.positions) bounds.add(position);
    }
    part.pivot = {(bounds.low[0] + bounds.high[0]) / 2, bounds.low[1], (bounds.low[2] + bounds.high[2]) / 2};
    for (Batch& batch : part.batches) {
        for (Float3& position : batch.positions) position = floatsOf(vectorOf(position) - vectorOf(part.pivot));
    }
}

class PartSorter {
public:
    using Kind = LevelPart::Kind;
    /// A part, by its kind and its id.
    using Key = std::pair<Kind, std::uint32_t>;

    PartSorter(const Scene& scene, const sim::World& world, const Motions& motions, double unitsPerMetre)
        : scene_(scene), world_(world), motions_(motions), unitsPerMetre_(unitsPerMetre) {
        for (const auto& [id, sector] : level_.sectors) {
            for (const SlabView& slab : slabsIn(scene.topology(), id))
                slabs_.try_emplace(slab.body, Placing{id, slab.blocks()});
        }
        for (const auto& [flat, keys] : motions.flats) {
            const SectorId id(flat.first);
            if (slabs_.contains(id) || (flat.second == sim::kFloor && scene.topology().groundOf(id))) continue;
            const auto [lowest, highest] = std::ranges::minmax(keys, {}, &Motions::Key::shift);
            if (flat.second == sim::kFloor) travels_[{Kind::Lift, id.value}] = {highest.shift, lowest.shift};
            if (flat.second == sim::kCeiling) travels_[{Kind::Door, id.value}] = {lowest.shift, highest.shift};
        }
    }

    std::vector<LevelPart> run(double terrainError) && {
        forEachPatch(sceneWith(&Travel::open), [&](const Mesh& mesh, const Patch& patch) {
            if (isExported(patch) && !moverOf(patch)) batcherOf(stillPartOf(patch)).add(mesh, patch);
        });
        forEachPatch(sceneWith(&Travel::shut), [&](const Mesh& mesh, const Patch& patch) {
            const std::optional<Key> mover = isExported(patch) ? moverOf(patch) : std::nullopt;
            if (mover) batcherOf(*mover).add(mesh, patch, static_cast<float>(-travels_.at(*mover).shut));
        });
        for (const auto& [id, box] : groundBoxes(scene_.topology()))
            batcherOf({Kind::Terrain, id.value}).add(terrainBatch(scene_, id, box, unitsPerMetre_, terrainError));
        std::vector<LevelPart> parts;
        for (auto& [key, batcher] : batchers_) {
            LevelPart part{.kind = key.first,
                           .id = key.second,
                           .batches = std::move(batcher).batches(),
                           .isSolid = key.first != Kind::Hangings};
            if (part.batches.empty()) continue;
            if (part.kind >= Kind::Terrain) centreOnPivot(part);
            if (part.kind >= Kind::Slab) describeSector(part);
            parts.push_back(std::move(part));
        }
        return parts;
    }

private:
    /// The shifts of a floor or a ceiling that leave the least room in its sector, and the most.
    struct Travel {
        double shut;
        double open;
    };
    struct Placing {
        SectorId host;
        bool blocks;
    };

    [[nodiscard]] Scene sceneWith(double Travel::*end) const {
        Scene moved = scene_;
        Level level = level_;
        for (const auto& [key, travel] : travels_) {
            Sector& sector = level.sectors.edit(SectorId(key.second));
            (key.first == Kind::Lift ? sector.floor : sector.ceiling).height += travel.*end;
        }
        if (!travels_.empty()) moved.update(scene_.topology().updated(level));
        return moved;
    }

    /// A step or a lintel is the edge of the floor or the ceiling behind it.
    [[nodiscard]] std::optional<Key> moverOf(const Patch& patch) const {
        const Item& item = patch.item;
        if (patch.slab || item.tier() == Tier::Middle) return std::nullopt;
        const SectorId sector = item.tier() ? level_.sectorOn(item.side().other()) : item.sector();
        const Key key{item.tier() == Tier::Lower || item.flat() == FlatKind::Floor ? Kind::Lift : Kind::Door,
                      sector.value};
        const bool isRoof = item.flat() == FlatKind::Ceiling && patch.normal[2] >= 0;
        return sector && !isRoof && travels_.contains(key) ? std::optional(key) : std::nullopt;
    }

    [[nodiscard]] Key stillPartOf(const Patch& patch) const {
        if (patch.slab) return {Kind::Slab, patch.slab.value};
        const Item& item = patch.item;
        if (item.tier() == Tier::Middle && level_.walls[item.wall()].isOpening() && !level_.walls[item.wall()].closed) {
            const sim::Wall& wall = world_.walls[item.wall().value];
            if (wall.railTop <= wall.railBottom) return {Kind::Hangings, 0};
        }
        const bool isOfAWall = item.tier().has_value();
        for (const SectorId sector : {isOfAWall ? level_.sectorOn(item.side().other()) : SectorId(),
                                      isOfAWall ? level_.sectorOn(item.side()) : item.sector()}) {
            if (const auto found = buildings_.find(sector); found != buildings_.end())
                return {Kind::Building, found->second};
        }
        return {Kind::Rest, 0};
    }

    void describeSector(LevelPart& part) const {
        const auto slab = slabs_.find(SectorId(part.id));
        const bool isSlab = slab != slabs_.end();
        part.isSolid = !isSlab || slab->second.blocks;
        const auto building = buildings_.find(isSlab ? slab->second.host : SectorId(part.id));
        if (building != buildings_.end()) part.building = building->second;
        // A slab's top is its ceiling.
        const auto motion = motions_.flats.find(
            {static_cast<std::int32_t>(part.id), part.kind == Kind::Lift ? sim::kFloor : sim::kCeiling});
        if (motion != motions_.flats.end()) part.motion = motion->second;
    }

    Batcher& batcherOf(const Key& key) { return batchers_.try_emplace(key, unitsPerMetre_).first->second; }

    const Scene& scene_;
    const Level& level_ = scene_.topology().level();
    const sim::World& world_;
    const Motions& motions_;
    double unitsPerMetre_;
    std::map<SectorId, std::uint32_t> buildings_ = buildingsIn(level_);
    /// By body, the first sector that each slab lies in.
    std::map<SectorId, Placing> slabs_;
    std::map<Key, Travel> travels_;
    std::map<Key, Batcher> batchers_;
};

}  // namespace

std::string LevelPart::name() const {
    static constexpr std::array kNames{"Level", "Hangings", "Terrain", "Building", "Slab", "Door", "Lift"};
    return kNames.at(static_cast<std::size_t>(kind)) + (kind < Kind::Terrain ? "" : " " + std::to_string(id));
}

std::vector<LevelPart> partsOf(const Scene& scene, const sim::World& world, const Motions& motions,
                               double unitsPerMetre, double terrainError) {
    return PartSorter(scene, world, motions, unitsPerMetre).run(terrainError);
}

}  // namespace merlon
