#include "widgets/framework/speaker.h"

#define SDL_MAIN_HANDLED
#include <SDL2/SDL.h>
#include <SDL2/SDL_mixer.h>

#include <QLibrary>

#include "core/base/platform.h"
#include "core/base/words.h"
#include "widgets/framework/preferences.h"

// A member that is the library's function of that name, with the type that its header gives it.
#define MERLON_FROM(library, name) decltype(&::name) const name = resolve<decltype(&::name)>(library, #name)

namespace merlon {

class Speaker::Mixer {
public:
    static constexpr int kChannels = 48;
    static constexpr int kPreviewChannel = 0;

    Mixer() = default;
    ~Mixer() {
        if (!isOpen_) return;
        forget();
        Mix_CloseAudio();
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;

    Status open() {
        constexpr int kRate = 44100;
        constexpr int kSamplesAtOnce = 1024;
        if (!isWhole_) return Error{tr("SDL2_mixer is not installed")};
        // Otherwise SDL would take Ctrl+C for itself.
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        isOpen_ =
            Mix_OpenAudioDevice(kRate, AUDIO_S16SYS, 2, kSamplesAtOnce, nullptr, SDL_AUDIO_ALLOW_FREQUENCY_CHANGE) == 0;
        if (!isOpen_) return Error{tr("there is no audio device (%1)", std::string(SDL_GetError()))};
        Mix_AllocateChannels(kChannels);
        return {};
    }

    /// Returns whether all has been stopped, because the sounds are others.
    bool take(const AssetsPtr& assets) {
        if (assets == assets_) return false;
        forget();
        assets_ = assets;
        return true;
    }

    /// -1 when all are busy.
    [[nodiscard]] int freeChannel() const {
        for (int channel = kPreviewChannel + 1; channel < kChannels; ++channel) {
            if (!Mix_Playing(channel)) return channel;
        }
        return -1;
    }

    void setLoudness(int channel, double left, double right) const {
        const auto byteOf = [](double share) {
            return static_cast<Uint8>(std::lround(255 * std::clamp(share, 0.0, 1.0)));
        };
        Mix_SetPanning(channel, byteOf(left), byteOf(right));
    }

    Status start(int channel, const Sound& sound, bool loops) {
        const auto [known, isNew] = chunks_.try_emplace(&sound);
        if (isNew) known->second = Mix_LoadWAV_RW(streamOf(sound), 1);
        if (!known->second) return Error{tr("it is damaged")};
        Mix_Volume(channel, MIX_MAX_VOLUME * kSoundVolume.get() / 100);
        Mix_PlayChannelTimed(channel, known->second, loops ? -1 : 0, -1);
        return {};
    }
    void stop(int channel) const { Mix_HaltChannel(channel); }

    /// It is decoded as it plays. Null stops it.
    void setMusic(const Sound* sound) {
        Mix_HaltMusic();
        if (music_) Mix_FreeMusic(music_);
        music_ = sound ? Mix_LoadMUS_RW(streamOf(*sound), 1) : nullptr;
        Mix_VolumeMusic(MIX_MAX_VOLUME * kMusicVolume.get() / 100);
        if (music_) Mix_PlayMusic(music_, -1);
    }

    void setPaused(bool on) const {
        on ? Mix_Pause(-1) : Mix_Resume(-1);
        on ? Mix_PauseMusic() : Mix_ResumeMusic();
    }

private:
    template <class Function>
    Function resolve(QLibrary& library, const char* name) {
        const QFunctionPointer found = library.resolve(name);
        isWhole_ &= found != nullptr;
        return reinterpret_cast<Function>(found);
    }

    [[nodiscard]] SDL_RWops* streamOf(const Sound& sound) const {
        return SDL_RWFromConstMem(sound.bytes.data(), static_cast<int>(sound.bytes.size()));
    }

    void forget() {
        stop(-1);
        setMusic(nullptr);
        for (const auto& [sound, chunk] : std::exchange(chunks_, {})) Mix_FreeChunk(chunk);
    }

    bool isWhole_ = true;
    bool isOpen_ = false;
    /// They own the sounds.
    AssetsPtr assets_;
    /// Null for one that cannot be decoded.
    std::map<const Sound*, Mix_Chunk*> chunks_;
    Mix_Music* music_ = nullptr;

    QLibrary sdl_{kIsWindows ? "SDL2" : "SDL2-2.0", 0};
    QLibrary mix_{kIsWindows ? "SDL2_mixer" : "SDL2_mixer-2.0", 0};
    MERLON_FROM(sdl_, SDL_GetError);
    MERLON_FROM(sdl_, SDL_QuitSubSystem);
    MERLON_FROM(sdl_, SDL_RWFromConstMem);
    MERLON_FROM(sdl_, SDL_SetHint);
    MERLON_FROM(mix_, Mix_AllocateChannels);
    MERLON_FROM(mix_, Mix_CloseAudio);
    MERLON_FROM(mix_, Mix_FreeChunk);
    MERLON_FROM(mix_, Mix_FreeMusic);
    MERLON_FROM(mix_, Mix_HaltChannel);
    MERLON_FROM(mix_, Mix_HaltMusic);
    MERLON_FROM(mix_, Mix_LoadMUS_RW);
    MERLON_FROM(mix_, Mix_LoadWAV_RW);
    MERLON_FROM(mix_, Mix_OpenAudioDevice);
    MERLON_FROM(mix_, Mix_Pause);
    MERLON_FROM(mix_, Mix_PauseMusic);
    MERLON_FROM(mix_, Mix_PlayChannelTimed);
    MERLON_FROM(mix_, Mix_Playing);
    MERLON_FROM(mix_, Mix_PlayMusic);
    MERLON_FROM(mix_, Mix_Resume);
    MERLON_FROM(mix_, Mix_ResumeMusic);
    MERLON_FROM(mix_, Mix_SetPanning);
    MERLON_FROM(mix_, Mix_Volume);
    MERLON_FROM(mix_, Mix_VolumeMusic);
};

Speaker::Speaker() = default;
Speaker::~Speaker() = default;

Speaker::Mixer* Speaker::mixerFor(const AssetsPtr& assets) {
    if (!mixer_ && silence_.empty()) {
        auto mixer = std::make_unique<Mixer>();
        const Status opened = mixer->open();
        if (opened) mixer_ = std::move(mixer);
        if (!opened) silence_ = opened.error().message;
    }
    if (mixer_ && mixer_->take(assets)) playing_.clear();
    return mixer_.get();
}

void Speaker::follow(std::span<const sim::Voice> voices, const std::vector<std::string>& names,
                     const AssetsPtr& assets) {
    using sim::Voice;
    Mixer* mixer = voices.empty() && playing_.empty() ? nullptr : mixerFor(assets);
    if (!mixer) return;
    const auto soundOf = [&](const Voice& voice) { return &assets->sounds.get(names.at(voice.sound)); };
    std::erase_if(playing_, [&](const auto& entry) {
        const Playing& old = entry.second;
        const auto listed = std::ranges::find(voices, entry.first, &Voice::id);
        if (listed != voices.end() && soundOf(*listed) == old.sound) return false;
        if (old.kind == Voice::kMusic) mixer->setMusic(nullptr);
        if (old.kind == Voice::kLoop && old.channel >= 0) mixer->stop(old.channel);
        return true;
    });
    for (const Voice& voice : voices) {
        const auto [own, isNew] = playing_.try_emplace(voice.id, Playing{soundOf(voice), voice.kind, -1});
        const Sound& sound = *own->second.sound;
        if (!sound.problem.empty()) continue;
        if (isNew && voice.kind == Voice::kMusic) mixer->setMusic(&sound);
        if (isNew && voice.kind != Voice::kMusic) {
            const int channel = mixer->freeChannel();
            // One that has ended may still be listed.
            for (auto& [id, other] : playing_) other.channel = other.channel == channel ? -1 : other.channel;
            own->second.channel = channel;
        }
        if (own->second.channel < 0) continue;
        mixer->setLoudness(own->second.channel, voice.left, voice.right);
        if (isNew) std::ignore = mixer->start(own->second.channel, sound, voice.kind == Voice::kLoop);
    }
}

void Speaker::setPaused(bool on) {
    if (mixer_) mixer_->setPaused(on);
}

Status Speaker::preview(const std::string& name, const AssetsPtr& assets) {
    if (mixer_) mixer_->stop(Mixer::kPreviewChannel);
    if (name.empty()) return {};
    const Sound& sound = assets->sounds.get(name);
    if (!sound.problem.empty()) return Error{sound.problem}.in(name);
    Mixer* mixer = mixerFor(assets);
    if (!mixer) return Error{tr("Nothing can be heard: %1", silence_)};
    const Status started = mixer->start(Mixer::kPreviewChannel, sound, /*loops=*/false);
    return started ? started : started.error().in(name);
}

}  // namespace merlon
