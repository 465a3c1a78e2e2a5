#include <set>

#include "core/base/sorted.h"
#include "core/base/words.h"
#include "core/edit/build/carry.h"
#include "core/edit/build/fragment.h"
#include "core/edit/build/identities.h"
#include "core/edit/kernel/draft.h"
#include "core/edit/prefabs/membership.h"
#include "core/edit/slabs/slab_moves.h"
#include "core/game/links.h"
#include "core/geometry/shapes.h"
#include "core/level/tags.h"
#include "core/terrain/heightmap.h"
#include "core/terrain/sampling.h"
#include "core/topology/layers.h"
#include "core/topology/poses.h"
#include "core/topology/queries.h"
#include "core/topology/slabs.h"

namespace merlon {
namespace {

/// Returns the sector that the fragment lands in, if it stood in one.
SectorId followFloor(Level& fragment, const Topology& host) {
    Ballot around;
    Sector home;
    for (const auto& [id, wall] : fragment.walls) {
        for (const Facing facing : kFacings) {
            const Sector* sector = fragment.sectors.find(fragment.sectorOn({id, facing}));
            if (!sector || !isSurroundings(*sector)) continue;
            const Segment side = fragment.segment({id, facing});
            around.add(host.sectorAt(pointToward(side.middle(), side.angle() - 90, 1)), side.length());
            home = *sector;
        }
    }
    const Sector* target = host.level().sectors.find(around.winner());
    if (!target) return {};
    const Terrain* terrain = host.level().terrainOf(around.winner());
    const double rise = target->floor.height +
                        (terrain ? std::round(heightAt(*terrain, fragment.bounds().centre())) : 0) - home.floor.height;
    const Level unmoved = fragment;
    for (const auto& [id, old] : unmoved.sectors) {
        Sector& sector = fragment.sectors.edit(id);
        const bool sharedCeiling = old.house == 0 && !old.slab && old.ceiling == home.ceiling &&
                                   target->ceiling.height >= old.floor.height + rise;
        if (sharedCeiling) sector.ceiling = target->ceiling;
        if (!sharedCeiling)
            sector.ceiling.moveTo(std::clamp<double>(old.ceiling.height + rise, -kHeightRange, kHeightRange));
        if (!old.terrain) sector.floor.moveTo(std::clamp<double>(old.floor.height + rise, -kHeightRange, kHeightRange));
    }
    return around.winner();
}

/// Takes the stand-ins that only give slabs their shapes out of the fragment. Returns those shapes by slab.
std::map<SectorId, Shape> takeLooseSlabs(Level& fragment) {
    std::map<SectorId, Shape> shapes;
    const Level old = fragment;
    for (const auto& [id, sector] : old.sectors) {
        if (!isSurroundings(sector) || sector.slabs->empty()) continue;
        Level alone = old;
        alone.walls = {};
        for (const WallSide side : sidesOf(old, {id})) {
            const Wall& wall = old.walls[side.wall];
            alone.walls.add(wall);
            fragment.walls.erase(side.wall);
        }
        for (const SectorId slab : *sector.slabs) shapes[slab] = shapeOf(Topology(alone), {id});
        fragment.sectors.edit(id).slabs = {};
    }
    return shapes;
}

/// Hands the fragment's terrains over to the host. Its sectors that name no terrain of either become plain.
Topology withTerrainsOf(Level& fragment, const Topology& host) {
    Level level = host.level();
    const Level old = fragment;
    std::map<TerrainId, TerrainId> fresh;
    for (const auto& [id, terrain] : old.terrains) fresh[id] = level.terrains.add(terrain);
    fragment.terrains = {};
    for (const auto& [id, sector] : old.sectors) {
        if (sector.terrain && (fresh.contains(sector.terrain) || !host.level().terrains.contains(sector.terrain)))
            fragment.sectors.edit(id).terrain = fresh[sector.terrain];
    }
    return old.terrains.empty() ? host : host.updated(std::move(level));
}

class Paste {
public:
    /// The slabs of `home` go on through the fragment's sectors.
    Paste(const Topology& before, Level fragment, SectorId home, std::optional<double> storey, const GameFacts& facts)
        : before_(before),
          facts_(facts),
          home_(home),
          storey_(storey),
          looseSlabs_(takeLooseSlabs(fragment)),
          piece_(std::move(fragment)),
          draft_(before) {}

    Result<Placed> run() {
        const std::vector<Draft::Magnet> corners = addRecords();
        const Result<Topology> settled = draft_.settle(corners);
        if (!settled) return settled.error();
        assignFaces(*settled);
        removeCoveredWalls();
        Topology after = withoutActionsThatLackADoor(draft_.finish());
        for (const auto& [own, shape] : looseSlabs_) {
            Result<Laid> laid = laySlab(after, shape, adopted(piece_.level().sectors[own]), sectors_.at(own));
            if (!laid) return laid.error();
            after = std::move(laid->topology);
        }
        for (const auto& [own, id] : sectors_) {
            if (!isSurroundings(piece_.level().sectors[own])) added_.emplace_back(id);
        }
        for (const auto& [wall, note] : draft_.notes()) {
            const auto outside = [&, wall = wall](Facing facing) {
                return !isPasted(after.level().sectorOn({wall, facing}));
            };
            if (note.isNew() && outside(Facing::Front) && outside(Facing::Back)) added_.emplace_back(wall);
        }
        Selection selection = Selection(added_).existingIn(after.level());
        return Placed{withVertexKeys(after), std::move(selection)};
    }

private:
    [[nodiscard]] bool isPasted(SectorId sector) const { return sector && !before_.level().sectors.contains(sector); }

    /// A layer of another level, or one that may not be changed, gives way to the main one.
    template <class Record>
    [[nodiscard]] Record adopted(Record record) const {
        const std::vector<Layer>& layers = before_.level().settings->layers;
        if (std::find(layers.begin(), layers.end(), Layer{record.layer}) == layers.end()) record.layer = {};
        return record;
    }

    [[nodiscard]] SectorId storeyFor(const Object& object) const {
        if (piece_.level().isSlab(object.storey)) return sectors_.at(object.storey);
        if (!storey_ || object.parent || piece_.sectorAt(object.at)) return {};
        const std::optional<Span> span = spanUnder(before_, object.at, *storey_);
        return span && before_.level().isSlab(span->slab) ? span->slab : SectorId();
    }

    std::vector<Draft::Magnet> addRecords() {
        const Level& level = piece_.level();
        for (const auto& [id, sector] : level.sectors) sectors_[id] = draft_.addSector(adopted(sector));
        for (const auto& [id, sector] : level.sectors) {
            std::vector<SectorId> slabs;
            if (home_ && !sector.slab) slabs = *before_.level().sectors[home_].slabs;
            for (const SectorId slab : *sector.slabs) slabs.push_back(sectors_.at(slab));
            sortUnique(slabs);
            if (!slabs.empty()) draft_.sectors().edit(sectors_[id]).slabs = std::move(slabs);
        }
        std::map<ObjectId, ObjectId> objects{{ObjectId(), ObjectId()}};
        for (const auto& [id, object] : level.objects)
            added_.emplace_back(objects[id] = draft_.objects().add(adopted(object)));
        for (const auto& [id, object] : level.objects) {
            Object& own = draft_.objects().edit(objects[id]);
            own.parent = objects.at(object.parent);
            own.storey = storeyFor(object);
        }
        std::vector<Draft::Magnet> corners;
        for (const auto& [id, wall] : level.walls) {
            const Segment segment = level.segment(id);
            if (segment.from == segment.to) continue;
            std::array<Side, 2> sides;
            const auto sideOn = [&, id = id](Facing facing) -> const Side* {
                const Side* own = level.side({id, facing});
                if (!own) return nullptr;
                Side& side = sides.at(static_cast<std::size_t>(facing)) = *own;
                side.sector = sectors_.at(own->sector);
                return &side;
            };
            draft_.addWall(segment, wall, sideOn(Facing::Front), sideOn(Facing::Back));
            corners.insert(corners.end(),
                           {{.at = segment.from, .sparesTouched = true}, {.at = segment.to, .sparesTouched = true}});
        }
        return corners;
    }

    void assignFaces(const Topology& settled) {
        const Box bounds = piece_.level().bounds();
        std::vector<FaceId> faces = draft_.changedFaces();
        for (const FaceId id : settled.facesNear(bounds)) {
            if (bounds.contains(settled.face(id).rings[0]->box)) faces.push_back(id);
        }
        sortUnique(faces);
        for (const FaceId id : settled.inOrder(faces)) {
            const Face& face = settled.face(id);
            const Point inside = face.innerPoint();
            const Face& own = piece_.face(piece_.faceAt(inside));
            if (own.isOutside() || (own.sector && isSurroundings(piece_.level().sectors[own.sector]))) {
                draft_.assign(face, before_.face(before_.faceAt(inside)).sector);
            } else {
                draft_.impose(face, own.sector ? sectors_.at(own.sector) : SectorId());
            }
        }
    }

    void removeCoveredWalls() {
        std::vector<WallId> covered;
        for (const auto& [wall, note] : draft_.notes()) {
            const SectorId front = draft_.level().sectorOn({wall, Facing::Front});
            if (!note.isNew() && isPasted(front) && front == draft_.level().sectorOn({wall, Facing::Back}))
                covered.push_back(wall);
        }
        for (const WallId wall : covered) draft_.removeWall(wall);
    }

    /// A room that is copied without its door still has the door's face, and using that would stop the engine.
    [[nodiscard]] Topology withoutActionsThatLackADoor(const Topology& after) const {
        Level level = after.level();
        for (const auto& [id, note] : draft_.notes()) {
            const Wall* wall = after.level().walls.find(id);
            const bool isPastedAction = note.isNew() || before_.level().walls[note.origin].action.special == 0;
            if (wall && isPastedAction && !wall->back && actsBehind(level, facts_.definitions, *wall))
                removeAction(level.walls.edit(id), *level.origin);
        }
        return after.updated(std::move(level));
    }

    /// Vertex heights are among them.
    [[nodiscard]] Topology withVertexKeys(const Topology& after) const {
        Level level = after.level();
        for (const auto& [own, vertex] : piece_.level().vertices) {
            const VertexId id = vertex.extras.empty() ? VertexId() : vertexAt(after, vertex.at);
            if (id && level.vertices[id].extras.empty()) level.vertices.edit(id).extras = vertex.extras;
        }
        return after.updated(std::move(level));
    }

    const Topology& before_;
    const GameFacts& facts_;
    SectorId home_;
    std::optional<double> storey_;
    std::map<SectorId, Shape> looseSlabs_;
    Topology piece_;
    Draft draft_;
    std::map<SectorId, SectorId> sectors_;
    std::vector<Item> added_;
};

}  // namespace

Result<Placed> pasteFragment(const Topology& before, const Level& fragment, const Similarity& by,
                             const GameFacts& facts, const PasteOptions& options) {
    if (const Status fits = checkScale(by); !fits) return fits.error();
    Result<Level> landed =
        carriedFragment(fragment, by, options.lockTextures ? &facts : nullptr, before.level().settings->lattice);
    if (!landed) return landed.error();
    if (fragment.origin->hasHexenActions() != before.level().origin->hasHexenActions()) {
        // Its actions keep their numbers, and their first argument is from now on read as the host's are.
        landed = withTagsUnfolded(*std::move(landed));
        landed->origin = before.level().origin;
        landed = withTagsFolded(*std::move(landed));
    }
    const Identities renamed =
        options.ownIdentities ? giveOwnIdentities(*landed, before.level(), facts, options.identities) : Identities();
    if (landed->walls.empty() && landed->objects.empty() && !fragment.objects.empty())
        return Error{tr("the level has that player's start already: move it instead")};
    const SectorId home = options.followFloor ? followFloor(*landed, before) : SectorId();
    Level linked = before.level();
    const std::vector<InstanceId> instances = handOverInstances(*landed, linked, by, renamed);
    const Topology host = withTerrainsOf(*landed, instances.empty() ? before : before.updated(std::move(linked)));
    Result<Placed> placed = Paste(host, *std::move(landed), home, options.storey, facts).run();
    if (placed) placed->topology = withFingerprintsTaken(placed->topology, instances);
    return placed;
}

Result<Level> carriedFragment(const Level& fragment, const Similarity& by, const GameFacts* lock, Fixed lattice) {
    Level level = fragment;
    for (const auto& [id, vertex] : fragment.vertices) level.vertices.edit(id).at = rounded(by(vertex.at), lattice);
    for (const auto& [id, sector] : fragment.sectors) carry(level.sectors.edit(id), by, lock);
    for (const auto& [id, object] : fragment.objects) carry(level.objects.edit(id), by, lattice);
    for (const auto& [id, terrain] : fragment.terrains) {
        if (const Status fits = carry(level.terrains.edit(id), by, lattice); !fits) return fits.error();
    }
    SideEditor sides(level);
    for (const auto& [id, wall] : fragment.walls) {
        for (const Facing facing : kFacings) {
            if (wall.side(facing)) carry(sides.edit({id, facing}), fragment.segment(id).length(), by, lock);
        }
        if (by.mirrored) std::swap(level.walls.edit(id).from, level.walls.edit(id).to);
    }
    const Box bounds = level.bounds();
    for (const Point corner : {bounds.min, bounds.max}) {
        if (!bounds.empty() && !inRange(corner))
            return Error{"the point " + pointText(corner) + " " + outOfRangeText()};
    }
    return level;
}

}  // namespace merlon
