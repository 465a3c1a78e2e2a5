#include <utility>

#include "core/sim/bodies.h"
#include "core/sim/lamps.h"
#include "core/sim/live_objects.h"
#include "core/sim/movers.h"
#include "core/sim/remembering.h"
#include "core/sim/triggers.h"

namespace merlon::sim {
namespace {

std::int32_t wholeAt(const Record& record, std::size_t field) {
    return static_cast<std::int32_t>(numberAt(record, field));
}
Vec vectorAt(const Record& record, std::size_t field) {
    return {numberAt(record, field), numberAt(record, field + 1), numberAt(record, field + 2)};
}

/// `kNone` when it is not there. With `skipped`, the one after that many namesakes.
std::int32_t placeOfName(const std::vector<std::string>& names, const std::string& name, std::int32_t skipped = 0) {
    for (std::int32_t i = 0; i < std::ssize(names); ++i) {
        if (names[i] == name && skipped-- == 0) return i;
    }
    return kNone;
}

class Recaller {
public:
    Recaller(Play& play, Story& story) : play_(play), story_(story), progress_(story.progress()) {
        for (std::int32_t i = 0; i < std::ssize(world_.objects); ++i) liveObjects_[world_.objects[i].object] = i;
    }

    /// Sectors and objects come first, since the others stand on them.
    void run(const Records& records) && {
        for (const Record& record : records) {
            if (textAt(record, 0) == "tic")
                std::tie(state_.tic, hasBeenHere_) = std::pair(std::max(0, wholeAt(record, 1)), true);
            recallBelonging(record);
            recallScripts(record);
            recallSector(record);
            recallList(record);
            recallObject(record);
        }
        placeObjects(play_);
        for (Entity& entity : state_.entities) {
            if (entity.spawn != kNone && entity.pose != Entity::kGone)
                actors_[world_.spawns[entity.spawn].object] = &entity;
            if (hasBeenHere_ && (entity.isPlayer() || entity.grounded)) settle(play_, entity, floorBelow(entity));
        }
        for (const Record& record : records) recallEntity(record);
        story_.restore(progress_);
        story_.arrive(hasBeenHere_);
        // One who arrives in an exit does not leave again at once.
        for (const std::uint32_t index : spotsAtPlayer(play_)) {
            const Spot& spot = world_.spots[index];
            if (world_.actions[spot.action].kind == Action::kExit ||
                (hasBeenHere_ && world_.actions[spot.action].kind != Action::kTake))
                put(state_.within, spot.object);
        }
    }

private:
    /// Its floor may have gone up or down under it.
    [[nodiscard]] Vec floorBelow(const Entity& entity) const {
        return entity.feet + Vec{0, 0, entity.sector == kNone ? 0 : play_.space.shifts[entity.sector][kFloor]};
    }

    void recallBelonging(const Record& record) {
        const std::string& kind = textAt(record, 0);
        const std::string& name = textAt(record, 1);
        if (kind == "item") state_.setCount(name, wholeAt(record, 2));
        if (kind == "form") put(state_.forms, name);
        if (!world_.cast.hasFights()) return;
        Arms& arms = state_.arms;
        if (kind == "health") play_.player().health = std::max(1, wholeAt(record, 1));
        const std::int32_t counter =
            kind == "counter" || kind == "power" ? placeOfName(world_.cast.counterNames, name) : kNone;
        if (counter != kNone)
            arms.counters[counter] = std::clamp(wholeAt(record, 2), 0, counter == kAbsorption ? 6 : 1'000'000);
        const std::int32_t weapon =
            kind == "weapon" || kind == "holding" ? placeOfName(world_.cast.weaponNames, name) : kNone;
        if (weapon == kNone) return;
        arms.owned[weapon] = true;
        if (kind == "holding" || arms.weapon == kNone) arms.weapon = arms.wanted = weapon;
    }

    void recallScripts(const Record& record) {
        const std::string& kind = textAt(record, 0);
        if (kind == "music")
            state_.music = textAt(record, 1).empty() ? kNone : placeOfName(world_.cast.soundNames, textAt(record, 1));
        if (kind == "timer")
            progress_.timers.push_back(
                {wholeAt(record, 1), textAt(record, 2), wholeAt(record, 3), std::max(0, wholeAt(record, 4))});
        if (kind != "variable") return;
        script::Datum& value = progress_.memory.variables[textAt(record, 1)] = numberAt(record, 3);
        if (textAt(record, 2) == "text") value = textAt(record, 3);
        if (textAt(record, 2) != "vector") return;
        script::Numbers numbers;
        for (std::size_t field = 3; field < record.size(); ++field) numbers.push_back(numberAt(record, field));
        value = std::move(numbers);
    }

    void recallSector(const Record& record) {
        const std::string& kind = textAt(record, 0);
        const std::int32_t id = wholeAt(record, 1);
        if (id < 0 || id >= std::ssize(state_.sectors)) return;
        SectorState& sector = state_.sectors[id];
        if (kind == "moved") {
            // What the level began to move has had its turn.
            std::erase_if(state_.movers, [&](const Mover& mover) { return mover.sector == id; });
            sector.isMoving = {};
            play_.space.shifts[id] = {numberAt(record, 2), numberAt(record, 3)};
        }
        if (kind == "light") sector.light = std::clamp(numberAt(record, 2), 0.0, 255.0);
        if (kind == "found") sector.isFound = true;
        if (kind != "changed") return;
        for (const Part part : {kFloor, kCeiling}) {
            if (const std::int32_t flat = placeOfName(world_.flats, textAt(record, 2 + part)); flat != kNone)
                sector.textures[part] = flat;
        }
        for (auto i = static_cast<std::int32_t>(world_.effects.size()); i-- > 0;) {
            if (world_.effects[i].number == wholeAt(record, 4)) sector.effect = i;
        }
    }

    void restart(std::int32_t wall) {
        std::int32_t index = wall >= 0 && wall < std::ssize(world_.walls) ? world_.walls[wall].action : kNone;
        for (; index != kNone; index = world_.actions[index].next) {
            const Action& action = world_.actions[index];
            if (action.kind == Action::kLight) startLamps(play_, action);
            if (action.kind == Action::kMove && action.cycle >= Action::kRepeats) startMovers(play_, action);
        }
    }

    void recallList(const Record& record) {
        static constexpr std::array<std::pair<std::string_view, std::vector<std::int32_t> State::*>, 4> kLists{
            {{"thrown", &State::thrown},
             {"spent-walls", &State::spentWalls},
             {"spent-objects", &State::spentObjects},
             {"turned", &State::turnedWalls}}};
        for (std::size_t field = 1; field < record.size(); ++field) {
            if (record[0] == "running") restart(wholeAt(record, field));
            if (record[0] == "finales")
                put(state_.spentFinales, static_cast<std::size_t>(std::max(0, wholeAt(record, field))));
            for (const auto& [kind, list] : kLists) {
                if (record[0] == kind) put(state_.*list, wholeAt(record, field));
            }
        }
    }

    void recallObject(const Record& record) {
        const std::string& kind = textAt(record, 0);
        const auto found = liveObjects_.find(wholeAt(record, 1));
        if (found == liveObjects_.end()) return;
        ObjectState& now = state_.objects[found->second];
        const Movement& movement = world_.objects[found->second].movement;
        if (kind == "hidden" || kind == "shown") now.wasHidden = kind == "hidden";
        if (kind == "along" && movement.tics > 0) {
            now.along = std::round(std::clamp(numberAt(record, 2), 0.0, 1.0) * movement.tics);
            now.way = std::clamp(wholeAt(record, 3), -1, 1);
            now.waiting = std::clamp(numberAt(record, 4), 0.0, movement.wait);
        }
        if (kind == "shifted") {
            now.turn = {numberAt(record, 2), numberAt(record, 2)};
            now.shift = {vectorAt(record, 3), vectorAt(record, 3)};
        }
        if (kind != "animation") return;
        for (const Animation& animation : world_.animations) {
            if (animation.object == found->second && world_.texts[animation.name] == textAt(record, 2))
                std::tie(now.sprite, now.repeats) = std::pair(animation.sprite, wholeAt(record, 3) != 0);
        }
    }

    /// It stays where it is when there is no longer any level there.
    void moveTo(Entity& entity, const Vec& feet, const Vec& facing) {
        Entity there = entity;
        settle(play_, there, feet);
        if (there.sector == kNone && !world_.footprints.empty() &&
            !play_.colliderFor(there).stanceAt(there.feet).onModel)
            return;
        entity = there;
        entity.facing = entity.shownFacing = facing.heading();
    }
    void moveAsRecorded(Entity& entity, const Record& record) {
        moveTo(entity, vectorAt(record, 2), {numberAt(record, 5), numberAt(record, 6)});
    }

    void recallActor(Entity& entity, const Record& record) {
        const ActorType& type = play_.typeOf(entity);
        moveAsRecorded(entity, record);
        entity.isFollowing = wholeAt(record, 8) != 0;
        if (type.health == 0) return;
        entity.health = std::min(type.health, wholeAt(record, 7));
        if (entity.health > 0) return;
        if (type.dies.count == 0 || type.is(ActorType::kVanishes)) return removeEntity(play_, entity);
        takePose(play_, entity, Entity::kDies, type.dies);
        std::tie(entity.frame, entity.tics, entity.since, entity.isDue) =
            std::tuple(type.dies.count - 1, 0, -(1 << 20), false);
    }

    void recallEntity(const Record& record) {
        const std::string& kind = textAt(record, 0);
        if (kind == "player") moveAsRecorded(play_.player(), record);
        if (kind == "arrival") {
            const auto isIt = [&](const Landmark& landmark) {
                return world_.texts[landmark.name] == textAt(record, 1);
            };
            const auto found = std::find_if(world_.landmarks.begin(), world_.landmarks.end(), isIt);
            if (found != world_.landmarks.end())
                moveTo(play_.player(), play_.placeOn(found->owner, found->at), found->facing);
        }
        if (kind == "copy") {
            const std::int32_t type = placeOfName(world_.cast.actorNames, textAt(record, 1), wholeAt(record, 8));
            const bool isFit = type != kNone && type != world_.cast.roles.player &&
                               !world_.cast.actors[type].is(ActorType::kIsMissile);
            Entity* copy = isFit ? spawn(play_, type, vectorAt(record, 2)) : nullptr;
            if (!copy) return;
            moveAsRecorded(*copy, record);
            copy->health = std::min(copy->health, std::max(1, wholeAt(record, 7)));
            copy->wasDropped = wholeAt(record, 9) != 0;
        }
        const auto found = kind == "actor" || kind == "gone" ? actors_.find(wholeAt(record, 1)) : actors_.end();
        if (found == actors_.end()) return;
        kind == "gone" ? removeEntity(play_, *found->second) : recallActor(*found->second, record);
        actors_.erase(found);
    }

    Play& play_;
    Story& story_;
    State& state_ = play_.state;
    const World& world_ = play_.world();
    Story::Progress progress_;
    bool hasBeenHere_ = false;
    /// Both by the ids of their objects.
    std::map<std::int32_t, std::int32_t> liveObjects_;
    std::map<std::int32_t, Entity*> actors_;
};

}  // namespace

void recall(Play& play, Story& story, const Records& records) {
    if (!records.empty()) Recaller(play, story).run(records);
}

}  // namespace merlon::sim
