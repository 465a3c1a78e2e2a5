#include "core/edit/prefabs/replacing.h"

#include <algorithm>

#include "core/base/sorted.h"
#include "core/base/text.h"
#include "core/edit/build/identities.h"
#include "core/edit/build/mirror.h"
#include "core/edit/prefabs/membership.h"
#include "core/game/links.h"
#include "core/level/tags.h"
#include "core/topology/poses.h"

namespace merlon {
namespace {

/// The openings in its outline whose actions move what is outside it.
std::vector<WallId> doorsInto(const Level& level, const Selection& members, const GameFacts& facts) {
    std::vector<WallId> faces = members.walls();
    std::erase_if(faces, [&](WallId id) {
        const Wall& wall = level.walls[id];
        const SectorId behind = level.sectorOn({id, Facing::Back});
        return wall.action.special == 0 || !behind || members.covers(behind) ||
               !(actsBehind(level, facts.definitions, wall) ||
                 hasTag(level.sectors[behind], aimOf(wall, *level.origin)));
    });
    return faces;
}

/// A tag that was given to a sector where it stood goes to the sector that is in its place now.
Topology withOwnTagsOf(const Topology& before, InstanceId old, const Topology& after, InstanceId fresh) {
    const Identities& known = before.level().instances[old].identities;
    Level level = after.level();
    for (const FaceId id : facesOf(before, membersOf(before.level(), old).sectors())) {
        const int tag = before.level().sectors[before.face(id).sector].tag;
        const bool isThePrefabs = std::ranges::any_of(known.tags, [&](const auto& entry) {
            return entry.first.first == static_cast<int>(Referent::Sectors) && entry.second == tag;
        });
        const SectorId heir = after.sectorAt(before.face(id).innerPoint());
        if (tag != 0 && !isThePrefabs && heir && level.sectors[heir].instance == fresh && level.sectors[heir].tag == 0)
            level.sectors.edit(heir).tag = tag;
    }
    return after.updated(std::move(level));
}

}  // namespace

Result<Topology> replaceInstance(const Topology& before, InstanceId instance, const Level& prefab,
                                 const GameFacts& facts) {
    const Level& old = before.level();
    const PrefabInstance& record = old.instances[instance];
    const Selection members = membersOf(old, instance);
    Result<Topology> emptied = cutOut(before, members);
    if (!emptied) return emptied;

    Level rest = unlinked(emptied->level(), {instance});
    for (const ObjectId id : cargoOf(before, members).objects) {
        if (old.objects[id].instance != instance) rest.objects.put(id, old.objects[id]);
    }
    for (const ObjectId id : cargoOf(before, members).objects) {
        if (rest.objects.contains(id) && !rest.objects.contains(rest.objects[id].parent))
            rest.objects.edit(id).parent = {};
    }
    const InstanceId fresh = rest.instances.nextId();
    const bool canLock = facts.definitions.game.holds(Feature::TexturePlacement, old.origin->format);
    const std::vector<ObjectId> objects = members.objects();
    const std::optional<double> storey =
        objects.empty() ? std::nullopt : std::optional(groundUnder(before, old.objects[objects[0]]) + 1);
    const Result<Placed> placed =
        pasteFragment(emptied->updated(std::move(rest)), prefab, record.place, facts,
                      {.lockTextures = canLock, .storey = storey, .identities = record.identities});
    if (!placed) return placed.error();

    Result<Topology> after = withOwnTagsOf(before, instance, placed->topology, fresh);
    for (const WallId face : doorsInto(old, members, facts)) {
        if (after) after = withFaceRestored(*after, old, face);
    }
    return after ? withFingerprintsTaken(*after, {fresh}) : after;
}

Result<Level> prefabOf(const Topology& topology, InstanceId instance, const GameFacts& facts) {
    const PrefabInstance& record = topology.level().instances[instance];
    const Selection members = membersOf(topology.level(), instance);
    Level source = topology.level();
    for (const WallId face : doorsInto(source, members, facts)) removeAction(source.walls.edit(face), *source.origin);
    Result<Level> prefab = carriedFragment(withoutLinks(copyOf(topology.updated(std::move(source)), members)),
                                           record.place.inverse(), &facts, topology.level().settings->lattice);
    Identities back;
    for (const auto& [tag, own] : record.identities.tags) back.tags[{tag.first, own}] = tag.second;
    for (const auto& [name, own] : record.identities.names) {
        if (lowerCase(own) != name) back.names[lowerCase(own)] = name;
    }
    if (prefab) giveOwnIdentities(*prefab, Level(), facts, back);
    return prefab;
}

Topology withInstanceAsSaved(const Topology& before, InstanceId instance, const std::string& stamp) {
    Level level = before.level();
    const Cargo cargo = cargoOf(before, membersOf(level, instance));
    for (const ObjectId id : cargo.objects) level.objects.edit(id).instance = instance;
    for (const SectorId id : sectorsCarriedBy(before, cargo)) {
        level.sectors.edit(id).instance = instance;
        for (const WallSide side : sidesOf(before.level(), {id})) level.walls.edit(side.wall).instance = instance;
    }
    level.instances.edit(instance).stamp = stamp;
    level.instances.edit(instance).fingerprint.clear();
    return withFingerprintsTaken(before.updated(std::move(level)), {instance});
}

}  // namespace merlon
