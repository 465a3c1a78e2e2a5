#include "core/sim/arms.h"

#include <utility>

#include "core/sim/bodies.h"
#include "core/sim/combat.h"
#include "core/sim/sounds.h"

namespace merlon::sim {
namespace {

bool isLoaded(const Play& play, std::int32_t index) {
    const Weapon& weapon = play.cast().weapons[index];
    return play.state.arms.owned[index] &&
           (weapon.ammunition == kNone || play.state.arms.counters[weapon.ammunition] >= weapon.cost);
}

/// The cast lists them from the least wanted to the most.
std::int32_t bestWeapon(const Play& play) {
    for (auto index = static_cast<std::int32_t>(play.cast().weapons.size()) - 1; index >= 0; --index) {
        if (isLoaded(play, index)) return index;
    }
    return play.state.arms.weapon;
}

/// The key takes the best of its weapons, and then each of the others in turn.
void chooseSlot(Play& play, std::int32_t slot) {
    Arms& arms = play.state.arms;
    const std::vector<Weapon>& weapons = play.cast().weapons;
    const auto count = static_cast<std::int32_t>(weapons.size());
    const std::int32_t from = slot == Input::kAnotherWeapon || weapons[arms.wanted].slot == slot ? arms.wanted : 0;
    for (std::int32_t back = 1; back <= count; ++back) {
        const std::int32_t index = (from - back + count) % count;
        if (!arms.owned[index] || (weapons[index].slot != slot && slot != Input::kAnotherWeapon)) continue;
        arms.wanted = index;
        return;
    }
}

void showFrame(Play& play, const Input& input, std::int32_t number) {
    constexpr double kFarthestAim = 1024;
    constexpr double kAimAside = 0.1;
    Arms& arms = play.state.arms;
    const Weapon& weapon = play.cast().weapons[arms.weapon];
    const Attack& attack = play.cast().attacks[weapon.attack];
    const Frame& frame = play.cast().frames[attack.frames.first + number];
    arms.frame = number;
    arms.tics = frame.tics;
    if (!frame.strikes || !isLoaded(play, arms.weapon)) return;
    if (weapon.ammunition != kNone) arms.counters[weapon.ammunition] -= weapon.cost;
    arms.sinceShot = 0;
    Entity& player = play.player();
    // As in Doom, a shot takes the height of what is nearly in line.
    Aim aim{player.facing + Vec{0, 0, input.aim}, weapon.isTrue && !arms.isInBurst};
    for (const double aside : {0.0, kAimAside, -kAimAside}) {
        const Vec way = player.facing.turned({1, aside}).heading() + Vec{0, 0, input.aim};
        aim.way.z = aimAlong(play, player, way, std::min(attack.range, kFarthestAim)).way.z;
        if (aim.way.z != input.aim) break;
    }
    makeNoise(play);
    strike(play, player, attack, aim);
}

void beginFiring(Play& play, const Input& input) {
    Arms& arms = play.state.arms;
    arms.isFiring = isLoaded(play, arms.weapon);
    if (arms.isFiring) return showFrame(play, input, 0);
    arms.wanted = bestWeapon(play);
}

void goOnFiring(Play& play, const Input& input) {
    Arms& arms = play.state.arms;
    const Attack& attack = play.cast().attacks[play.cast().weapons[arms.weapon].attack];
    if (--arms.tics > 0) return;
    // With the trigger held, it leaves out the frames in which it would only be brought back to rest.
    const std::int32_t next = arms.frame + 1;
    if (next == (attack.again == kNone ? attack.frames.count : attack.again) && input.fire &&
        arms.wanted == arms.weapon) {
        arms.isInBurst = true;
        return beginFiring(play, input);
    }
    arms.isFiring = next < attack.frames.count;
    if (arms.isFiring) showFrame(play, input, next);
}

/// Returns whether the player has gained anything by it.
bool take(Play& play, const Entity& item) {
    Arms& arms = play.state.arms;
    const Cast& cast = play.cast();
    const ActorType& type = play.typeOf(item);
    const auto counterOf = [&](const Supply& supply) -> std::int32_t& {
        return supply.counter == kHealth ? play.player().health : arms.counters[supply.counter];
    };
    const auto mostOf = [&](const Supply& supply) {
        const bool isDoubled = supply.counter >= kFirstAmmunition && arms.counters[kPack] > 0;
        return supply.most > 0 ? supply.most : cast.counters[supply.counter].most * (isDoubled ? 2 : 1);
    };
    const std::span<const Supply> supplies(cast.supplies.data() + type.supplies.first,
                                           static_cast<std::size_t>(type.supplies.count));
    const bool isNewWeapon = type.weapon != kNone && !arms.owned[type.weapon];
    const auto isWanted = [&](const Supply& supply) { return !supply.isExtra && counterOf(supply) < mostOf(supply); };
    if (!isNewWeapon && type.item == kNone && !type.is(ActorType::kAlwaysTaken) &&
        std::none_of(supplies.begin(), supplies.end(), isWanted))
        return false;
    for (const Supply& supply : supplies) {
        const std::int32_t amount = item.wasDropped ? (supply.amount + 1) / 2 : supply.amount;
        std::int32_t& counter = counterOf(supply);
        counter = std::max(counter, std::min(counter + amount, mostOf(supply)));
    }
    if (type.item != kNone) play.state.gain(play.world().texts[type.item]);
    if (isNewWeapon) {
        arms.owned[type.weapon] = true;
        arms.wanted = type.weapon;
    }
    return true;
}

}  // namespace

void issueArms(Play& play) {
    const Cast& cast = play.cast();
    Arms& arms = play.state.arms;
    arms.counters.assign(std::max<std::size_t>(kFirstAmmunition, cast.counters.size()), 0);
    if (!cast.hasActors()) return;
    for (std::size_t i = 0; i < cast.counters.size(); ++i) arms.counters[i] = cast.counters[i].start;
    for (const Weapon& weapon : cast.weapons) arms.owned.push_back(weapon.isIssued != 0);
    play.player().type = cast.roles.player;
    play.player().health = play.typeOf(play.player()).health;
    arms.weapon = arms.wanted = bestWeapon(play);
}

void stepArms(Play& play, const Input& input) {
    Arms& arms = play.state.arms;
    for (std::int32_t* timer : {&arms.pain, &arms.gain, &arms.counters[kInvulnerability], &arms.counters[kProtection],
                                &arms.counters[kInvisibility], &arms.counters[kNightVision]})
        *timer = std::max(0, *timer - 1);
    arms.sinceShot = std::min(arms.sinceShot + 1, Arms().sinceShot);
    if (arms.weapon == kNone && arms.wanted != kNone)
        std::tie(arms.weapon, arms.lowered) = std::pair(arms.wanted, kTicsToLower);
    if (arms.weapon == kNone) return;
    if (input.slot != 0) chooseSlot(play, input.slot);
    if (arms.isFiring && !play.isPlayerDead()) return goOnFiring(play, input);
    if (arms.wanted != arms.weapon || play.isPlayerDead()) {
        arms.isFiring = false;
        arms.lowered = std::min(kTicsToLower, arms.lowered + 1);
        if (arms.lowered == kTicsToLower) arms.weapon = arms.wanted;
    } else if (arms.lowered > 0) {
        --arms.lowered;
    } else if (input.fire) {
        arms.isInBurst = false;
        beginFiring(play, input);
    }
}

void pickUp(Play& play) {
    const Entity& player = play.player();
    const Body& body = play.world().body;
    play.crowd.near(player.feet, body.radius, [&](std::int32_t index) {
        Entity& item = play.state.entities[index];
        const ActorType& type = play.typeOf(item);
        const Vec gap = item.feet - player.feet;
        const bool touches = std::max(std::abs(gap.x), std::abs(gap.y)) < body.radius + type.radius &&
                             gap.z <= body.height && gap.z >= -type.height;
        if (!touches || !type.isPickUp() || item.pose == Entity::kGone || !take(play, item)) return;
        play.say("Picked up: " + play.cast().actorNames[item.type] + ".");
        play.state.arms.gain = 6;
        const std::int32_t own = type.cries[ActorType::kTakenCry];
        playSound(play, own != kNone ? own : soundFor(play, Cast::kPickUp));
        removeEntity(play, item);
    });
}

}  // namespace merlon::sim
