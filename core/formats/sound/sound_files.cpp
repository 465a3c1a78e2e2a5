#include "core/formats/sound/sound_files.h"

#include <cstring>

#include "core/base/text.h"
#include "core/formats/bytes.h"
#include "core/formats/registry.h"

namespace merlon {
namespace {

/// 0 past the end.
template <class Number>
std::size_t soundField(std::string_view bytes, std::size_t at) {
    Number number = 0;
    if (at + sizeof number <= bytes.size()) std::memcpy(&number, bytes.data() + at, sizeof number);
    return number;
}

/// Browsers decode no others.
bool isPlayableRate(std::size_t rate) { return rate >= 3000 && rate <= 384'000; }

Status checkWav(std::string_view bytes) {
    constexpr std::size_t kPcm = 1;
    constexpr std::size_t kFloats = 3;
    constexpr std::size_t kExtensible = 0xFFFE;
    bool hasFormat = false;
    for (std::size_t at = 12; at + 8 < bytes.size();) {
        const std::size_t size = soundField<std::uint32_t>(bytes, at + 4);
        if (bytes.substr(at, 4) == "data" && hasFormat && size > 0) return {};
        if (bytes.substr(at, 4) == "fmt ") {
            std::size_t coding = soundField<std::uint16_t>(bytes, at + 8);
            if (coding == kExtensible) coding = soundField<std::uint16_t>(bytes, at + 32);
            if (coding != kPcm && coding != kFloats)
                return Error{"the WAV is compressed: save it as PCM, or as Ogg Vorbis"};
            if (!isPlayableRate(soundField<std::uint32_t>(bytes, at + 12)))
                return Error{"its rate is not from 3,000 to 384,000 samples a second"};
            hasFormat = true;
        }
        at += 8 + size + size % 2;
    }
    return Error{"the WAV has no samples"};
}

/// Such a lump has the format 3, its rate, and the count of its unsigned bytes.
bool isDoomSound(std::string_view bytes) {
    const std::size_t count = soundField<std::uint32_t>(bytes, 4);
    return soundField<std::uint16_t>(bytes, 0) == 3 && isPlayableRate(soundField<std::uint16_t>(bytes, 2)) &&
           count > 0 && count + 8 <= bytes.size();
}

std::string wavOfDoomSound(std::string_view lump) {
    // Doom's engines skip that many at each end.
    constexpr std::size_t kPadding = 16;
    std::string_view samples = lump.substr(8, soundField<std::uint32_t>(lump, 4));
    if (samples.size() > 3 * kPadding) samples = samples.substr(kPadding, samples.size() - 2 * kPadding);
    const std::size_t rate = soundField<std::uint16_t>(lump, 2);
    std::string wav = "RIFF";
    appendBytes<std::uint32_t>(wav, 36 + samples.size());
    wav += "WAVEfmt ";
    appendBytes<std::uint32_t>(wav, 16);
    // PCM and one channel; samples and bytes a second; bytes and bits a sample.
    for (const std::uint16_t field : {1, 1}) appendBytes(wav, field);
    for (const std::size_t field : {rate, rate}) appendBytes<std::uint32_t>(wav, field);
    for (const std::uint16_t field : {1, 8}) appendBytes(wav, field);
    wav += "data";
    appendBytes<std::uint32_t>(wav, samples.size());
    return wav.append(samples);
}

}  // namespace

Result<std::string> playableSound(std::string bytes) {
    const std::string_view view = bytes;
    if (view.starts_with("RIFF") && view.size() > 12 && view.substr(8, 4) == "WAVE") {
        const Status fit = checkWav(view);
        return fit ? Result<std::string>(std::move(bytes)) : fit.error();
    }
    if (view.starts_with("OggS")) {
        const std::size_t packet = std::min(view.size(), 27 + soundField<std::uint8_t>(view, 26));
        if (!view.substr(packet).starts_with("\1vorbis")) return Error{"the Ogg file is not Vorbis"};
        return bytes;
    }
    if (isDoomSound(view)) return wavOfDoomSound(view);
    if (view.starts_with("MThd") || view.starts_with("MUS\x1A")) return Error{"MIDI music is not played"};
    return Error{"it is not a WAV, an Ogg Vorbis file or one of Doom's sounds"};
}

SoundLibrary::Listing soundsIn(std::span<const NamedArchive> archives) {
    SoundLibrary::Listing listing;
    for (const NamedArchive& named : archives) {
        for (const Archive::File& file : named.archive.files) {
            const auto read = [bytesOf = file.read]() -> Result<std::string> {
                Result<std::string> bytes = bytesOf();
                return bytes ? playableSound(*std::move(bytes)) : bytes.error();
            };
            const bool isSound = file.path.empty() ? file.space == Archive::Namespace::Global && read()
                                                   : isUsedAs(formatOf(file.path), kSoundFile) ||
                                                         lowerCase(file.path).starts_with("sounds/");
            if (isSound && file.name.find('.') == std::string::npos)
                listing[lowerCase(file.name)] = {read, file.source.file};
        }
    }
    return listing;
}

}  // namespace merlon
