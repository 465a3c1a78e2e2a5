#include <algorithm>

#include "core/base/text.h"
#include "core/formats/definitions/parts.h"
#include "core/formats/refusal.h"
#include "core/game/cast_types.h"

namespace merlon {
namespace {

// Each list is in the order of the sim's own.
constexpr auto kAttackKinds =
    std::to_array<std::string_view>({"melee", "hitscan", "missile", "charge", "summon", "curse", "blast", "spray"});
constexpr auto kActorTraits =
    std::to_array<std::string_view>({"flies", "weightless", "missile", "homes", "ignores-blasts", "shadowy", "vanishes",
                                     "bloodless", "revives", "eager", "always-taken"});
constexpr auto kCries = std::to_array<std::string_view>({"wakes", "idles", "hurts", "dies", "taken"});

class CastReader {
public:
    explicit CastReader(const Definitions& definitions) : definitions_(definitions) {}

    CastType run(JsonFields in) && {
        const std::vector<JsonField> actors = entriesOf(in, "actors");
        const std::vector<JsonField> weapons = entriesOf(in, "weapons");
        for (const JsonField& actor : actors) cast_.actorNames.push_back(JsonFields(actor)["name"].text());
        for (const JsonField& weapon : weapons) cast_.weaponNames.push_back(JsonFields(weapon)["name"].text());

        for (const JsonField& field : entriesOf(in, "ammunition")) {
            const std::vector<JsonField> row = field.list(3, 3);
            cast_.counterNames.push_back(row[0].text());
            cast_.counters.push_back({countFrom(row[1], 0), countFrom(row[2], 1)});
        }
        for (const JsonField& actor : actors) readActor(JsonFields(actor));
        for (const JsonField& weapon : weapons) readWeapon(JsonFields(weapon));
        cast_.roles = {actorAt(in, "player"), actorAt(in, "puff"), actorAt(in, "blood"), actorAt(in, "flash")};
        cast_.fights = cast_.hasActors();
        if (in.find("sounds")) cast_.sounds.assign(kSoundRoles.size(), sim::kNone);
        readSounds(in, kSoundRoles, cast_.sounds);
        if (cast_.hasFights() && cast_.actors[cast_.roles.player].health == 0)
            in["player"].refuse("an actor with health");
        for (const JsonField& finale : entriesOf(in, "finales")) readFinale(JsonFields(finale));
        in.finish();
        return std::move(type_);
    }

private:
    static std::int32_t countFrom(const JsonField& field, int least, int most = 1'000'000) {
        if (field.whole() < least || field.whole() > most)
            field.refuse("from " + std::to_string(least) + " to " + std::to_string(most));
        return field.whole();
    }
    static void readCount(JsonFields& in, std::string_view key, std::int32_t& count, int least, int most = 1'000'000) {
        if (const auto field = in.find(key)) count = countFrom(*field, least, most);
    }
    static void readSize(JsonFields& in, std::string_view key, double& size, double least) {
        constexpr double kLargest = 16384;
        in.read(key, size, kLargest);
        if (size < least) in[key].refuse("at least " + numberText(least));
    }

    static std::int32_t placeAmong(const std::vector<std::string>& names, const JsonField& field) {
        const auto found =
            std::ranges::find(names, lowerCase(field.text()), [](const std::string& name) { return lowerCase(name); });
        if (found == names.end()) field.refuse("one of " + listed(names));
        return static_cast<std::int32_t>(found - names.begin());
    }
    std::int32_t actorAt(JsonFields& in, std::string_view key) const {
        const std::optional<JsonField> name = in.find(key);
        return name ? placeAmong(cast_.actorNames, *name) : sim::kNone;
    }
    sim::Run animationAt(JsonFields& in, std::string_view key, std::int32_t* again = nullptr) {
        const std::optional<JsonField> text = in.find(key);
        return text ? orRefuse(addAnimation(cast_, sprite_, text->text(), again)) : sim::Run();
    }

    /// Only by name: a definition has no folder that a path could start from.
    std::int32_t soundFrom(const JsonField& field) {
        if (field.text().find('.') != std::string::npos) field.refuse("the name of a sound, without an extension");
        return addSound(cast_, field.text());
    }
    void readSounds(JsonFields& in, std::span<const std::string_view> keys, std::span<std::int32_t> sounds) {
        if (!in.find("sounds")) return;
        JsonFields own(in["sounds"]);
        for (std::size_t i = 0; i < keys.size(); ++i) {
            if (const auto name = own.find(keys[i])) sounds[i] = soundFrom(*name);
        }
        own.finish();
    }

    std::int32_t addAttack(const JsonField& field, bool needsFrames) {
        constexpr double kArmsLength = 44;
        JsonFields in(field);
        sim::Attack attack{.kind = static_cast<sim::Attack::Kind>(in["kind"].choice(kAttackKinds)),
                           .actor = actorAt(in, "actor")};
        if (attack.kind == sim::Attack::kMelee) attack.range = kArmsLength;
        attack.frames = animationAt(in, "frames", &attack.again);
        if (needsFrames && attack.frames.count == 0) in["frames"].refuse("at least one frame");
        if (const auto sound = in.find("sound")) attack.sound = soundFrom(*sound);
        readCount(in, "damage", attack.damage, 0, 10'000);
        readCount(in, "dice", attack.dice, 1, 256);
        readCount(in, "count", attack.count, 1, 256);
        readSize(in, "spread", attack.spread, 0);
        readSize(in, "rise", attack.rise, 0);
        readSize(in, "nearest", attack.nearest, 0);
        readSize(in, "range", attack.range, 1);
        in.finish();
        cast_.attacks.push_back(attack);
        return static_cast<std::int32_t>(cast_.attacks.size()) - 1;
    }

    /// Each is [counter, amount, the most that it fills to].
    void addSupplies(const std::vector<JsonField>& rows, bool areExtra, sim::Run& run) {
        for (const JsonField& field : rows) {
            const std::vector<JsonField> row = field.list(2, 3);
            cast_.supplies.push_back({placeAmong(cast_.counterNames, row[0]), countFrom(row[1], 0),
                                      row.size() > 2 ? countFrom(row[2], 1) : 0, areExtra});
            ++run.count;
        }
    }

    void readActor(JsonFields in) {
        const auto index = static_cast<std::int32_t>(cast_.actors.size());
        const std::int32_t like = actorAt(in, "like");
        if (like >= index) in["like"].refuse("an actor that comes before it");
        sim::ActorType actor = like == sim::kNone ? sim::ActorType{.kin = index} : cast_.actors[like];
        sprite_ = in.find("sprite") ? upperCase(in["sprite"].text()) : "";
        if (const auto thing = in.find("thing")) {
            type_.things[thing->whole()] = index;
            if (sprite_.empty()) sprite_ = definitions_.thing(thing->whole()).sprite.substr(0, 4);
        }
        std::ignore = in["name"];
        readSize(in, "radius", actor.radius, 1);
        readSize(in, "height", actor.height, 1);
        readSize(in, "speed", actor.speed, 0);
        readSize(in, "mass", actor.mass, 1);
        readCount(in, "health", actor.health, 0);
        readCount(in, "pace", actor.pace, 1, 35);
        readCount(in, "pain", actor.pain, 0, 256);
        if (const auto traits = in.find("traits"))
            actor.traits |= static_cast<std::int32_t>(traits->bits(kActorTraits));
        readSounds(in, kCries, actor.cries);
        if (in.find("drops")) actor.drops = actorAt(in, "drops");
        if (const auto weapon = in.find("weapon")) actor.weapon = placeAmong(cast_.weaponNames, *weapon);
        for (const auto& [key, run] : {std::pair("stands", &actor.stands),
                                       {"walks", &actor.walks},
                                       {"hurts", &actor.hurts},
                                       {"dies", &actor.dies},
                                       {"bursts", &actor.bursts}}) {
            if (in.find(key)) *run = animationAt(in, key);
        }
        if (const auto impact = in.find("impact")) actor.impact = addAttack(*impact, /*needsFrames=*/false);
        if (const auto parting = in.find("parting")) actor.parting = addAttack(*parting, /*needsFrames=*/false);
        if (const auto attacks = in.find("attacks")) {
            actor.attacks = {static_cast<std::int32_t>(cast_.attacks.size()),
                             static_cast<std::int32_t>(attacks->list().size())};
            for (const JsonField& attack : attacks->list()) addAttack(attack, /*needsFrames=*/true);
        }
        actor.supplies = {.first = static_cast<std::int32_t>(cast_.supplies.size())};
        addSupplies(entriesOf(in, "with"), /*areExtra=*/true, actor.supplies);
        addSupplies(entriesOf(in, "supplies"), /*areExtra=*/false, actor.supplies);
        in.finish();
        cast_.actors.push_back(actor);
    }

    void readWeapon(JsonFields in) {
        std::ignore = in["name"];
        sprite_ = upperCase(in["sprite"].text());
        sim::Weapon weapon{.attack = addAttack(in["attack"], /*needsFrames=*/true),
                           .ready = animationAt(in, "ready"),
                           .flash = animationAt(in, "flash")};
        readCount(in, "slot", weapon.slot, 1, 9);
        readCount(in, "cost", weapon.cost, 1);
        if (const auto ammunition = in.find("ammunition"))
            weapon.ammunition = placeAmong(cast_.counterNames, *ammunition);
        weapon.isIssued = in.find("issued") && in["issued"].flag();
        weapon.isTrue = in.find("first-shot-true") && in["first-shot-true"].flag();
        in.finish();
        cast_.weapons.push_back(weapon);
    }

    void readFinale(JsonFields in) {
        CastType::Finale finale{.actor = placeAmong(cast_.actorNames, in["actor"]),
                                .action = counterpartFrom(in["as"], definitions_).action};
        for (const JsonField& map : entriesOf(in, "maps")) finale.maps.push_back(upperCase(map.text()));
        in.finish();
        type_.finales.push_back(std::move(finale));
    }

    const Definitions& definitions_;
    CastType type_{emptyCast()};
    sim::Cast& cast_ = type_.cast;
    /// Of the actor or weapon that is being read.
    std::string sprite_;
};

}  // namespace

void readCast(JsonFields in, Definitions& definitions) {
    definitions.cast = std::make_shared<const CastType>(CastReader(definitions).run(std::move(in)));
}

}  // namespace merlon
