#include "core/sim/story.h"

#include <algorithm>
#include <cmath>

#include "core/sim/bodies.h"
#include "core/sim/chasing.h"
#include "core/sim/live_objects.h"
#include "core/sim/story_words.h"
#include "core/sim/triggers.h"

namespace merlon {
namespace sim {
namespace {

using script::Datum;

constexpr std::size_t kMostItems = 256;

double extentOf(const Scripted::Frame& frame) { return std::max<double>(frame.radius, frame.girth); }

/// On one line, and cut between two characters when it is too long.
std::string shown(std::string text) {
    std::size_t length = std::min<std::size_t>(text.size(), 600);
    while (length > 0 && (static_cast<unsigned char>(text[length]) & 0xC0) == 0x80) --length;
    text.resize(length);
    std::replace_if(
        text.begin(), text.end(), [](unsigned char c) { return c < ' '; }, ' ');
    return text;
}

}  // namespace

Story::Story(Play& play) : play_(play) {
    for (const Scripted& actor : play.world().scripts) programs_.push_back(script::compile(actor.source, storyWords()));
}

void Story::resume(const Story& earlier) {
    memory_ = earlier.memory_;
    inside_ = earlier.inside_;
    timers_ = earlier.timers_;
    begun_ = earlier.begun_;
}

void Story::restore(const Progress& progress) {
    machine_.reset();
    screen_ = {};
    *memory_ = progress.memory;
    inside_ = progress.inside;
    timers_ = progress.timers;
}

void Story::arrive(bool hasBeenHere) {
    begun_ = hasBeenHere;
    for (std::size_t i = 0; i < programs_.size() && hasBeenHere; ++i) {
        if (isWithin(i, 0)) inside_.push_back(play_.world().scripts[i].frame.object);
    }
}

Vec Story::placeOf(std::size_t actor) const {
    const Scripted::Frame& frame = play_.world().scripts[actor].frame;
    return play_.placeOn(frame.owner, frame.at);
}

double Story::gapTo(std::size_t actor) const {
    const Scripted::Frame& frame = play_.world().scripts[actor].frame;
    return (placeOf(actor) - play_.player().feet).across() - extentOf(frame) - play_.world().body.radius;
}

bool Story::isWithin(std::size_t actor, double gap) const {
    const Scripted::Frame& frame = play_.world().scripts[actor].frame;
    // Only the cylinder itself is entered.
    if (play_.isGone(frame.owner) || gapTo(actor) > (gap == 0 ? frame.radius - extentOf(frame) : gap)) return false;
    // It rides on its floor.
    const Vec at = placeOf(actor);
    const bool isAnActor = frame.owner != kNone && play_.world().objects[frame.owner].spawn != kNone;
    const std::int32_t sector = isAnActor ? kNone : play_.space.sectorAt(at.x, at.y);
    const double above = play_.player().feet.z - at.z - (sector == kNone ? 0 : play_.space.shifts[sector][kFloor]);
    return above <= frame.height + gap && -above <= play_.world().body.height + gap && (gap == 0 || sees(at));
}

bool Story::sees(const Vec& point) const {
    const CollisionWorld& space = play_.space;
    const Vec& feet = play_.player().feet;
    const std::int32_t goal = space.sectorAt(point.x, point.y);
    const bool inDoor = goal != kNone && space.heightOf(goal, kCeiling) <= space.heightOf(goal, kFloor);
    const std::vector<Tracer::Crossing>& crossings = play_.tracer.cross(feet, point, 0);
    return std::none_of(crossings.begin(), crossings.end(), [&](const Tracer::Crossing& crossing) {
        const Wall& wall = space.world().walls[crossing.wall];
        // What hangs on a wall may be a hair behind it.
        return (1 - crossing.share) * (point - feet).across() > 2 &&
               !(inDoor && (wall.front == goal || wall.back == goal)) &&
               isShutAt(space, wall, feet + (point - feet) * crossing.share);
    });
}

bool Story::answers(std::size_t actor, Occasion occasion) const {
    return programs_[actor] ? programs_[actor]->entries.contains(kOccasions[occasion]) : occasion == kUse;
}

void Story::step() {
    for (std::size_t i = std::exchange(begun_, true) ? programs_.size() : 0; i < programs_.size(); ++i) {
        if (programs_[i]) run(i, kBegin);
    }
    for (const std::string& command : std::exchange(typed_, {})) obey(command);
    for (std::size_t i = 0; i < programs_.size(); ++i) {
        const std::int32_t object = play_.world().scripts[i].frame.object;
        const bool inside = isWithin(i, 0);
        if (inside == (std::find(inside_.begin(), inside_.end(), object) != inside_.end())) continue;
        inside ? inside_.push_back(object) : void(std::erase(inside_, object));
        if (answers(i, inside ? kEnter : kLeave)) run(i, inside ? kEnter : kLeave);
    }
    if (machine_ && (gapTo(speaker_) > 2 * kEarshot || play_.isPlayerDead())) machine_.reset();
    machine_ ? holdSpeaker() : stepTimers();
    if (!machine_ && (!screen_.choices.empty() || (secondsLeft_ -= kSeconds) <= 0)) screen_ = {};
}

bool Story::useAhead(double faceEast, double faceNorth) {
    std::optional<std::pair<double, std::pair<std::size_t, Occasion>>> best;
    for (std::size_t i = 0; i < programs_.size(); ++i) {
        const Scripted::Frame& frame = play_.world().scripts[i].frame;
        const double east = placeOf(i).x - play_.player().feet.x;
        const double north = placeOf(i).y - play_.player().feet.y;
        const double ahead = east * faceEast + north * faceNorth;
        const double aside = std::abs(east * faceNorth - north * faceEast);
        const Occasion occasion = [&]() -> Occasion {
            if (answers(i, kUse)) return kUse;
            return answers(i, kTalk) ? kTalk : kLook;
        }();
        if (ahead < -extentOf(frame) / 2 || aside > extentOf(frame) + ahead / 2 || !answers(i, occasion) ||
            !isWithin(i, kArm))
            continue;
        if (!best || ahead + 2 * aside < best->first) best = {ahead + 2 * aside, {i, occasion}};
    }
    if (best) run(best->second.first, best->second.second);
    return best.has_value();
}

void Story::holdSpeaker() {
    const std::int32_t owner = play_.world().scripts[speaker_].frame.owner;
    if (Entity* entity = owner == kNone ? nullptr : entityOf(play_, owner)) turnToPlayer(play_, *entity);
}

void Story::stepTimers() {
    const std::vector<Scripted>& scripts = play_.world().scripts;
    const auto runOf = [&](std::int32_t object, std::string_view name) {
        const auto own = std::partition_point(scripts.begin(), scripts.end(),
                                              [&](const Scripted& script) { return script.frame.object < object; });
        const auto actor = static_cast<std::size_t>(own - scripts.begin());
        if (own == scripts.end() || own->frame.object != object || !programs_[actor]) return;
        const auto entry = programs_[actor]->entries.find(name);
        if (entry != programs_[actor]->entries.end()) runFrom(actor, entry->second, {}, /*onlyPreamble=*/false);
    };
    while (!machine_ && !play_.deaths.empty()) {
        const std::int32_t object = play_.world().spawns[play_.deaths.front()].object;
        play_.deaths.erase(play_.deaths.begin());
        runOf(object, kOccasions[kDie]);
    }
    // Whatever one of them sets is due in a later tic, so this ends.
    while (!machine_) {
        const auto due = std::find_if(timers_.begin(), timers_.end(),
                                      [&](const Timer& timer) { return timer.tic <= play_.state.tic; });
        if (due == timers_.end()) return;
        const Timer timer = *due;
        due->tic = play_.state.tic + timer.every;
        if (timer.every == 0) timers_.erase(due);
        runOf(timer.object, timer.entry);
    }
}

Result<Datum> Story::setTimer(std::size_t word, std::span<const Datum> arguments) {
    constexpr std::size_t kMostTimers = 1024;
    Timer timer{play_.world().scripts[speaker_].frame.object, script::lowered(script::textOf(arguments.back()))};
    if (!programs_[speaker_]->entries.contains(timer.entry))
        return Error{"this script has no SUB called " + timer.entry};
    std::erase_if(timers_,
                  [&](const Timer& other) { return other.object == timer.object && other.entry == timer.entry; });
    if (word == kCancel) return Datum(1.0);
    if (timers_.size() == kMostTimers) return Error{"there can be at most 1024 timers"};
    const auto tics = static_cast<std::int32_t>(
        std::fmin(std::fmax(std::round(*std::get_if<double>(arguments.data()) * kTicsASecond), 1), 1e8));
    timer.tic = play_.state.tic + tics;
    timer.every = word == kEvery ? tics : 0;
    timers_.push_back(std::move(timer));
    return Datum(1.0);
}

void Story::run(std::size_t actor, Occasion occasion, const std::string& item) {
    const bool hasEntry = programs_[actor] && occasion != kBegin;
    runFrom(actor, hasEntry ? programs_[actor]->entries.find(kOccasions[occasion])->second : 0, item,
            occasion == kBegin);
    if (occasion == kUse || occasion == kTalk) holdSpeaker();
}

void Story::runFrom(std::size_t actor, std::uint32_t entry, const std::string& item, bool onlyPreamble) {
    machine_.reset();
    screen_.choices.clear();
    stale_ = true;
    speaker_ = actor;
    if (!programs_[actor]) return conclude(programs_[actor].error());
    memory_->variables["item"] = item;
    memory_->variables["me"] = play_.world().scripts[actor].name;
    const script::Host host{
        [this](std::size_t word, std::span<const Datum> arguments) { return call(word, arguments); },
        {},
        true,
        200'000,
        onlyPreamble};
    machine_ = std::make_unique<script::Machine>(*programs_[actor], *memory_, host, entry);
    conclude(machine_->run());
}

void Story::conclude(const Result<Datum>& outcome) {
    if (!outcome) say(outcome.error().in("The script of " + play_.world().scripts[speaker_].name).message);
    if (machine_ && !machine_->waits()) machine_.reset();
}

void Story::say(std::string line) {
    if (std::exchange(stale_, false)) screen_.lines.clear();
    if (screen_.lines.size() == 8) screen_.lines.erase(screen_.lines.begin());
    screen_.lines.push_back(shown(std::move(line)));
    secondsLeft_ = 4;
    for (const std::string& each : screen_.lines) secondsLeft_ += static_cast<double>(each.size()) / 16;
}

void Story::tell(std::string line) {
    stale_ = !machine_;
    say(std::move(line));
}

Result<Datum> Story::call(std::size_t word, std::span<const Datum> arguments) {
    const std::string text = arguments.empty() ? "" : shown(script::textOf(arguments[0]));
    const std::string name = script::lowered(text);
    const auto truth = [](bool holds) { return Datum(holds ? 1.0 : 0.0); };
    const std::int32_t held = play_.state.countOf(name);
    std::optional<std::int32_t> amount;
    if (const auto* number = arguments.size() > 1 ? std::get_if<double>(&arguments[1]) : nullptr)
        amount = static_cast<std::int32_t>(std::fmin(std::fmax(*number, 0), 1e9));
    switch (word) {
        case kSay:
            say(text);
            return truth(true);
        case kChoose:
            if (arguments.size() > 9) return Error{"there can be at most 9 choices"};
            if (stale_) screen_.lines.clear();
            for (const Datum& choice : arguments) screen_.choices.push_back(shown(script::textOf(choice)));
            return Datum();
        case kGive:
            if (play_.state.items.size() >= kMostItems) return Error{"the player holds the limit of 256 items"};
            play_.state.setCount(name, amount ? held + *amount : std::max(held, 1));
            return truth(true);
        case kTake:
            if (held == 0 || held < amount.value_or(0)) return truth(false);
            play_.state.setCount(name, held - amount.value_or(held));
            return truth(true);
        case kCount:
            return Datum(1.0 * held);
        case kHas:
            return truth(std::binary_search(play_.state.items.begin(), play_.state.items.end(), name));
        case kFinish:
            play_.state.nextLevel = name;
            play_.state.nextPlace = arguments.size() > 1 ? script::lowered(script::textOf(arguments[1])) : "";
            for (const std::string& line : stale_ ? std::vector<std::string>() : screen_.lines)
                play_.state.parting += (play_.state.parting.empty() ? "" : " ") + line;
            return truth(perform(play_, play_.world().finish, play_.player()));
        case kAfter:
        case kEvery:
        case kCancel:
            return setTimer(word, arguments);
        default:
            break;
    }
    if (word >= kMove) return direct(play_, static_cast<StoryWord>(word), arguments, placeOf(speaker_));
    for (const Cue& cue : play_.world().cues) {
        const std::int32_t action = cue.actions[word - kOpen];
        if (cue.name == name && action != kNone) return truth(perform(play_, action, play_.player(), /*insists=*/true));
    }
    return Error{word == kTeleport ? "no object is called " + text
                                   : "no sector has the tag " + text + ", or an object of that name in it"};
}

}  // namespace sim

}  // namespace merlon
