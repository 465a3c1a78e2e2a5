#include "core/sim/remembering.h"

#include "core/sim/movers.h"

namespace merlon::sim {
namespace {

void addPlace(Record& record, const Vec& at) {
    record.insert(record.end(), {fieldOf(at.x), fieldOf(at.y), fieldOf(at.z)});
}

Record placed(Record record, const Entity& entity) {
    addPlace(record, entity.feet);
    record.insert(record.end(), {fieldOf(entity.facing.x), fieldOf(entity.facing.y), fieldOf(entity.health)});
    return record;
}

void addBelongings(const Play& play, Records& records) {
    const State& state = play.state;
    const Cast& cast = play.cast();
    for (const std::string& item : state.items) records.push_back({"item", item, fieldOf(state.countOf(item))});
    for (const std::string& form : state.forms) records.push_back({"form", form});
    if (!cast.hasFights()) return;
    records.push_back({"health", fieldOf(play.player().health)});
    std::vector<bool> isUsed(state.arms.counters.size());
    for (std::size_t i = 0; i < cast.weapons.size(); ++i) {
        if (!state.arms.owned[i]) continue;
        records.push_back({"weapon", cast.weaponNames[i]});
        if (cast.weapons[i].ammunition != kNone) isUsed[cast.weapons[i].ammunition] = true;
    }
    if (state.arms.wanted != kNone) records.push_back({"holding", cast.weaponNames[state.arms.wanted]});
    for (std::int32_t i = kArmour; i < std::ssize(cast.counterNames); ++i) {
        const bool wearsOff = i >= kStrength && i < kFirstAmmunition;
        if (state.arms.counters[i] > 0 || isUsed[i])
            records.push_back({wearsOff ? "power" : "counter", cast.counterNames[i], fieldOf(state.arms.counters[i])});
    }
}

void addScripts(const Play& play, const Story& story, Records& records) {
    const Story::Progress progress = story.progress();
    for (const auto& [name, value] : progress.memory.variables) {
        if (const auto* number = std::get_if<double>(&value))
            records.push_back({"variable", name, "number", fieldOf(*number)});
        if (const auto* text = std::get_if<std::string>(&value)) records.push_back({"variable", name, "text", *text});
        if (const auto* numbers = std::get_if<script::Numbers>(&value)) {
            records.push_back({"variable", name, "vector"});
            for (const double number : *numbers) records.back().push_back(fieldOf(number));
        }
    }
    for (const Story::Timer& timer : progress.timers)
        records.push_back({"timer", fieldOf(timer.object), timer.entry, fieldOf(timer.tic), fieldOf(timer.every)});
    if (play.state.music != play.world().music)
        records.push_back({"music", play.state.music == kNone ? "" : play.cast().soundNames[play.state.music]});
}

void addSectors(const Play& play, Records& records) {
    const World& world = play.world();
    std::vector<std::array<double, 2>> shifts = play.space.shifts;
    std::vector<SectorState> sectors = play.state.sectors;
    std::vector<std::int32_t> running;
    for (const Mover& mover : play.state.movers) {
        const bool goesOn = mover.how.cycle == Action::kRepeats || mover.how.cycle == Action::kShuttles;
        if (goesOn && !mover.isPaused) put(running, mover.how.wall);
        if (!mover.isPaused) settleMover(play, mover, shifts[mover.sector], sectors[mover.sector]);
    }
    for (const Lamp& lamp : play.state.lamps) put(running, lamp.how.wall);
    for (std::size_t i = 0; i < sectors.size(); ++i) {
        const SectorState& now = sectors[i];
        const Sector& built = world.sectors[i];
        const std::string id = std::to_string(i);
        if (shifts[i][kFloor] != 0 || shifts[i][kCeiling] != 0)
            records.push_back({"moved", id, fieldOf(shifts[i][kFloor]), fieldOf(shifts[i][kCeiling])});
        if (!now.hasLamp && now.light != built.light) records.push_back({"light", id, fieldOf(now.light)});
        if (now.isFound) records.push_back({"found", id});
        if (now.textures != built.textures || now.effect != built.effect)
            records.push_back({"changed", id, world.flats[now.textures[kFloor]], world.flats[now.textures[kCeiling]],
                               fieldOf(world.effects[now.effect].number)});
    }
    std::erase(running, kNone);
    std::vector<std::int32_t> thrown = play.state.thrown;
    for (const auto& [tic, wall] : play.state.buttons) std::erase(thrown, wall);
    const std::vector<std::int32_t> finales(play.state.spentFinales.begin(), play.state.spentFinales.end());
    for (const auto& [kind, ids] : {std::pair<const char*, const std::vector<std::int32_t>*>("running", &running),
                                    {"thrown", &thrown},
                                    {"spent-walls", &play.state.spentWalls},
                                    {"spent-objects", &play.state.spentObjects},
                                    {"turned", &play.state.turnedWalls},
                                    {"finales", &finales}}) {
        if (!ids->empty()) records.push_back({kind});
        for (const std::int32_t id : *ids) records.back().push_back(std::to_string(id));
    }
}

void addObjects(const Play& play, Records& records) {
    const World& world = play.world();
    for (std::int32_t i = 0; i < std::ssize(world.objects); ++i) {
        const LiveObject& own = world.objects[i];
        const ObjectState& now = play.state.objects[i];
        const std::string id = std::to_string(own.object);
        if (now.wasHidden != (own.startsHidden != 0)) records.push_back({now.wasHidden ? "hidden" : "shown", id});
        if (own.movement.tics > 0 && (now.along != 0 || now.way != 0 || own.movement.when == Movement::kAlways))
            records.push_back(
                {"along", id, fieldOf(now.along / own.movement.tics), fieldOf(now.way), fieldOf(now.waiting)});
        if (now.shift.wanted != Vec() || now.turn.wanted != 0)
            addPlace(records.emplace_back(Record{"shifted", id, fieldOf(now.turn.wanted)}), now.shift.wanted);
    }
    for (const Animation& animation : world.animations) {
        const ObjectState& now = play.state.objects[animation.object];
        if (now.sprite == animation.sprite)
            records.push_back({"animation", std::to_string(world.objects[animation.object].object),
                               world.texts[animation.name], now.repeats ? "1" : "0"});
    }
}

void addEntities(const Play& play, Records& records) {
    const World& world = play.world();
    std::vector<bool> isThere(world.spawns.size());
    for (const Entity& entity : play.state.entities) {
        if (entity.isPlayer() || entity.pose == Entity::kGone) continue;
        const ActorType& type = play.typeOf(entity);
        if (entity.spawn != kNone) {
            isThere[entity.spawn] = true;
            const Spawn& spawn = world.spawns[entity.spawn];
            if ((entity.feet - spawn.at).across() > 0 || entity.health != type.health || entity.isFollowing) {
                records.push_back(placed({"actor", std::to_string(spawn.object)}, entity));
                records.back().push_back(entity.isFollowing ? "1" : "0");
            }
        } else if (entity.pose != Entity::kDies && !type.is(ActorType::kIsMissile) &&
                   (type.health > 0 || !type.is(ActorType::kVanishes))) {
            const std::vector<std::string>& names = world.cast.actorNames;
            const auto namesakes = std::count(names.begin(), names.begin() + entity.type, names[entity.type]);
            records.push_back(placed({"copy", names[entity.type]}, entity));
            records.back().insert(records.back().end(), {std::to_string(namesakes), entity.wasDropped ? "1" : "0"});
        }
    }
    for (std::size_t i = 0; i < world.spawns.size(); ++i) {
        const Spawn& spawn = world.spawns[i];
        const bool isYetToCome = spawn.owner != kNone && play.state.objects[spawn.owner].entity == kNone;
        if (!isThere[i] && !isYetToCome) records.push_back({"gone", std::to_string(spawn.object)});
    }
}

}  // namespace

Records recordsOf(const Play& play, const Story& story) {
    Records records{{"tic", std::to_string(play.state.tic)}};
    addBelongings(play, records);
    addScripts(play, story, records);
    addSectors(play, records);
    addObjects(play, records);
    addEntities(play, records);
    records.push_back(placed({"player", ""}, play.player()));
    return records;
}

bool isAtRest(const Play& play, const Story& story) {
    const Entity& player = play.player();
    const double radius = play.world().body.radius;
    const auto isAtPlayer = [&](const Mover& mover) {
        const auto& [low, high] = play.space.extentOf(mover.sector);
        return !mover.isPaused && player.feet.x > low.x - radius && player.feet.x < high.x + radius &&
               player.feet.y > low.y - radius && player.feet.y < high.y + radius;
    };
    return !play.isPlayerDead() && !play.state.finished && (player.grounded || play.state.swimming) &&
           story.screen().choices.empty() &&
           std::none_of(play.state.movers.begin(), play.state.movers.end(), isAtPlayer);
}

}  // namespace merlon::sim
