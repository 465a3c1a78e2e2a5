// The commands that the player types.
#include <utility>

#include "core/sim/bodies.h"
#include "core/sim/live_objects.h"
#include "core/sim/render_state.h"
#include "core/sim/story.h"
#include "core/sim/triggers.h"

namespace merlon::sim {
namespace {

constexpr double kFarthestSeen = 768;

/// In lower case, without punctuation and articles.
std::vector<std::string> wordsIn(std::string_view text) {
    std::vector<std::string> words;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t end = std::min(text.size(), text.find_first_of(" \t/.,!?;:\"", at));
        std::string word = script::lowered(text.substr(at, end - at));
        if (!word.empty() && word != "the" && word != "a" && word != "an") words.push_back(std::move(word));
        at = end + 1;
    }
    return words;
}

std::string joinedWords(std::span<const std::string> words) {
    std::string line;
    for (const std::string& word : words) line += (line.empty() ? "" : " ") + word;
    return line;
}

/// Any whole words of a name will do.
bool isCalled(std::string_view name, const std::string& typed) {
    return (' ' + joinedWords(wordsIn(name)) + ' ').find(' ' + typed + ' ') != std::string::npos;
}

struct Handle {
    std::int32_t wall = kNone;
    double distance = kFarthestSeen;
};

/// The nearest wall in sight, all round, that the player can use.
Handle nearestHandle(Play& play) {
    constexpr int kRays = 64;
    const Vec from = play.player().feet;
    Handle nearest;
    for (int ray = 0; ray < kRays; ++ray) {
        const Vec way = Vec{script::cosine(360.0 * ray / kRays), script::sine(360.0 * ray / kRays)} * kFarthestSeen;
        for (const auto& [share, index] : play.tracer.cross(from, from + way, Wall::kUse)) {
            const Wall& wall = play.world().walls[index];
            const bool isUsed = wall.action != kNone &&
                                (play.world().actions[wall.action].causes & Action::kPlayerUses) &&
                                lineOf(wall).sideOf(from) > 0;
            if (isUsed && share * kFarthestSeen < nearest.distance) nearest = {index, share * kFarthestSeen};
            if (isShutAt(play.space, wall, from + way * share)) break;
        }
    }
    return nearest;
}

}  // namespace

bool Story::takesCommands() const {
    for (std::size_t i = 0; i < programs_.size(); ++i) {
        if (answers(i, kUse) || answers(i, kLook) || answers(i, kTalk)) return true;
    }
    return false;
}

void Story::lookAround() {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < programs_.size() && names.size() < 32; ++i) {
        const std::string& name = play_.world().scripts[i].name;
        if ((answers(i, kUse) || answers(i, kLook) || answers(i, kTalk)) &&
            std::find(names.begin(), names.end(), name) == names.end() && isWithin(i, kFarthestSeen))
            names.push_back(name);
    }
    std::string line;
    for (const std::string& name : names) line += (line.empty() ? "You see: " : ", ") + name;
    tell(line.empty() ? "You see nothing of note." : line + ".");
}

const Landmark* Story::landmarkNamed(const std::string& name) const {
    const Landmark* nearest = nullptr;
    double distance = kFarthestSeen;
    for (const Landmark& landmark : play_.world().landmarks) {
        const Vec at = play_.placeOn(landmark.owner, landmark.at);
        const double away = (at - play_.player().feet).across();
        if (!landmark.shows || away >= distance || play_.isGone(landmark.owner) ||
            holds(play_.state.spentObjects, landmark.object) || !isCalled(play_.world().texts[landmark.name], name) ||
            !sees(at))
            continue;
        nearest = &landmark;
        distance = away;
    }
    return nearest;
}

bool Story::addressScenery(Occasion occasion, const std::string& name) {
    Entity& player = play_.player();
    const Landmark* landmark = landmarkNamed(name);
    const bool mayBeAWall = !landmark && isCalled("door gate switch button lever lift", name);
    const Handle handle = mayBeAWall ? nearestHandle(play_) : Handle();
    if (!landmark && handle.wall == kNone) return false;
    const Vec gap = landmark ? play_.placeOn(landmark->owner, landmark->at) - player.feet : Vec{handle.distance};
    if (occasion != kUse) {
        tell(occasion == kLook ? "You see nothing special about the " + name + "." : "There is no answer.");
    } else if (landmark && useObjectAhead(play_, player, gap.heading())) {
        screen_.lines.clear();
    } else if (gap.across() > kArm + play_.world().body.radius) {
        tell("You are too far away.");
    } else if (landmark) {
        tell("Nothing happens.");
    } else {
        screen_.lines.clear();
        setOff(play_, handle.wall, player, Action::kPlayerUses, player.feet);
    }
    return true;
}

void Story::address(Occasion occasion, const std::string& name, const std::string& item) {
    std::optional<std::size_t> nearest;
    for (std::size_t i = 0; i < programs_.size(); ++i) {
        const bool named = name.empty() ? answers(i, occasion) : isCalled(play_.world().scripts[i].name, name);
        if (named && isWithin(i, kFarthestSeen) && (!nearest || gapTo(i) < gapTo(*nearest))) nearest = i;
    }
    const std::vector<std::string>& items = play_.state.items;
    const auto held = std::find_if(items.begin(), items.end(),
                                   [&](const std::string& own) { return isCalled(own, item.empty() ? name : item); });
    if (!item.empty() && held == items.end()) return tell("You have no " + item + ".");
    if (!nearest && item.empty() && held != items.end())
        return occasion == kUse ? address(kUse, {}, *held) : tell("You are carrying the " + *held + ".");
    if (!name.empty() && !(nearest && answers(*nearest, occasion)) && addressScenery(occasion, name)) return;
    if (!nearest) return tell(name.empty() ? "There is nothing here for that." : "You see no " + name + " here.");
    if (occasion != kLook && gapTo(*nearest) > (occasion == kTalk ? kEarshot : kArm))
        return tell("You are too far away.");
    if (answers(*nearest, occasion)) return run(*nearest, occasion, item.empty() ? "" : *held);
    if (occasion == kLook) return tell("You see nothing special about it.");
    tell(occasion == kTalk ? "There is no answer." : "Nothing happens.");
}

bool Story::answer(const std::vector<std::string>& words) {
    const std::string typed = joinedWords(words);
    const bool isANumber = typed.size() == 1 && typed[0] >= '0' && typed[0] <= '9';
    std::vector<std::size_t> fitting;
    for (std::size_t i = 0; i < screen_.choices.size() && machine_; ++i) {
        const bool isExact = typed == std::to_string(i + 1) || typed == joinedWords(wordsIn(screen_.choices[i]));
        if (isExact) fitting.clear();
        if (isExact || (!isANumber && isCalled(screen_.choices[i], typed))) fitting.push_back(i);
        if (isExact) break;
    }
    if (fitting.size() != 1) return isANumber;
    screen_ = {};
    conclude(machine_->resume(static_cast<double>(fitting[0] + 1)));
    return true;
}

void Story::obey(const std::string& command) {
    const std::vector<std::string> words = wordsIn(command);
    if (words.empty() || answer(words)) return;
    const auto isVerb = [&](std::string_view verbs) { return isCalled(verbs, words[0]); };
    const bool uses = isVerb("use open close shut push pull press");
    // What comes before "on" or "with", and what comes after.
    std::array<std::string, 2> names;
    for (std::size_t i = 1, half = 0; i < words.size(); ++i) {
        if (i == 1 && isCalled("to at with around", words[i])) continue;
        if (uses && half == 0 && isCalled("on with", words[i])) {
            half = 1;
        } else {
            names[half] += (names[half].empty() ? "" : " ") + words[i];
        }
    }
    if (isVerb("look l examine x read")) return names[0].empty() ? lookAround() : address(kLook, names[0], {});
    if (isVerb("talk speak")) return address(kTalk, names[0], {});
    // One uses a key on a door, but opens the door with the key.
    if (words[0] == "use" && !names[1].empty()) std::swap(names[0], names[1]);
    if (uses) return address(kUse, names[0], names[1]);
    if (!isVerb("inventory i")) return tell("Try: look, look at …, talk to …, open …, use …, use … on …, inventory.");
    std::string line;
    for (const std::string& item : play_.state.items)
        line += (line.empty() ? "You have: " : ", ") + labelOf(play_.state, item);
    tell(line.empty() ? "You have nothing." : line + ".");
}

}  // namespace merlon::sim
