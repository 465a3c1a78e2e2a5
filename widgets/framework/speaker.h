#pragma once

#include <map>
#include <memory>
#include <span>

#include "core/scene/assets.h"
#include "core/sim/sounds.h"

namespace merlon {

/// Plays sounds through SDL2_mixer, which is loaded when the first is played. Without that or an audio device it is
/// silent.
class Speaker {
public:
    Speaker();
    ~Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;

    /// Plays what a game lists, as `sim::Voice` says. `names` are the cast's.
    void follow(std::span<const sim::Voice> voices, const std::vector<std::string>& names, const AssetsPtr& assets);
    void setPaused(bool on);
    /// Plays it once, in place of the last such one. An empty name only stops that.
    Status preview(const std::string& name, const AssetsPtr& assets);

private:
    /// The two libraries, with a device open.
    class Mixer;
    /// Null when there is to be no sound.
    Mixer* mixerFor(const AssetsPtr& assets);

    std::unique_ptr<Mixer> mixer_;
    /// Why there is none, once that has been tried.
    std::string silence_;
    struct Playing {
        const Sound* sound;
        sim::Voice::Kind kind;
        int channel;
    };
    /// By voice.
    std::map<std::int32_t, Playing> playing_;
};

}  // namespace merlon
