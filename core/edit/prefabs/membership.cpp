#include "core/edit/prefabs/membership.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/sorted.h"
#include "core/base/text.h"
#include "core/level/component_keys.h"

namespace merlon {
namespace {

/// In place of a fingerprint, which it never equals.
constexpr std::string_view kChanged = "changed";

template <class IdType, class Record>
std::vector<IdType> membersIn(const Table<IdType, Record>& table, InstanceId instance) {
    return table.withKeys(std::array{KeyRange{instanceKey(instance), instanceKey(instance)}});
}

void relink(Level& level, const Selection& items, InstanceId instance) {
    for (const SectorId id : items.sectors()) level.sectors.edit(id).instance = instance;
    for (const WallId id : items.walls()) level.walls.edit(id).instance = instance;
    for (const ObjectId id : items.objects()) level.objects.edit(id).instance = instance;
}

std::string textOfExtras(const Extras& extras) {
    std::string text;
    for (const auto& [key, value] : extras) {
        // A path differs from one machine to the next, and tags are the instance's own.
        const std::string own = extras.text(key.text());
        if (key.text() == "moreids") continue;
        text += key.text() + "=" +
                (holdsAPath(component::kSound, key.text(), own) ? own.substr(own.rfind('/') + 1) : own) +
                numberText(numberIn(value).value_or(extras.flag(key.text()))) + ";";
    }
    return text;
}

/// Adds up how much there is of each kind of floor, wall and object, so it does not matter how they are cut into
/// pieces.
std::string fingerprintOfInstance(const Topology& topology, InstanceId instance) {
    const Level& level = topology.level();
    const std::vector<SectorId> sectors = membersIn(level.sectors, instance);
    std::map<std::string, double> amounts;
    const auto figures = [](std::initializer_list<double> numbers) {
        std::string text;
        for (const double number : numbers) text += numberText(std::round(number * 16) + 0.0) + ",";
        return text;
    };
    for (const SectorId id : sectors) {
        const Sector& sector = level.sectors[id];
        double& area =
            amounts[figures({sector.floor.height, sector.ceiling.height, 1.0 * sector.light, 1.0 * sector.special,
                             sector.floor.plane().c, sector.ceiling.plane().c, 1.0 * sector.slabs->size()}) +
                    sector.floor.texture.text() + "," + sector.ceiling.texture.text() + textOfExtras(sector.extras) +
                    (sector.slab ? sector.slab->edges.text() + figures({sector.slab->opacity}) : "")];
        for (const FaceId face : facesOf(topology, {id})) area += topology.face(face).size();
    }
    const Point origin = level.instances[instance].place.shift;
    for (const WallId id : membersIn(level.walls, instance)) {
        const Wall& wall = level.walls[id];
        amounts["walls"] += level.segment(id).length();
        amounts["distances"] +=
            level.segment(id).length() *
            toUnits(level.segment(id).middle().x + level.segment(id).middle().y - origin.x - origin.y) / 64;
        const auto isOwn = [&](Facing facing) { return containsSorted(sectors, level.sectorOn({id, facing})); };
        // What leads in from outside may be the neighbour's, as a door's face is.
        if (wall.isOpening() && wall.action.special != 0 && isOwn(Facing::Front) != isOwn(Facing::Back)) continue;
        if (wall.action.special != 0) amounts["action" + std::to_string(wall.action.special)];
        for (const Facing facing : kFacings) {
            for (const Tier tier : kTiers) {
                const Side* side = level.side({id, facing});
                if (side && !side->texture(tier).empty()) amounts["wall " + side->texture(tier).text()];
            }
        }
    }
    for (const ObjectId id : membersIn(level.objects, instance)) {
        const Object& object = level.objects[id];
        std::string text = pointText(object.at - origin) +
                           figures({1.0 * object.thingType(), object.height, object.angle, object.scale[2]});
        for (const Component& own : *object.components) text += own.type.text() + textOfExtras(own.properties);
        ++amounts[text + std::to_string(object.thing ? object.thing->flags : 0)];
    }
    std::string all;
    for (const auto& [kind, amount] : amounts) all += kind + numberText(std::round(amount) + 0.0) + "\n";
    return checksumOf(all);
}

}  // namespace

Selection membersOf(const Level& level, InstanceId instance) {
    std::vector<Item> items;
    const auto add = [&](const auto& table) {
        for (const auto id : membersIn(table, instance)) items.emplace_back(id);
    };
    add(level.sectors);
    add(level.walls);
    add(level.objects);
    return Selection(items);
}

std::vector<InstanceId> instancesOf(const Level& level, const Selection& items) {
    std::vector<InstanceId> found;
    if (level.instances.empty()) return found;
    for (const SectorId id : items.sectors()) found.push_back(level.sectors[id].instance);
    for (const WallId id : items.walls()) found.push_back(level.walls[id].instance);
    for (const ObjectId id : items.objects()) found.push_back(level.objects[id].instance);
    sortUnique(found);
    std::erase_if(found, [&](InstanceId id) { return !level.instances.contains(id); });
    return found;
}

bool isChangedInPlace(const Topology& topology, InstanceId instance) {
    return topology.level().instances[instance].fingerprint != fingerprintOfInstance(topology, instance);
}

Topology withFingerprintsTaken(const Topology& topology, const std::vector<InstanceId>& instances) {
    Level level = topology.level();
    for (const InstanceId id : instances) {
        if (level.instances[id].fingerprint != kChanged)
            level.instances.edit(id).fingerprint = fingerprintOfInstance(topology, id);
    }
    return instances.empty() ? topology : topology.updated(std::move(level));
}

Level unlinked(Level level, const std::vector<InstanceId>& instances) {
    for (const InstanceId id : instances) {
        relink(level, membersOf(level, id), {});
        level.instances.erase(id);
    }
    return level;
}

Level withoutLinks(const Level& level) {
    std::vector<InstanceId> all;
    for (const auto& [id, instance] : level.instances) all.push_back(id);
    return unlinked(level, all);
}

Level linkedTo(const Level& prefab, const std::string& file, const std::string& stamp) {
    Level linked = withoutLinks(prefab);
    std::vector<Item> all;
    for (const auto& [id, sector] : prefab.sectors) all.emplace_back(id);
    for (const auto& [id, wall] : prefab.walls) all.emplace_back(id);
    for (const auto& [id, object] : prefab.objects) all.emplace_back(id);
    relink(linked, Selection(all), linked.instances.add({.file = file, .stamp = stamp}));
    return linked;
}

void copyInstances(const Topology& source, Level& copy) {
    std::vector<InstanceId> named;
    for (const auto& [id, sector] : copy.sectors) named.push_back(sector.instance);
    for (const auto& [id, wall] : copy.walls) named.push_back(wall.instance);
    for (const auto& [id, object] : copy.objects) named.push_back(object.instance);
    sortUnique(named);
    std::erase(named, InstanceId());
    for (const InstanceId id : named) {
        const Selection members = membersOf(copy, id);
        if (!source.level().instances.contains(id) || members.size() < membersOf(source.level(), id).size()) {
            relink(copy, members, {});
            continue;
        }
        copy.instances.put(id, source.level().instances[id]);
        if (isChangedInPlace(source, id)) copy.instances.edit(id).fingerprint = kChanged;
    }
}

std::vector<InstanceId> handOverInstances(Level& fragment, Level& host, const Similarity& by,
                                          const Identities& renamed) {
    const Level old = fragment;
    std::vector<InstanceId> ids;
    for (const auto& [id, record] : old.instances) {
        PrefabInstance instance = record;
        instance.place = instance.place.then(by);
        if (instance.fingerprint.empty()) {
            instance.identities = renamed;
        } else {
            for (auto& [tag, own] : instance.identities.tags) {
                if (const auto now = renamed.tags.find({tag.first, own}); now != renamed.tags.end()) own = now->second;
            }
            for (auto& [name, own] : instance.identities.names) {
                if (const auto now = renamed.names.find(lowerCase(own)); now != renamed.names.end()) own = now->second;
            }
        }
        relink(fragment, membersOf(old, id), ids.emplace_back(host.instances.add(std::move(instance))));
    }
    fragment.instances = {};
    return ids;
}

Topology withInstancesMoved(const Topology& before, const Topology& after, const Cargo& cargo, const Similarity& by) {
    const Level& old = before.level();
    if (old.instances.empty()) return after;
    std::vector<Item> moved(cargo.objects.begin(), cargo.objects.end());
    moved.insert(moved.end(), cargo.slabs.begin(), cargo.slabs.end());
    for (const WallId id : before.wallsMovedBy({.vertices = cargo.vertices})) moved.emplace_back(id);
    std::vector<ObjectId> objects = cargo.objects;
    sortUnique(objects);
    const auto isCarried = [&](const Item& item) {
        if (item.object()) return containsSorted(objects, item.object());
        return !item.wall() || (containsSorted(cargo.vertices, old.walls[item.wall()].from) &&
                                containsSorted(cargo.vertices, old.walls[item.wall()].to));
    };
    Level level = after.level();
    std::vector<InstanceId> unchanged;
    for (const InstanceId id : instancesOf(old, Selection(moved))) {
        if (!std::ranges::all_of(membersOf(old, id), isCarried)) continue;
        level.instances.edit(id).place = old.instances[id].place.then(by);
        if (!isChangedInPlace(before, id)) unchanged.push_back(id);
    }
    return withFingerprintsTaken(after.updated(std::move(level)), unchanged);
}

}  // namespace merlon
