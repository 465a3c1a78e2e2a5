#include "core/compile/sounds.h"

#include "core/base/sorted.h"
#include "core/compile/actors.h"
#include "core/compile/sim_world.h"
#include "core/game/cast_types.h"

namespace merlon {
namespace {

/// The rules' own sounds that the action may come to make.
std::vector<sim::Cast::Sound> rolesOf(const sim::Action& action) {
    using sim::Cast;
    std::vector<Cast::Sound> roles;
    if (action.movesSectors()) roles = {Cast::kLiftStarts, Cast::kLiftStops};
    if (action.movesSectors() && action.part == sim::kCeiling)
        roles.insert(roles.end(), {Cast::kDoorOpens, Cast::kDoorShuts});
    if (action.lock != sim::kNone) roles.push_back(Cast::kRefusal);
    if (action.teleports()) roles.push_back(Cast::kTeleport);
    if (action.kind == sim::Action::kTake) roles.push_back(Cast::kPickUp);
    if (action.kind == sim::Action::kCheckpoint) roles.push_back(Cast::kCheckpoint);
    return roles;
}

}  // namespace

void addSounds(WorldDraft& draft) {
    sim::World& world = draft.world;
    if (world.cast.sounds.empty()) {
        for (const std::string_view name : kSoundRoles)
            world.cast.sounds.push_back(addSound(world.cast, std::string(name)));
    }
    world.music = addSound(world.cast, draft.level.settings->environment.text(property::kMusic));
    for (const auto& [id, object] : draft.level.objects) {
        const Extras* own = object.component(component::kSound);
        if (!own || !isInPlay(object, draft.options.skill)) continue;
        const Properties values = draft.definitions.properties(component::kSound, *own);
        const std::string plays = values.text(property::kPlays);
        sim::Emitter emitter{.at = draft.placeOf(id),
                             .range = values.number(property::kRange),
                             .volume = values.number(property::kVolume),
                             .sound = addSound(world.cast, values.text(property::kSound)),
                             .object = static_cast<std::int32_t>(id.value),
                             .owner = draft.ownerOf(id)};
        if (plays != "always") emitter.plays = plays == "when near" ? sim::Emitter::kWhenNear : sim::Emitter::kOnCue;
        if (emitter.sound != sim::kNone) world.emitters.push_back(emitter);
    }
    if (!draft.mentions.words.contains("sound") && !draft.mentions.words.contains("music")) return;
    for (const auto& [name, source] : draft.source.assets.sounds.listing()) {
        if (draft.mentions.maySay(name)) world.scriptedSounds.push_back(addSound(world.cast, name));
    }
}

std::vector<std::int32_t> audibleIn(const sim::World& world) {
    std::vector<std::int32_t> sounds = castInPlay(world).sounds;
    sounds.insert(sounds.end(), world.scriptedSounds.begin(), world.scriptedSounds.end());
    sounds.push_back(world.music);
    for (const sim::Emitter& emitter : world.emitters) sounds.push_back(emitter.sound);
    for (const sim::LiveObject& object : world.objects) sounds.push_back(object.movement.sound);
    std::set<sim::Cast::Sound> roles{sim::Cast::kStep};
    if (world.cast.hasActors()) roles.insert(sim::Cast::kPickUp);
    if (std::ranges::any_of(world.walls, [](const sim::Wall& wall) { return wall.action != sim::kNone; }))
        roles.insert(sim::Cast::kSwitch);
    for (const sim::Action& action : world.actions) {
        for (const sim::Cast::Sound role : rolesOf(action)) roles.insert(role);
    }
    for (const sim::Cast::Sound role : roles) sounds.push_back(world.cast.sounds.at(role));
    std::erase(sounds, sim::kNone);
    sortUnique(sounds);
    return sounds;
}

}  // namespace merlon
