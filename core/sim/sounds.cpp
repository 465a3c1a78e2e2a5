#include "core/sim/sounds.h"

#include <utility>

namespace merlon::sim {
namespace {

constexpr std::size_t kMostNoises = 24;
constexpr std::size_t kMostLoops = 16;

double loudnessAt(const Play& play, const Vec& at, double range) {
    const Vec gap = at - play.player().feet;
    return std::clamp((range - std::sqrt(gap.dot(gap))) / (range * 5 / 6), 0.0, 1.0);
}

Voice heardFrom(const Play& play, Voice voice, const Vec& at, double range, double volume) {
    // What is right beside the player is in both ears, and the far ear always gets something.
    constexpr double kNear = 64;
    constexpr double kWidest = 0.75;
    const Vec gap = (at - play.player().feet).turnedBack(play.player().facing);
    const double leftwards = kWidest * gap.y / std::max(kNear, gap.across());
    const double loudness = volume * loudnessAt(play, at, range);
    voice.left = loudness * std::min(1.0, 1 + leftwards);
    voice.right = loudness * std::min(1.0, 1 - leftwards);
    return voice;
}

void makeFootfalls(Play& play) {
    constexpr double kFootfallsASecond = 3;
    const Entity& player = play.player();
    if (!player.grounded) return;
    const double length = play.world().body.speed / kFootfallsASecond;
    play.state.stride += std::min(player.velocity.across(), 1.4 * play.world().body.speed) * kSeconds;
    if (play.state.stride < length) return;
    play.state.stride = 0;
    playSound(play, soundFor(play, Cast::kStep));
}

}  // namespace

void playSound(Play& play, std::int32_t sound, const std::optional<Vec>& at, double range, double volume) {
    if (sound == kNone || (at && loudnessAt(play, *at, range) == 0)) return;
    std::vector<Noise>& noises = play.state.noises;
    const std::int32_t tic = play.state.tic;
    // Twenty steps of a stair, or twenty monsters, are heard as the nearest.
    for (Noise& other : noises) {
        if (other.tic != tic || other.sound != sound) continue;
        if (other.at && (!at || loudnessAt(play, *at, range) > loudnessAt(play, *other.at, other.range))) other.at = at;
        return;
    }
    if (noises.size() == kMostNoises) noises.erase(noises.begin());
    noises.push_back({play.noisesMade++, sound, tic, at, range, volume});
}

void playSound(Play& play, std::int32_t sound, const Entity& from) {
    playSound(play, sound, from.isPlayer() ? std::nullopt : std::optional(from.feet));
}

void playEmitter(Play& play, const Emitter& emitter) {
    playSound(play, emitter.sound, play.placeOn(emitter.owner, emitter.at), emitter.range, emitter.volume);
}

std::int32_t soundFor(const Play& play, Cast::Sound role) {
    return role < std::ssize(play.cast().sounds) ? play.cast().sounds[role] : kNone;
}

void stepSounds(Play& play) {
    constexpr std::int32_t kLongestFollowed = 3 * kTicsASecond;
    State& state = play.state;
    std::erase_if(state.noises, [&](const Noise& noise) { return state.tic - noise.tic > kLongestFollowed; });
    makeFootfalls(play);
    const std::vector<std::int32_t> before = std::exchange(state.earshot, {});
    for (const Emitter& emitter : play.world().emitters) {
        if (emitter.plays != Emitter::kWhenNear || play.isGone(emitter.owner)) continue;
        // It starts well within its range, and not again until the player has left that.
        const bool wasNear = holds(before, emitter.object);
        if (loudnessAt(play, play.placeOn(emitter.owner, emitter.at), emitter.range) <= (wasNear ? 0 : 0.6)) continue;
        put(state.earshot, emitter.object);
        if (!wasNear) playEmitter(play, emitter);
    }
}

std::vector<Voice> voicesOf(const Play& play) {
    std::vector<Voice> voices;
    for (const Emitter& emitter : play.world().emitters) {
        if (emitter.plays != Emitter::kAlways || play.isGone(emitter.owner)) continue;
        const Voice voice = heardFrom(play, {-2 - emitter.object, emitter.sound, Voice::kLoop},
                                      play.placeOn(emitter.owner, emitter.at), emitter.range, emitter.volume);
        if (voice.left + voice.right > 0) voices.push_back(voice);
    }
    std::stable_sort(voices.begin(), voices.end(),
                     [](const Voice& a, const Voice& b) { return a.left + a.right > b.left + b.right; });
    voices.resize(std::min(voices.size(), kMostLoops));
    if (play.state.music != kNone) voices.push_back({-1, play.state.music, Voice::kMusic});
    for (const Noise& noise : play.state.noises) {
        const Voice voice{noise.id, noise.sound};
        voices.push_back(noise.at ? heardFrom(play, voice, *noise.at, noise.range, noise.volume) : voice);
    }
    return voices;
}

}  // namespace merlon::sim
