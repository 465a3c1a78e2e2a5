#include "core/compile/own_cast.h"

#include <numbers>

#include "core/base/text.h"
#include "core/base/words.h"
#include "core/game/cast_types.h"
#include "core/scene/props.h"

namespace merlon {
namespace {

using sim::ActorType;
using sim::Attack;

std::int32_t wholeOf(const Properties& values, PropertyKey<double> key) {
    return static_cast<std::int32_t>(values.number(key));
}

template <class List>
std::int32_t nextPlaceIn(const List& list) {
    return static_cast<std::int32_t>(list.size());
}

}  // namespace

std::string stemOfName(const std::string& name) {
    const std::size_t last = name.find_last_not_of("0123456789");
    return last != std::string::npos && name[last] == ' ' ? name.substr(0, last) : name;
}

bool isOfOwnCast(const Object& object) {
    return !object.components->empty() &&
           (object.component(component::kActor) || object.component(component::kWeapon) ||
            object.component(component::kSupply));
}

std::optional<OwnCast::Subject> OwnCast::subjectNamed(const std::string& name) const {
    const std::string key = lowerCase(trimmed(name));
    if (const auto found = draft_.named.find(key); found != draft_.named.end())
        return Subject{draft_.level.objects[found->second[0]], found->second[0]};
    for (const auto& [preset, type] : draft_.definitions.objects) {
        if (preset == key || lowerCase(type.name) == key) return Subject{type.instance(), {}, preset};
    }
    return std::nullopt;
}

void OwnCast::blame(const Subject& subject, const std::string& fault) {
    if (subject.id) draft_.faults.emplace_back(subject.id, fault);
}

std::int32_t OwnCast::addLikeness(const Subject& subject, const std::string& animation, bool isLoose) {
    const std::int32_t object = subject.id ? static_cast<std::int32_t>(subject.id.value) : sim::kNone;
    draft_.world.likenesses.push_back({nextPlaceIn(cast_.sprites), object, subject.preset, animation, isLoose});
    cast_.sprites.emplace_back();
    return nextPlaceIn(cast_.sprites) - 1;
}

std::int32_t OwnCast::likenessOf(ObjectId id, const std::string& animation) {
    return addLikeness({draft_.level.objects[id], id}, animation, /*isLoose=*/false);
}

sim::Run OwnCast::addSpriteFrames(const Subject& subject, const std::string& text) {
    const Result<sim::Run> run =
        addAnimation(cast_, draft_.definitions.thing(subject.object.thingType()).sprite.substr(0, 4), text);
    if (!run) blame(subject, run.error().message);
    for (std::int32_t i = 0; run && i < run->count; ++i) {
        const std::string& name = cast_.sprites[cast_.frames[run->first + i].sprite];
        if (name.size() == 5 && draft_.source.assets.sprites.views(name)) continue;
        blame(subject, tr("no resource has the sprite and frame %1", name));
        return {};
    }
    return run ? *run : sim::Run();
}

sim::Run OwnCast::addFrames(const Subject& subject, const std::string& text, Use use) {
    constexpr std::int32_t kWithoutAny = 24;
    std::string animation(trimmed(text));
    std::int32_t tics = kWithoutAny;
    if (const Extras* model = subject.object.component(component::kModel)) {
        const ModelMeshPtr mesh = draft_.source.assets.models.mesh(lookOf(*model, draft_.source.assets));
        if (!animation.empty() && !mesh->model->rig.animation(animation))
            blame(subject, tr("its model has no animation %1", std::exchange(animation, {})));
        if (animation.empty()) animation = mesh->look.animation;
        if (const Rig::Animation* found = mesh->model->rig.animation(animation); found && found->seconds > 0)
            tics = std::max(
                2, static_cast<std::int32_t>(std::lround(std::min(found->seconds, 3600.0F) * sim::kTicsASecond)));
    } else if (const sim::Run run = addSpriteFrames(subject, std::exchange(animation, {})); run.count > 0) {
        return run;
    }
    const std::int32_t sprite = addLikeness(subject, animation, use == Use::Loose || use == Use::Firing);
    const sim::Run run{nextPlaceIn(cast_.frames), use == Use::Attacking || use == Use::Firing ? 2 : 1};
    // An actor's blow lands half way through, and the player's at once.
    const std::int32_t before = use == Use::Firing ? std::max(1, tics / 5) : tics / run.count;
    cast_.frames.push_back({sprite, before});
    if (run.count == 2) cast_.frames.push_back({.sprite = sprite, .tics = tics - before, .strikes = 1});
    return run;
}

void OwnCast::timeAttack(sim::Run frames, double seconds) {
    const std::span<sim::Frame> own(cast_.frames.data() + frames.first, frames.count);
    if (std::ranges::none_of(own, &sim::Frame::strikes)) own[own.size() / 2].strikes = 1;
    auto left = static_cast<std::int32_t>(std::lround(seconds * sim::kTicsASecond));
    for (const sim::Frame& frame : own) left -= frame.tics;
    own.back().tics = std::max(1, own.back().tics + left);
}

std::int32_t OwnCast::addType(const std::string& name, const ActorType& type) {
    cast_.actorNames.push_back(name);
    cast_.actors.push_back(type);
    return nextPlaceIn(cast_.actors) - 1;
}

std::int32_t OwnCast::addMissile(const Subject& owner, const Properties& values) {
    const std::string name = values.text(property::kProjectile);
    const std::optional<Subject> subject = subjectNamed(name);
    if (!subject) blame(owner, tr("it launches “%1”, but no object has that name", name));
    ActorType missile{.radius = 4,
                      .height = 8,
                      .speed = values.number(property::kShotSpeed) * sim::kSeconds,
                      .traits = ActorType::kIsMissile,
                      .impact = nextPlaceIn(cast_.attacks),
                      .stands = addFrames(subject.value_or(Subject()), {}, Use::Loose)};
    missile.cries[ActorType::kDeathCry] = addSound(cast_, "thud");
    cast_.attacks.push_back({.damage = wholeOf(values, property::kDamage)});
    return addType(name, missile);
}

Attack OwnCast::attackOf(const Subject& subject, const Properties& values, const std::string& kind, Use use) {
    Attack attack{
        .kind = kind == "melee" ? Attack::kMelee : Attack::kHitscan,
        .damage = wholeOf(values, property::kDamage),
        .count = wholeOf(values, property::kCount),
        .sound = addSound(cast_, values.text(property::kAttackSound)),
        .frames = addFrames(subject, values.text(property::kAttacks), use),
        // Rounded, since the last bit of a tangent differs between machines.
        .spread = std::round(std::tan(values.number(property::kSpread) * std::numbers::pi / 180) * 4096) / 4096,
        .range = values.number(property::kRange)};
    timeAttack(attack.frames, values.number(property::kSeconds));
    if (kind == "projectile")
        std::tie(attack.kind, attack.actor) = std::pair(Attack::kMissile, addMissile(subject, values));
    return attack;
}

void OwnCast::describeActor(const Subject& subject, const Properties& values, ActorType& type) {
    constexpr double kArmsLength = 24;
    const std::string side = values.text(property::kSide);
    const std::string reacts = values.text(property::kReacts);
    if (side != "enemy") type.side = side == "friend" ? ActorType::kFriend : ActorType::kNeutral;
    if (reacts != "chases") type.reaction = reacts == "flees" ? ActorType::kFlees : ActorType::kIgnores;
    if (reacts == "follows" || (reacts == "chases" && side == "friend")) type.reaction = ActorType::kFollows;
    type.radius = values.number(property::kRadius);
    type.height = values.number(property::kHeight);
    type.speed = values.number(property::kSpeed) * sim::kSeconds;
    type.health = wholeOf(values, property::kHealth);
    type.fleesBelow = wholeOf(values, property::kFleesBelow);
    type.traits = ActorType::kDropsWhole | (values.flag(property::kFlies) ? ActorType::kFlies : 0);
    type.pace = 1;
    type.pain = 160;
    // Those of a side do not hit each other. No game's cast has that many kinds.
    type.kin = (1 << 24) + type.side;
    type.sight = values.number(property::kSight);
    type.field = WorldDraft::headingOf(values.number(property::kField) / 2).x;
    type.hearing = values.number(property::kHearing);
    for (const auto& [cry, key] : {std::pair(ActorType::kWakeCry, property::kWakeSound),
                                   {ActorType::kPainCry, property::kPainSound},
                                   {ActorType::kDeathCry, property::kDeathSound}})
        type.cries.at(cry) = addSound(cast_, values.text(key));
    type.walks = type.stands = addFrames(subject, values.text(property::kStands), Use::Standing);
    for (const auto& [run, key] :
         {std::pair(&type.walks, property::kWalks), {&type.hurts, property::kHurts}, {&type.dies, property::kDies}}) {
        if (!trimmed(values.text(key)).empty()) *run = addFrames(subject, values.text(key), Use::Standing);
    }
    std::vector<Attack> attacks;
    if (const std::int32_t blow = wholeOf(values, property::kMeleeDamage); blow > 0) {
        attacks.push_back(attackOf(subject, values, "melee", Use::Attacking));
        std::tie(attacks.back().damage, attacks.back().range) = std::pair(blow, type.radius + kArmsLength);
    }
    if (const std::string kind = values.text(property::kAttack); kind != "none")
        attacks.push_back(attackOf(subject, values, kind, Use::Attacking));
    type.attacks = {nextPlaceIn(cast_.attacks), nextPlaceIn(attacks)};
    cast_.attacks.insert(cast_.attacks.end(), attacks.begin(), attacks.end());
    isDangerous_ |= !attacks.empty() && type.side != ActorType::kFriend;
    const std::string drops = values.text(property::kDrops);
    type.drops = typeNamed(drops);
    if (type.drops == sim::kNone && !trimmed(drops).empty())
        blame(subject, tr("it drops “%1”, but no object has that name", drops));
}

std::int32_t OwnCast::counterFor(const std::string& ammunition) {
    constexpr std::int32_t kMostCarried = 200;
    const std::string name(trimmed(ammunition));
    if (name.empty()) return sim::kNone;
    for (std::int32_t i = sim::kFirstAmmunition; i < nextPlaceIn(cast_.counterNames); ++i) {
        if (lowerCase(cast_.counterNames[i]) == lowerCase(name)) return i;
    }
    cast_.counterNames.push_back(name);
    cast_.counters.push_back({.most = kMostCarried});
    return nextPlaceIn(cast_.counters) - 1;
}

void OwnCast::describeGifts(const Subject& subject, ActorType& type) {
    constexpr std::int32_t kHalfInSixths = 3;
    const Object& object = subject.object;
    std::vector<sim::Supply> supplies;
    if (const Extras* own = object.component(component::kWeapon)) {
        const Properties values = draft_.definitions.properties(component::kWeapon, *own);
        const std::string name = object.name.empty() ? tr("Weapon") : stemOfName(object.name.text());
        const std::int32_t counter = counterFor(values.text(property::kAmmunition));
        // The first of a name says what that weapon is.
        const auto [known, isNew] = weapons_.try_emplace(lowerCase(name), nextPlaceIn(cast_.weapons));
        if (isNew) {
            const Attack attack = attackOf(subject, values, values.text(property::kAttack), Use::Firing);
            cast_.weapons.push_back({.attack = nextPlaceIn(cast_.attacks),
                                     .slot = wholeOf(values, property::kSlot),
                                     .ammunition = counter,
                                     .ready = addFrames(subject, values.text(property::kReady), Use::Loose)});
            cast_.weaponNames.push_back(name);
            cast_.attacks.push_back(attack);
        }
        type.weapon = known->second;
        if (counter != sim::kNone) supplies.push_back({counter, wholeOf(values, property::kAmount)});
        cast_.weapons[type.weapon].isIssued |= values.flag(property::kIssued);
        if (values.flag(property::kIssued) && counter != sim::kNone)
            cast_.counters[counter].start = wholeOf(values, property::kAmount);
        isDangerous_ = true;
    }
    if (const Extras* own = object.component(component::kSupply)) {
        const Properties values = draft_.definitions.properties(component::kSupply, *own);
        const std::string gives = values.text(property::kGives);
        std::int32_t counter = gives == "armour" ? sim::kArmour : sim::kHealth;
        if (gives == "ammunition") counter = counterFor(values.text(property::kAmmunition));
        if (counter == sim::kNone) blame(subject, tr("it gives ammunition, but does not say which"));
        if (counter != sim::kNone) supplies.push_back({counter, wholeOf(values, property::kAmount)});
        if (counter == sim::kArmour)
            supplies.push_back({sim::kAbsorption, kHalfInSixths, kHalfInSixths, /*isExtra=*/1});
    }
    if (const Extras* own = object.component(component::kPickup))
        type.item = draft_.textOf(
            lowerCase(trimmed(own->text(property::kItem).empty() ? object.name.text() : own->text(property::kItem))));
    type.supplies = {nextPlaceIn(cast_.supplies), nextPlaceIn(supplies)};
    cast_.supplies.insert(cast_.supplies.end(), supplies.begin(), supplies.end());
}

std::int32_t OwnCast::typeOf(const Subject& subject) {
    // Where it stands and what it is told make no difference.
    Object essence{.height = subject.object.height > 0 ? 1.0 : 0.0,
                   .thing = subject.object.thing,
                   .pitch = subject.object.pitch,
                   .roll = subject.object.roll,
                   .scale = subject.object.scale,
                   .components = subject.object.components};
    essence.setComponent(component::kScript, std::nullopt);
    const std::string name = stemOfName(subject.object.name.text());
    for (auto [known, last] = known_.equal_range(name); known != last; ++known) {
        if (known->second.first == essence) return known->second.second;
    }
    // It may drop its own kind.
    const std::int32_t index = addType(name.empty() ? tr("something") : name, {});
    known_.emplace(name, std::pair(essence, index));
    ActorType type{.height = 32, .traits = essence.height > 0 ? ActorType::kWeightless : 0};
    if (const Extras* actor = subject.object.component(component::kActor)) {
        describeActor(subject, draft_.definitions.properties(component::kActor, *actor), type);
    } else {
        type.stands = addFrames(subject, {}, Use::Standing);
        describeGifts(subject, type);
    }
    cast_.actors[index] = type;
    return index;
}

std::int32_t OwnCast::typeOf(ObjectId id) { return typeOf(Subject{draft_.level.objects[id], id}); }

std::int32_t OwnCast::typeNamed(const std::string& name) {
    // A long chain of drops must not use up the stack.
    constexpr int kLongestChain = 64;
    const std::optional<Subject> subject =
        trimmed(name).empty() || depth_ == kLongestChain ? std::nullopt : subjectNamed(name);
    if (!subject) return sim::kNone;
    ++depth_;
    const std::int32_t type = typeOf(*subject);
    --depth_;
    return type;
}

void OwnCast::finish() {
    isDangerous_ |= draft_.mentions.words.contains("hurt");
    if (cast_.hasActors() || (cast_.actors.empty() && !isDangerous_)) return;
    const Properties values =
        draft_.definitions.properties(component::kEnvironment, draft_.level.settings->environment);
    ActorType player{.health = wholeOf(values, property::kPlayerHealth), .side = ActorType::kFriend};
    cast_.counters[sim::kHealth].most = player.health;
    cast_.fights = isDangerous_ && draft_.options.hasFights;
    if (cast_.hasFights()) {
        player.cries[ActorType::kPainCry] = addSound(cast_, "grunt");
        player.cries[ActorType::kDeathCry] = addSound(cast_, "groan");
    }
    cast_.roles.player = addType(tr("player"), player);
    const std::optional<Subject> puff = cast_.hasFights() ? subjectNamed("puff") : std::nullopt;
    if (!puff) return;
    const ActorType mark{.traits = ActorType::kVanishes | ActorType::kWeightless,
                         .stands = addFrames(*puff, {}, Use::Loose)};
    cast_.roles.puff = cast_.roles.blood = addType(puff->object.name.text(), mark);
}

}  // namespace merlon
