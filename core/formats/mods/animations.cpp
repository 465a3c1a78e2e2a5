#include "core/formats/mods/animations.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/formats/bytes.h"

namespace merlon {
namespace {

using Frames = std::vector<TextureLibrary::Frame>;

constexpr std::size_t kMostFrames = 256;

void addRange(TextureLibrary& library, const AnimationRange& range) {
    const TextureUse use = range.isFlat ? TextureUse::Flat : TextureUse::Wall;
    Frames frames;
    for (const Name name : library.namesFrom(range.first, use, kMostFrames)) {
        frames.push_back({name, range.tics});
        if (name != range.last.upper()) continue;
        // Each of them starts with itself.
        for (std::size_t i = 0; i < frames.size(); ++i) {
            library.animate(frames[0].texture, use, frames);
            std::rotate(frames.begin(), frames.begin() + 1, frames.end());
        }
        return;
    }
}

/// `read` returns false at the record that ends the list.
void readEachRecord(ModReader& reader, std::string_view lump, const std::function<bool(ByteReader&)>& read) {
    for (const Archive::File* file : reader.lumps(lump)) {
        const std::string bytes = reader.bytesOf(*file).value_or("");
        try {
            for (ByteReader in(bytes); !in.atEnd() && read(in);) continue;
        } catch (const Refusal& refusal) {
            reader.addFault(*file, 0, refusal.what());
        }
    }
}

Name paddedName(ByteReader& in) {
    const Name name(in.name());
    in.take(1);
    return name;
}

bool readAnimatedRecord(ByteReader& in, TextureLibrary& library) {
    constexpr int kEnd = 255;
    const int kind = in.u8();
    if (kind == kEnd) return false;
    const Name last = paddedName(in);
    const Name first = paddedName(in);
    addRange(library, {(kind & 1) == 0, first, last, in.read<std::int32_t>()});
    return true;
}

bool readSwitchRecord(ByteReader& in, TextureLibrary& library) {
    const Name off = paddedName(in);
    const Name on = paddedName(in);
    const bool isEnd = in.i16() == 0;
    if (!isEnd) library.pairAsSwitch(off, on);
    return !isEnd;
}

/// A time that is random counts as its mean.
int ticsIn(Scanner& in) {
    if (in.accept("tics")) return in.whole();
    in.expect("rand");
    const double least = in.number();
    return static_cast<int>((least + in.number()) / 2);
}

void readAnimation(Scanner& in, TextureUse use, TextureLibrary& library) {
    in.accept("optional");
    const Name first(in.name());
    const std::vector<Name> following = library.namesFrom(first, use, kMostFrames);
    // A frame is a name, or a place from 1 among the textures that start with the first.
    const auto frame = [&] {
        if (!in.nextIsNumber()) return Name(in.name());
        const int place = in.whole() - 1;
        return place >= 0 && place < std::ssize(following) ? following[place] : Name();
    };
    Frames frames;
    bool swings = false;
    for (bool goesOn = true; goesOn;) {
        if (in.accept("pic")) {
            frames.push_back({frame(), ticsIn(in)});
        } else if (in.accept("range")) {
            addRange(library, {use == TextureUse::Flat, first, frame(), ticsIn(in)});
        } else if (in.accept("oscillate")) {
            swings = true;
        } else {
            goesOn = in.accept("allowdecals") || in.accept("random") || in.accept("notrim");
        }
    }
    if (frames.size() > kMostFrames) throw Refusal("an animation has at most 256 frames");
    for (std::size_t i = frames.size(); swings && i > 2; --i) frames.push_back(frames[i - 2]);
    if (!frames.empty()) library.animate(first, use, frames);
}

void readSwitch(Scanner& in, TextureLibrary& library) {
    for (const char* game : {"doom", "heretic", "hexen", "strife", "any"}) {
        if (in.accept(game) && in.nextIsNumber()) in.whole();
    }
    const Name off(in.name());
    for (bool isOn = true, goesOn = true; goesOn;) {
        if (in.nextIs("on") || in.nextIs("off")) {
            isOn = in.keyword() == "on";
        } else if (in.accept("pic")) {
            // It stays at the last.
            if (const Name frame(in.name()); isOn) library.pairAsSwitch(off, frame);
            ticsIn(in);
        } else if (in.accept("sound")) {
            do in.take();
            while (in.accept("/"));
        } else {
            goesOn = in.accept("quest");
        }
    }
}

void readAnimationDefinition(Scanner& in, TextureLibrary& library) {
    static const std::set<std::string> others{"warp",       "warp2",       "animateddoor", "pic",         "opensound",
                                              "closesound", "allowdecals", "skyoffset",    "firetexture", "color",
                                              "palette",    "fit",         "worldpanning", "speed"};
    const std::string kind = in.keyword();
    if (kind == "flat" || kind == "texture")
        return readAnimation(in, kind == "flat" ? TextureUse::Flat : TextureUse::Wall, library);
    if (kind == "switch") return readSwitch(in, library);
    if (kind == "cameratexture" || kind == "canvastexture") {
        // The engine draws on it. Here it is a dark screen.
        const Name name(in.name());
        const int width = std::clamp(in.whole(), 1, Image::kLargestSide / 8);
        const int height = std::clamp(in.whole(), 1, Image::kLargestSide / 8);
        library.add(name, std::nullopt,
                    [=]() -> Result<Texture> { return Texture(Image(width, height, rgb(24, 32, 40))); });
    } else if (!others.contains(kind)) {
        throw Refusal('"' + kind.substr(0, 40) + "\" is no kind of animation");
    }
    in.skipLine();
}

}  // namespace

void addAnimations(TextureLibrary& library, std::span<const NamedArchive> resources, const GameConfig& game,
                   Warnings& faults) {
    for (const AnimationRange& range : game.animations) addRange(library, range);
    for (const auto& [off, on] : game.switches) library.pairAsSwitch(off, on);
    for (const NamedArchive& resource : resources) {
        ModReader reader(resource, faults);
        if (game.reads.contains("animated")) {
            readEachRecord(reader, "ANIMATED", [&](ByteReader& in) { return readAnimatedRecord(in, library); });
            readEachRecord(reader, "SWITCHES", [&](ByteReader& in) { return readSwitchRecord(in, library); });
        }
        if (game.reads.contains("animdefs"))
            reader.parseEach(
                "ANIMDEFS", [&](Scanner& in) { readAnimationDefinition(in, library); }, Scanner::Semicolon::Comment);
    }
}

}  // namespace merlon
