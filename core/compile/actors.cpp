#include "core/compile/actors.h"

#include <set>

#include "core/base/sorted.h"
#include "core/game/cast_types.h"
#include "core/game/motions.h"
#include "core/game/wall_forms.h"

namespace merlon {
namespace {

/// Follows actors to what they launch, drop and give.
struct CastFinder {
    const sim::Cast& cast;
    std::set<std::int32_t> actors;
    std::vector<std::int32_t> sprites;
    std::vector<std::int32_t> sounds;

    void addFrames(sim::Run frames) {
        for (std::int32_t i = frames.first; i < frames.end(); ++i) sprites.push_back(cast.frames[i].sprite);
    }
    void addAttack(std::int32_t index) {
        if (index == sim::kNone) return;
        addFrames(cast.attacks[index].frames);
        sounds.push_back(cast.attacks[index].sound);
        addActor(cast.attacks[index].actor);
    }
    void addWeapon(std::int32_t index) {
        if (index == sim::kNone) return;
        addFrames(cast.weapons[index].ready);
        addFrames(cast.weapons[index].flash);
        addAttack(cast.weapons[index].attack);
    }
    void addActor(std::int32_t index) {
        if (index == sim::kNone || !actors.insert(index).second) return;
        const sim::ActorType& actor = cast.actors[index];
        for (const sim::Run frames : {actor.stands, actor.walks, actor.hurts, actor.dies, actor.bursts})
            addFrames(frames);
        for (std::int32_t i = actor.attacks.first; i < actor.attacks.end(); ++i) addAttack(i);
        sounds.insert(sounds.end(), actor.cries.begin(), actor.cries.end());
        addAttack(actor.parting);
        addActor(actor.drops);
        addWeapon(actor.weapon);
    }
};

}  // namespace

void addCast(WorldDraft& draft) {
    const CastType* given = draft.definitions.cast.get();
    draft.world.cast = emptyCast();
    if (!given) return;
    // A door sounds the same without monsters.
    std::tie(draft.world.cast.sounds, draft.world.cast.soundNames) =
        std::tie(given->cast.sounds, given->cast.soundNames);
    if (!draft.options.hasFights) return;
    sim::Cast& cast = draft.world.cast = given->cast;
    // A mod may have changed these.
    for (const auto& [number, index] : given->things) {
        const ThingType& thing = draft.definitions.thing(number);
        sim::ActorType& actor = cast.actors[index];
        actor.radius = std::clamp(thing.radius, 1.0, 1024.0);
        actor.height = std::max(thing.height, 1.0);
        if (thing.health > 0 && actor.dies.count > 0) actor.health = thing.health;
    }
    for (const auto& [actor, maps, action] : given->finales) {
        std::optional<Motion> motion = motionOf(action, draft.definitions.hexen);
        if (!motion || (!maps.empty() && std::count(maps.begin(), maps.end(), draft.level.origin->mapName) == 0))
            continue;
        motion->action.targets =
            draft.sectorsTagged(argumentNaming(Referent::Sectors, action, draft.definitions.hexen));
        motion->action.causes = 0;
        draft.world.finales.push_back({actor, draft.add(motion->action)});
    }
}

std::int32_t actorTypeOf(const WorldDraft& draft, const Object& object) {
    const sim::Cast& cast = draft.world.cast;
    if (!cast.hasActors() || !object.thing || object.component(component::kModel) ||
        object.component(component::kSprite))
        return sim::kNone;
    const auto found = draft.definitions.cast->things.find(object.thing->type);
    if (found == draft.definitions.cast->things.end()) return sim::kNone;
    // A thing that a mod has given another look is something else now.
    const sim::Run stands = cast.actors[found->second].stands;
    const std::string& sprite = draft.definitions.thing(object.thing->type).sprite;
    const bool isSame =
        stands.count > 0 && cast.sprites[cast.frames[stands.first].sprite].substr(0, 4) == sprite.substr(0, 4);
    return isSame ? found->second : sim::kNone;
}

CastInPlay castInPlay(const sim::World& world) {
    CastFinder finder{world.cast};
    for (const sim::Cue& cue : world.cues) finder.addActor(cue.type);
    for (const sim::Animation& animation : world.animations) finder.sprites.push_back(animation.sprite);
    for (const sim::Spawn& spawn : world.spawns) finder.addActor(spawn.type);
    for (const std::int32_t role :
         {world.cast.roles.player, world.cast.roles.puff, world.cast.roles.blood, world.cast.roles.flash})
        finder.addActor(role);
    for (std::int32_t i = 0; i < std::ssize(world.cast.weapons); ++i) {
        if (world.cast.weapons[i].isIssued || world.expectsAnyWeapon) finder.addWeapon(i);
    }
    sortUnique(finder.sprites);
    return {std::move(finder.sprites), std::move(finder.sounds)};
}

}  // namespace merlon
