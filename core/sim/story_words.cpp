#include "core/sim/story_words.h"

#include "core/sim/bodies.h"
#include "core/sim/live_objects.h"
#include "core/sim/sounds.h"
#include "core/sim/story.h"
#include "core/sim/wounds.h"

namespace merlon::sim {
namespace {

using script::Datum;

/// One word, being carried out.
class Direction {
public:
    Direction(Play& play, std::span<const Datum> arguments, const Vec& speaker)
        : play_(play), arguments_(arguments), speaker_(speaker) {}

    Status move() {
        const Result<const Cue*> cue = objectsAt(0);
        const Result<Vec> to = placeAt(1);
        if (!cue || !to) return cue ? to.error() : cue.error();
        for (const std::int32_t index : (*cue)->objects) {
            ObjectState& now = play_.state.objects[index];
            Entity* entity = entityOf(play_, index);
            const Vec here = now.transform.of(play_.world().objects[index].origin);
            const bool isAnOffset = std::holds_alternative<script::Numbers>(arguments_[1]);
            const Vec goal = isAnOffset ? here + *to : *to;
            if (!entity) {
                now.shift.wanted = isAnOffset ? now.shift.wanted + *to : now.shift.now + goal - here;
                now.shift.tics = ticsAt(2);
            } else if (ticsAt(2) > 0 && play_.typeOf(*entity).walks.count > 0) {
                entity->errand = goal;
                entity->route.clear();
                entity->pause = 0;
            } else {
                settle(play_, *entity, goal);
            }
        }
        return {};
    }

    Status turn() {
        const Result<const Cue*> cue = objectsAt(0);
        if (!cue) return cue.error();
        const double degrees = numberAt(1);
        for (const std::int32_t index : (*cue)->objects) {
            if (Entity* entity = entityOf(play_, index)) {
                entity->facing = entity->facing.turned({script::cosine(degrees), script::sine(degrees)}).heading();
                continue;
            }
            play_.state.objects[index].turn.wanted += degrees;
            play_.state.objects[index].turn.tics = ticsAt(2);
        }
        return {};
    }

    Status setHidden(bool isHidden) {
        const Result<const Cue*> cue = objectsAt(0);
        if (!cue) return cue.error();
        for (const std::int32_t index : (*cue)->objects) play_.state.objects[index].wasHidden = isHidden;
        return {};
    }

    Status spawnCopy() {
        const Cue* cue = cueAt(0);
        if (!cue || cue->type == kNone)
            return Error{"no object that can be copied is called " + script::textOf(arguments_[0])};
        Result<Vec> at = placeAt(1);
        if (!at) return at.error();
        if (arguments_.size() > 1 && std::holds_alternative<script::Numbers>(arguments_[1])) *at = *at + speaker_;
        Entity* copy = spawn(play_, cue->type, *at, (play_.player().feet - *at).heading());
        if (!copy) return Error{"there is no room for more actors"};
        settle(play_, *copy, *at);
        return {};
    }

    Status animate() {
        const Result<const Cue*> cue = objectsAt(0);
        if (!cue) return cue.error();
        const std::string name = nameAt(1);
        const std::vector<Animation>& all = play_.world().animations;
        for (const std::int32_t index : (*cue)->objects) {
            const auto found = std::find_if(all.begin(), all.end(), [&](const Animation& animation) {
                return animation.object == index && play_.world().texts[animation.name] == name;
            });
            if (found == all.end() && !name.empty()) return Error{(*cue)->name + " has no animation called " + name};
            ObjectState& now = play_.state.objects[index];
            now.sprite = name.empty() ? kNone : found->sprite;
            now.since = play_.state.tic;
            now.repeats = numberAt(2) == 0;
        }
        return {};
    }

    Status play(bool isMusic) {
        const Cue* cue = cueAt(0);
        const Emitter* emitter = cue && cue->emitter != kNone ? &play_.world().emitters[cue->emitter] : nullptr;
        std::int32_t sound = emitter ? emitter->sound : kNone;
        for (const std::int32_t known : play_.world().scriptedSounds) {
            if (!emitter && play_.cast().soundNames[known] == nameAt(0)) sound = known;
        }
        if (sound == kNone && !(isMusic && nameAt(0).empty())) return Error{"no sound is called " + nameAt(0)};
        const Result<Vec> at = placeAt(1);
        if (!at) return at.error();
        if (isMusic) {
            play_.state.music = sound;
        } else if (emitter && arguments_.size() == 1) {
            playEmitter(play_, *emitter);
        } else {
            playSound(play_, sound, arguments_.size() > 1 ? std::optional(*at) : std::nullopt);
        }
        return {};
    }

    /// Those of that name, or without that argument the player.
    Result<std::vector<Entity*>> entitiesAt(std::size_t place) {
        if (place >= arguments_.size()) return std::vector{&play_.player()};
        const Result<const Cue*> cue = objectsAt(place);
        if (!cue) return cue.error();
        std::vector<Entity*> entities;
        for (const std::int32_t index : (*cue)->objects) {
            if (Entity* entity = entityOf(play_, index)) entities.push_back(entity);
        }
        return entities;
    }

    Status wound(double way) {
        const Result<std::vector<Entity*>> victims = entitiesAt(1);
        if (!victims) return victims.error();
        for (Entity* victim : *victims)
            hurt(play_, *victim, static_cast<std::int32_t>(way * std::max(0.0, numberAt(0))));
        return {};
    }

private:
    static double bounded(double number) {
        constexpr double kLargest = 1e6;
        return std::isnan(number) ? 0 : std::clamp(number, -kLargest, kLargest);
    }
    [[nodiscard]] double numberAt(std::size_t place) const {
        const auto* number = place < arguments_.size() ? std::get_if<double>(&arguments_[place]) : nullptr;
        return number ? bounded(*number) : 0;
    }
    [[nodiscard]] double ticsAt(std::size_t place) const {
        return std::max(0.0, std::round(numberAt(place) * kTicsASecond));
    }
    [[nodiscard]] std::string nameAt(std::size_t place) const {
        return script::lowered(script::textOf(arguments_[place]));
    }

    [[nodiscard]] const Cue* cueAt(std::size_t place) const {
        const std::string name = nameAt(place);
        const std::vector<Cue>& cues = play_.world().cues;
        const auto found =
            std::partition_point(cues.begin(), cues.end(), [&](const Cue& cue) { return cue.name < name; });
        return found == cues.end() || found->name != name ? nullptr : &*found;
    }
    [[nodiscard]] Result<const Cue*> objectsAt(std::size_t place) const {
        const Cue* cue = cueAt(place);
        if (!cue || cue->objects.empty()) return Error{"no object is called " + script::textOf(arguments_[place])};
        return cue;
    }

    /// A vector as it is, or the place of the object of that name; without that argument, the script's own.
    [[nodiscard]] Result<Vec> placeAt(std::size_t place) const {
        if (place >= arguments_.size()) return speaker_;
        if (const auto* numbers = std::get_if<script::Numbers>(&arguments_[place])) {
            if (numbers->size() != 3) return Error{"a vector of three is needed"};
            return Vec{bounded((*numbers)[0]), bounded((*numbers)[1]), bounded((*numbers)[2])};
        }
        const Result<const Cue*> cue = objectsAt(place);
        if (!cue) return cue.error();
        const std::int32_t index = (*cue)->objects[0];
        return play_.placeOn(index, play_.world().objects[index].origin);
    }

    Play& play_;
    std::span<const Datum> arguments_;
    Vec speaker_;
};

constexpr script::Word command(std::string_view name, std::string_view takes) {
    return {name, takes, /*isCommand=*/true};
}
/// Scripts had these names to themselves before they were words.
constexpr script::Word yielding(std::string_view name, std::string_view takes) {
    return {name, takes, /*isCommand=*/true, /*yields=*/true};
}

}  // namespace

script::Vocabulary storyWords() {
    static constexpr std::array<script::Word, kHealthOf + 1> kWords{{command("say", "a"),
                                                                     command("choose", "t*"),
                                                                     command("give", "t|n"),
                                                                     command("take", "t|n"),
                                                                     {"has", "t"},
                                                                     command("open", "a"),
                                                                     command("close", "a"),
                                                                     command("teleport", "t"),
                                                                     command("finish", "|tt"),
                                                                     yielding("count", "t"),
                                                                     yielding("after", "nt"),
                                                                     yielding("every", "nt"),
                                                                     yielding("cancel", "t"),
                                                                     yielding("move", "ta|n"),
                                                                     yielding("turn", "tn|n"),
                                                                     yielding("show", "t"),
                                                                     yielding("hide", "t"),
                                                                     yielding("spawn", "t|a"),
                                                                     yielding("animate", "tt|n"),
                                                                     yielding("sound", "t|t"),
                                                                     yielding("music", "t"),
                                                                     yielding("hurt", "n|t"),
                                                                     yielding("heal", "n|t"),
                                                                     yielding("health", "|t")}};
    return kWords;
}

Result<script::Datum> direct(Play& play, StoryWord word, std::span<const script::Datum> arguments, const Vec& speaker) {
    Direction direction(play, arguments, speaker);
    if (word == kHealthOf) {
        const Result<std::vector<Entity*>> entities = direction.entitiesAt(0);
        if (!entities) return entities.error();
        double health = 0;
        for (const Entity* entity : *entities) health += std::max(0, entity->health);
        return Datum(health);
    }
    const Status done = [&]() -> Status {
        if (word == kMove) return direction.move();
        if (word == kTurn) return direction.turn();
        if (word == kShow || word == kHide) return direction.setHidden(word == kHide);
        if (word == kSpawn) return direction.spawnCopy();
        if (word == kAnimate) return direction.animate();
        if (word == kSound || word == kMusic) return direction.play(word == kMusic);
        return direction.wound(word == kHurt ? 1 : -1);
    }();
    if (!done) return done.error();
    return Datum(1.0);
}

}  // namespace merlon::sim
