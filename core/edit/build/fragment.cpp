#include "core/edit/build/fragment.h"

#include <set>

#include "core/base/sorted.h"
#include "core/base/words.h"
#include "core/edit/kernel/draft.h"
#include "core/edit/kernel/erase.h"
#include "core/edit/prefabs/membership.h"
#include "core/edit/slabs/slab_moves.h"
#include "core/terrain/sampling.h"
#include "core/topology/poses.h"
#include "core/topology/queries.h"

namespace merlon {
namespace {

constexpr std::string_view kSurroundings = "surroundings";

/// In id order.
std::vector<FaceId> facesInside(const Topology& topology, const std::vector<RingPtr>& border) {
    std::vector<FaceId> faces;
    for (const RingPtr& ring : border) {
        if (!ring->isOuter()) continue;
        for (const FaceId id : facesWithin(topology, ring->points)) faces.push_back(id);
    }
    sortUnique(faces);
    return faces;
}

/// Gives the faces a copy of each sector that also has faces elsewhere, but for the `whole` ones.
Topology partedFromTheRest(const Topology& topology, const std::vector<FaceId>& faces,
                           const std::vector<SectorId>& whole) {
    std::vector<SectorId> sectors;
    for (const FaceId id : faces) sectors.push_back(topology.face(id).sector);
    Draft draft(topology);
    std::map<SectorId, SectorId> copies;
    for (const FaceId id : topology.inOrder(facesOf(topology, sectors))) {
        const SectorId sector = topology.face(id).sector;
        if (sector && !containsSorted(faces, id) && !containsSorted(whole, sector) && !copies.contains(sector))
            copies[sector] = draft.addSector(topology.level().sectors[sector]);
    }
    if (copies.empty()) return topology;
    for (const FaceId id : topology.inOrder(faces)) {
        for (const RingPtr& ring : topology.face(id).rings) {
            for (const auto& [side, sector] : ring->edges) {
                if (copies.contains(sector)) draft.sides().setSector(side, copies[sector]);
            }
        }
    }
    return draft.finish();
}

/// What a selection takes out of a level, each list in id order.
struct Contents {
    /// The level, in which what the selection surrounds shares no sector with what it does not.
    Topology topology;
    std::vector<SectorId> sectors;
    std::vector<WallId> walls;
    std::vector<ObjectId> objects;
    /// Those that are taken without their sectors.
    std::vector<SectorId> looseSlabs;

    Contents(const Topology& source, const Selection& selection) {
        std::vector<Item> loose;
        std::copy_if(selection.begin(), selection.end(), std::back_inserter(loose),
                     [](const Item& item) { return !item.sector(); });
        const Cargo outlined = cargoOf(source, Selection(loose));
        sectors = sectorsCarriedBy(source, outlined);
        looseSlabs = cargoOf(source, selection).slabs;
        for (const SectorId id : selection.sectors()) {
            if (!source.level().isSlab(id)) sectors.push_back(id);
        }
        sortUnique(sectors);
        const std::vector<RingPtr> border = borderOf(source, sectors);
        topology = partedFromTheRest(source, facesInside(source, border), sectors);
        for (const FaceId id : facesInside(topology, border)) {
            if (topology.face(id).sector) sectors.push_back(topology.face(id).sector);
        }
        sortUnique(sectors);
        const Level& level = topology.level();
        walls = selection.walls();
        for (const WallSide side : sidesOf(level, sectors)) walls.push_back(side.wall);
        const std::vector<VertexId> picked = selection.vertices();
        for (const auto& [id, wall] : level.walls) {
            if (!picked.empty() && containsSorted(outlined.vertices, wall.from) &&
                containsSorted(outlined.vertices, wall.to))
                walls.push_back(id);
        }
        sortUnique(walls);
        objects =
            cargoOf(topology, selection.with(Selection(std::vector<Item>(sectors.begin(), sectors.end())))).objects;
    }
};

/// Adds the slab, and a stand-in for it to lie in. Returns the slab.
SectorId addLooseSlab(Level& copy, const Topology& source, SectorId id) {
    const LooseSlab loose = looseSlabOf(source, id);
    const SectorId slab = copy.sectors.add(loose.record);
    Box box;
    for (const Point corner : loose.shape.empty() ? std::vector<Point>() : loose.shape[0]) box.add(corner);
    const Sector& host = source.level().sectors[source.level().sectorsListing({id}).at(0)];
    Sector standIn{.floor = {std::round(groundUnder(source, box.centre())), host.floor.texture},
                   .ceiling = host.ceiling,
                   .slabs = std::vector{slab}};
    standIn.extras.setFlag(kSurroundings, /*on=*/true);
    const SectorId home = copy.sectors.add(std::move(standIn));
    for (const std::vector<Point>& ring : loose.shape) {
        const std::uint32_t first = copy.vertices.nextId().value;
        for (std::uint32_t i = 0; i < ring.size(); ++i) {
            copy.walls.add({.from = copy.vertices.add({.at = ring[i]}),
                            .to = VertexId(first + (i + 1) % ring.size()),
                            .front = copy.sides.add({.sector = home, .middle = Name("F_SKY1")})});
        }
    }
    return slab;
}

/// Gives the ground within the ring to the sector that shares most of it, or makes it solid.
void dissolve(Draft& draft, const Ring& ring) {
    const Level& level = draft.before().level();
    Ballot around;
    std::set<WallId> rim;
    for (std::size_t i = 0; i < ring.edges.size(); ++i) {
        if (!ring.edges[i].side.wall) continue;
        around.add(level.sectorOn(ring.edges[i].side.other()), ring.segment(i).length());
        rim.insert(ring.edges[i].side.wall);
    }
    const SectorId heir = around.winner();
    draft.before().walls().touching(ring.box, [&](WallId wall, const Segment& segment) {
        if (!rim.contains(wall) && ring.encloses(segment.middle()) && draft.level().walls.contains(wall))
            draft.removeWall(wall);
    });
    for (const auto& [side, sector] : ring.edges) {
        if (!draft.level().walls.contains(side.wall) || !draft.level().side(side)) continue;
        draft.note(side.wall);
        if (draft.level().sectorOn(side.other()) == heir) {
            draft.removeWall(side.wall);
        } else if (heir) {
            draft.sides().setSector(side, heir);
        } else {
            draft.sides().remove(side);
        }
    }
}

}  // namespace

bool isSurroundings(const Sector& sector) { return sector.extras.flag(kSurroundings); }

Status checkScale(const Similarity& by) {
    if (by.scale >= 1e-3 && by.scale <= 1e3) return {};
    return Error{tr("the scale must be from 0.001 to 1000")};
}

Level copyOf(const Topology& source, const Selection& selection) {
    const Contents contents(source, selection);
    const Topology& topology = contents.topology;
    const Level& level = topology.level();
    Level copy;
    Origin origin{.format = level.origin->format, .game = level.origin->game};
    if (const Value* space = level.origin->keys.find("namespace")) origin.keys.set("namespace", *space);
    copy.origin = std::move(origin);

    std::map<SectorId, SectorId> sectors;
    for (const SectorId id : contents.sectors) sectors[id] = copy.sectors.add(level.sectors[id]);
    std::map<SectorId, SectorId> slabs;
    for (const auto& [old, own] : sectors) {
        std::vector<SectorId> listed;
        for (const SectorId slab : *level.sectors[old].slabs) {
            if (containsSorted(contents.looseSlabs, slab)) continue;
            if (!slabs.contains(slab)) slabs[slab] = copy.sectors.add(level.sectors[slab]);
            listed.push_back(slabs[slab]);
        }
        sortUnique(listed);
        copy.sectors.edit(own).slabs = std::move(listed);
    }
    for (const SectorId id : contents.looseSlabs) slabs[id] = addLooseSlab(copy, topology, id);
    for (const TerrainId id : terrainsCarriedBy(level, contents.sectors)) copy.terrains.put(id, level.terrains[id]);
    SectorId surroundings;
    std::map<VertexId, VertexId> vertices;
    for (const WallId id : contents.walls) {
        Wall wall = level.walls[id];
        for (VertexId* end : {&wall.from, &wall.to}) {
            if (!vertices.contains(*end)) vertices[*end] = copy.vertices.add(level.vertices[*end]);
            *end = vertices[*end];
        }
        for (const Facing facing : kFacings) {
            if (!wall.side(facing)) continue;
            Side side = level.sides[wall.side(facing)];
            if (!sectors.contains(side.sector) && !surroundings) {
                Sector standIn{level.sectors[side.sector].floor, level.sectors[side.sector].ceiling};
                standIn.extras.setFlag(kSurroundings, /*on=*/true);
                if (const Terrain* terrain = level.terrainOf(side.sector))
                    standIn.floor.height +=
                        std::round(heightAt(*terrain, boundsOf(level, cargoOf(topology, selection)).centre()));
                surroundings = copy.sectors.add(std::move(standIn));
            }
            side.sector = sectors.contains(side.sector) ? sectors[side.sector] : surroundings;
            wall.side(facing) = copy.sides.add(std::move(side));
        }
        copy.walls.add(std::move(wall));
    }
    for (const ObjectId id : contents.objects) {
        Object object = level.objects[id];
        const auto parent = std::lower_bound(contents.objects.begin(), contents.objects.end(), object.parent);
        const bool follows = parent != contents.objects.end() && *parent == object.parent;
        if (object.parent && !follows) standAt(topology, object, poseOf(topology, id).position.z());
        object.storey = slabs.contains(object.storey) ? slabs[object.storey] : SectorId();
        object.parent = follows ? ObjectId(parent - contents.objects.begin()) : ObjectId();
        copy.objects.add(std::move(object));
    }
    copyInstances(topology, copy);
    return copy;
}

Result<Topology> cutOut(const Topology& source, const Selection& selection) {
    const Contents contents(source, selection);
    const Topology& before = contents.topology;
    Draft draft(before);
    for (const ObjectId id : contents.objects) draft.objects().erase(id);
    for (const RingPtr& ring : borderOf(before, contents.sectors)) {
        if (ring->isOuter()) dissolve(draft, *ring);
    }
    if (const Result<Topology> settled = draft.settle(); !settled) return settled.error();
    const Topology emptied = draft.finish();
    std::vector<SectorId> slabs = contents.looseSlabs;
    std::erase_if(slabs, [&](SectorId id) { return !emptied.level().isSlab(id); });
    const Result<Topology> bared = deleteSlabs(emptied, slabs);
    if (!bared) return bared.error();
    Topology rest = *bared;
    Level bare = rest.level();
    for (const TerrainId id : terrainsCarriedBy(before.level(), contents.sectors)) bare.terrains.erase(id);
    if (bare.terrains.size() < rest.level().terrains.size()) rest = rest.updated(std::move(bare));

    // The walls that the sectors shared with their neighbours stay, and only those picked on their own go.
    std::vector<WallId> loose = contents.walls;
    std::erase_if(loose, [&](WallId wall) {
        const auto taken = [&](Facing facing) {
            return containsSorted(contents.sectors, before.level().sectorOn({wall, facing}));
        };
        return taken(Facing::Front) || taken(Facing::Back) || !rest.level().walls.contains(wall);
    });
    return deleteWalls(rest, loose);
}

}  // namespace merlon
