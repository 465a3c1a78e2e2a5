#include "core/sim/render_state.h"

#include <tuple>

#include "core/sim/arms.h"

namespace merlon::sim {
namespace {

/// The frame that shows that many tics into an animation; null once it is over.
const Frame* frameAfter(const Cast& cast, Run frames, std::int32_t tics) {
    for (std::int32_t i = frames.first; i < frames.end(); ++i) {
        if ((tics -= cast.frames[i].tics) < 0) return &cast.frames[i];
    }
    return nullptr;
}

void addFigures(const Play& play, RenderState& shown) {
    for (const Entity& entity : play.state.entities) {
        if (entity.isPlayer() || entity.pose == Entity::kGone || entity.frames.count == 0) continue;
        if (entity.spawn != kNone && holds(shown.gone, play.world().spawns[entity.spawn].object)) continue;
        const std::int32_t number =
            entity.pose == Entity::kRises ? entity.frames.count - 1 - entity.frame : entity.frame;
        const Frame& frame = play.cast().frames[entity.frames.first + number];
        RenderState::Look look{frame.sprite, play.state.tic - entity.since, entity.pose <= Entity::kWalks};
        const std::int32_t owner = entity.spawn == kNone ? kNone : play.world().spawns[entity.spawn].owner;
        if (owner != kNone && entity.pose == Entity::kStands && shown.objects[owner].look.sprite != kNone)
            look = shown.objects[owner].look;
        shown.figures.push_back({entity.index, entity.serial, entity.feet, entity.facing, entity.shownFacing, look,
                                 entity.sector, frame.isBright != 0, play.typeOf(entity).is(ActorType::kShadowy),
                                 entity.hasLeapt});
    }
}

/// From -1 to 1 and back, once in that many tics.
double swingOf(std::int32_t tic, std::int32_t period) {
    const double across = std::abs(4.0 * (tic % period) / period - 2) - 1;
    return across * (1.5 - across * across / 2);
}

void addWeapon(const Play& play, RenderState& shown) {
    constexpr double kOutOfSight = 96;
    constexpr std::int32_t kTicsASway = 64;
    const Arms& arms = play.state.arms;
    if (arms.weapon == kNone) return;
    const Cast& cast = play.cast();
    const Weapon& weapon = cast.weapons[arms.weapon];
    std::int32_t restless = 0;
    for (std::int32_t i = weapon.ready.first; i < weapon.ready.end(); ++i) restless += cast.frames[i].tics;
    const Frame* frame = arms.isFiring ? &cast.frames[cast.attacks[weapon.attack].frames.first + arms.frame]
                                       : frameAfter(cast, weapon.ready, play.state.tic % std::max(1, restless));
    const double sway =
        arms.isFiring ? 0 : std::min(16.0, 12 * play.player().velocity.across() / play.world().body.speed);
    const double swing = swingOf(play.state.tic, kTicsASway);
    const double down = kOutOfSight * arms.lowered / kTicsToLower + sway * (1 - swing * swing);
    std::int32_t age = arms.isFiring ? -arms.tics : play.state.tic;
    for (std::int32_t i = 0; arms.isFiring && i <= arms.frame; ++i)
        age += cast.frames[cast.attacks[weapon.attack].frames.first + i].tics;
    for (const Frame* each : {frame, arms.lowered == 0 ? frameAfter(cast, weapon.flash, arms.sinceShot) : nullptr}) {
        if (each) shown.held.push_back({{each->sprite, age, !arms.isFiring}, each->isBright != 0, sway * swing, down});
    }
}

void addGauges(const Play& play, RenderState& shown) {
    const Arms& arms = play.state.arms;
    const Cast& cast = play.cast();
    const auto add = [&](std::int32_t counter, std::int32_t value) {
        shown.gauges.push_back(cast.counterNames[counter] + ' ' + std::to_string(value));
    };
    add(kHealth, std::max(0, play.player().health));
    add(kArmour, arms.counters[kArmour]);
    if (arms.wanted != kNone) {
        const std::int32_t ammunition = cast.weapons[arms.wanted].ammunition;
        shown.gauges.push_back(cast.weaponNames[arms.wanted]);
        if (ammunition != kNone) add(ammunition, arms.counters[ammunition]);
    }
}

void addTint(const Arms& arms, RenderState& shown) {
    const auto offer = [&](std::int32_t colour, double strength) {
        if (strength > shown.tintStrength) std::tie(shown.tint, shown.tintStrength) = std::pair(colour, strength);
    };
    offer(0xFF0000, arms.deadFor > 0 ? 0.35 : std::min(0.6, arms.pain > 0 ? 0.08 + arms.pain / 120.0 : 0));
    offer(0xD7BA45, arms.gain / 40.0);
    if (arms.counters[kProtection] > 0) offer(0x00FF00, 0.1);
    if (arms.counters[kInvulnerability] > 0) offer(0xFFFFFF, 0.25);
}

}  // namespace

std::string labelOf(const State& state, const std::string& item) {
    return state.countOf(item) > 1 ? item + " × " + std::to_string(state.countOf(item)) : item;
}

double eyeHeightOf(const Play& play) {
    constexpr double kEyeOfTheDead = 8;
    const double eye = play.world().body.eye();
    return play.player().feet.z + std::max(std::min(eye, kEyeOfTheDead), eye - play.state.arms.deadFor) -
           play.state.lag;
}

RenderState renderStateOf(const Play& play) {
    const State& state = play.state;
    const World& world = play.world();
    const Entity& player = play.player();
    RenderState shown{.tic = state.tic,
                      .eye = {player.feet.x, player.feet.y, eyeHeightOf(play)},
                      .facing = player.facing,
                      .hasLeapt = player.hasLeapt,
                      .eyeSector = player.sector,
                      .thrown = state.thrown};
    if (const Slab* water = play.space.waterAt(shown.eye)) shown.water = water->water;
    for (std::size_t i = 0; i < state.sectors.size(); ++i)
        shown.sectors.push_back({play.space.shifts[i], state.sectors[i].light, state.sectors[i].textures});
    for (const ScrollerState& scroller : state.scrollers) shown.scrolls.push_back(scroller.offset);
    for (const Spot& spot : world.spots) {
        if (world.actions[spot.action].kind == Action::kTake && holds(state.spentObjects, spot.object))
            put(shown.gone, spot.object);
    }
    for (const ObjectState& object : state.objects)
        shown.objects.push_back({object.transform,
                                 {object.sprite, state.tic - object.since, object.repeats},
                                 object.isGone,
                                 object.hasLeapt});
    shown.voices = voicesOf(play);
    addFigures(play, shown);
    if (world.cast.hasFights()) addGauges(play, shown);
    for (const std::string& item : state.items) {
        if (world.cast.hasFights() || state.countOf(item) > 1) shown.gauges.push_back(labelOf(state, item));
    }
    if (!world.cast.hasFights()) return shown;
    addWeapon(play, shown);
    addTint(state.arms, shown);
    shown.isFullyLit = state.arms.counters[kNightVision] > 0;
    return shown;
}

}  // namespace merlon::sim
