#include "core/export/wad/doom_triggers.h"

#include <set>

#include "core/base/sorted.h"
#include "core/base/words.h"
#include "core/edit/build/doors_and_lifts.h"
#include "core/edit/build/properties.h"
#include "core/edit/build/reshape.h"
#include "core/edit/kernel/draw.h"
#include "core/edit/kernel/erase.h"
#include "core/level/tags.h"
#include "core/topology/queries.h"

namespace merlon {
namespace {

class TriggerLowering {
public:
    TriggerLowering(const Level& level, const GameFacts& facts, Losses& losses)
        : topology_(level),
          origin_(level.origin),
          isHexen_(origin_->hasHexenActions()),
          numbering_(facts.definitions.numbering(*origin_)),
          destination_(facts.definitions.thingFor(ThingType::Role::Destination)),
          facts_(facts),
          losses_(losses),
          usedTags_(usedTags(level)) {
        for (const auto& [id, object] : level.objects) named_[object.name.text()] = id;
        named_.erase("");
        for (const ObjectId id : level.thingsOfType(destination_)) {
            if (const Sector* sector = level.sectors.find(topology_.sectorAt(level.objects[id].at)))
                std::ranges::copy(tagsOf(*sector), std::inserter(tagsWithDestination_, tagsWithDestination_.end()));
        }
    }

    [[nodiscard]] const Level& level() const { return topology_.level(); }

    void lower(ObjectId id, const Properties& values) {
        const Object object = level().objects[id];
        if (!topology_.sectorAt(object.at)) return;
        Action action = numbering_.made("exit");
        if (values.text(property::kDoes) == "teleport") {
            const int tag = destinationTag(values.text(property::kTo));
            if (tag == 0) return;
            action = numbering_.made(values.flag(property::kOnce) ? "teleport-once" : "teleport");
            action.args[0] = tag;
        }
        const double reach = std::max(8.0, std::round(values.number(property::kRadius)));
        const std::string needs = lowerCase(trimmed(values.text(property::kNeeds)));
        const std::vector<SectorId> cage = needs.empty() ? std::vector<SectorId>() : addOwnSquare(object.at, reach + 8);
        const Topology before = topology_;
        const std::vector<SectorId> pad = addSquare(object.at, reach);
        if (!needs.empty()) {
            // Doom raises a door to its lowest neighbour's ceiling. With the pad a part of it, that would be its own.
            rejoin(before, pad);
            lock(id, sectorsAround(pad, cage, before), pad, needs);
        }
        rig(pad, action, !values.flag(property::kOnce));
        if (needs.empty()) rejoin(before, {});
        if (pad.empty()) return;
        if (!values.text(property::kMessage).empty())
            losses_.push_back({tr("a WAD cannot hold the message of an exit or teleporter"), {id}});
        change([&](Level& rest) {
            rest.objects.edit(id).setComponent(component::kTrigger, std::nullopt);
            if (!object.thing && rest.objects[id].components->empty() && rest.withDescendants({id}).size() == 1)
                spent_.push_back(id);
        });
    }

    /// Removes the objects that were nothing but what the walls and things now are.
    void finish() {
        change([&](Level& rest) {
            for (const ObjectId id : spent_) rest.objects.erase(id);
        });
    }

private:
    void change(const std::function<void(Level&)>& edit) {
        Level changed = level();
        edit(changed);
        topology_ = topology_.updated(std::move(changed));
    }

    /// The sectors that the level has gained, each with the one that was there before, or none.
    [[nodiscard]] std::map<SectorId, SectorId> gainedSince(const Topology& before) const {
        std::map<SectorId, SectorId> parents;
        for (SectorId id = before.level().sectors.nextId(); id < level().sectors.nextId(); ++id.value) {
            for (const FaceId face : facesOf(topology_, {id}))
                parents[id] = before.sectorAt(topology_.face(face).innerPoint());
        }
        return parents;
    }

    /// Draws those parts of a square that lie in sectors, and returns the sectors inside it.
    std::vector<SectorId> addSquare(Point centre, double reach) {
        const Stroke square = Stroke::rectangle(Box::around(rounded(centre, kUnit), toFixed(reach)));
        Result<Topology> drawn = drawWalls(topology_, square);
        if (!drawn) return {};
        const Topology before = std::exchange(topology_, *std::move(drawn));
        for (const auto& [id, parent] : gainedSince(before)) {
            if (!parent) topology_ = deleteSectors(topology_, {id});
        }
        std::vector<SectorId> sectors;
        for (const FaceId id : facesWithin(topology_, square.points)) {
            if (topology_.face(id).sector) sectors.push_back(topology_.face(id).sector);
        }
        sortUnique(sectors);
        return sectors;
    }

    /// Makes the pieces of each sector one again, but for the sorted `apart`, so that they move, blink and count as
    /// one.
    void rejoin(const Topology& before, const std::vector<SectorId>& apart) {
        for (const auto& [id, parent] : gainedSince(before)) {
            if (parent && !containsSorted(apart, id) && !containsSorted(apart, parent))
                topology_ = joinSectors(topology_, {parent, id});
        }
    }

    /// What is left of the cage's sectors, as they were before, now that the sorted pad has been cut out of them.
    [[nodiscard]] std::vector<SectorId> sectorsAround(const std::vector<SectorId>& pad, std::vector<SectorId> cage,
                                                      const Topology& before) const {
        for (const auto& [id, parent] : gainedSince(before)) cage.push_back(id);
        std::erase_if(cage, [&](SectorId id) { return containsSorted(pad, id) || !level().sectors.contains(id); });
        sortUnique(cage);
        return cage;
    }

    /// A square whose sectors have no tag and are no secret.
    std::vector<SectorId> addOwnSquare(Point centre, double reach) {
        const Topology before = topology_;
        std::vector<SectorId> sectors = addSquare(centre, reach);
        rejoin(before, sectors);
        change([&](Level& changed) {
            for (const SectorId id : sectors) {
                setTags(changed.sectors.edit(id), {});
                // A piece of a secret sector must not count as a second secret.
                changed.sectors.edit(id).special = numbering_.withoutSecret(changed.sectors[id].special);
            }
        });
        return sectors;
    }

    /// Puts a destination where the object of that name is. Returns the tag that finds it: the thing's with Hexen's
    /// actions, and else its sector's. 0 when there is no such object in a sector.
    int destinationTag(const std::string& name) {
        if (!named_.contains(name)) return 0;
        const ObjectId id = named_[name];
        const Object target = level().objects[id];
        const Point at = rounded(target.at, kUnit);
        if (tags_.contains(id) || !topology_.sectorAt(at)) return tags_[id];
        const int own = level().sectors[topology_.sectorAt(at)].tag;
        while (containsSorted(usedTags_, nextTag_)) ++nextTag_;
        const int fresh = nextTag_;
        const bool needsSquare = !isHexen_ && own != 0 && tagsWithDestination_.contains(own);
        if (needsSquare) addOwnSquare(at, 8);
        if (needsSquare && !addedTags_.contains(own))
            losses_.push_back({tr("a second teleport destination in the sectors with tag %1 gets a square that their "
                                  "actions leave out",
                                  own),
                               {id}});
        const int tag = isHexen_ || own == 0 || needsSquare ? fresh : own;
        if (tag == fresh) addedTags_.insert(nextTag_++);
        tagsWithDestination_.insert(tag);
        change([&](Level& changed) {
            Object thing = newThing(changed, destination_, at);
            thing.angle = std::round(target.angle);
            (isHexen_ ? thing.thing->tag : changed.sectors.edit(topology_.sectorAt(at)).tag) = tag;
            changed.objects.add(std::move(thing));
            if (!target.thing && target.components->empty() && changed.withDescendants({id}).size() == 1)
                spent_.push_back(id);
        });
        return tags_[id] = tag;
    }

    /// The sides in the sorted sectors that lead out of them.
    [[nodiscard]] std::vector<WallSide> exitsOf(const std::vector<SectorId>& sectors) const {
        std::vector<WallSide> sides = sidesOf(level(), sectors);
        std::erase_if(sides, [&](WallSide side) {
            return !level().sectorOn(side.other()) || containsSorted(sectors, level().sectorOn(side.other()));
        });
        return sides;
    }

    void rig(const std::vector<SectorId>& pad, const Action& action, bool repeats) {
        for (const WallSide side : exitsOf(pad)) {
            if (level().walls[side.wall].action.special != 0) continue;
            if (side.facing == Facing::Front) topology_ = flipWalls(topology_, {side.wall});
            topology_ = changeWalls(topology_, {side.wall}, [&](Wall& wall) {
                wall.action = action;
                setAim(wall, action.args[0], *origin_);
                if (!isHexen_) return;
                wall.extras.setFlag("playercross", /*on=*/true);
                wall.extras.setFlag("repeatspecial", repeats);
            });
        }
    }

    /// Makes the cage a locked door, and leaves its openings onto the pad free for the pad's action.
    void lock(ObjectId id, const std::vector<SectorId>& cage, const std::vector<SectorId>& pad,
              const std::string& needs) {
        const auto& locks = facts_.definitions.game.locks;
        const bool isKey =
            std::any_of(locks.begin(), locks.end(), [&](const auto& lock) { return lock.second.item == needs; });
        const Action unlock = isKey ? numbering_.made(needs) : Action();
        Result<Topology> shut = unlock.special == 0 ? Error() : makeDoors(topology_, cage, facts_);
        if (!shut)
            return losses_.push_back({tr("in a WAD this exit or teleporter no longer needs the %1", needs), {id}});
        topology_ = *std::move(shut);
        for (const WallSide side : exitsOf(cage)) {
            const bool leadsToPad = containsSorted(pad, level().sectorOn(side.other()));
            topology_ = changeWalls(topology_, {side.wall}, [&](Wall& wall) {
                wall.action = unlock;
                if (!leadsToPad) return;
                wall.action = {};
                wall.extras.erase("playeruse");
            });
        }
        losses_.push_back({tr("in a WAD this exit or teleporter stands inside a door that the %1 opens", needs), {id}});
    }

    Topology topology_;
    Shared<Origin> origin_;
    bool isHexen_;
    const Numbering& numbering_;
    /// The type of thing that teleporters lead to.
    int destination_;
    const GameFacts& facts_;
    Losses& losses_;
    std::vector<int> usedTags_;
    int nextTag_ = 1;
    /// A teleporter that aims at one of these might not end at a new destination in such a sector.
    std::set<int> tagsWithDestination_;
    std::map<std::string, ObjectId> named_;
    /// Of the objects that are destinations.
    std::map<ObjectId, int> tags_;
    /// Those that only teleporters aim at.
    std::set<int> addedTags_;
    std::vector<ObjectId> spent_;
};

}  // namespace

Level withDoomTriggers(const Level& level, const Definitions& definitions, const GameFacts& facts, Losses& losses) {
    std::optional<TriggerLowering> lowering;
    for (const auto& [id, object] : level.objects) {
        if (!object.component(component::kTrigger)) continue;
        const Properties values = definitions.properties(component::kTrigger, *object.component(component::kTrigger));
        if (const std::string does = values.text(property::kDoes); does != "exit" && does != "teleport") continue;
        if (!lowering) lowering.emplace(level, facts, losses);
        lowering->lower(id, values);
    }
    if (!lowering) return level;
    lowering->finish();
    return lowering->level();
}

}  // namespace merlon
