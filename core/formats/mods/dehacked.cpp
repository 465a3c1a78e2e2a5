#include "core/formats/mods/dehacked.h"

#include <algorithm>
#include <charconv>

#include "core/base/text.h"

namespace merlon {
namespace {

/// Takes the number that the text starts with.
std::int64_t takeNumber(std::string_view& text) {
    text = trimmed(text);
    const bool isHex = text.starts_with("0x");
    std::int64_t number = 0;
    const auto [end, fault] =
        std::from_chars(text.data() + 2 * isHex, text.data() + text.size(), number, isHex ? 16 : 10);
    if (fault != std::errc() || number < INT32_MIN || number > UINT32_MAX)
        throw Refusal("there is \"" + std::string(text.substr(0, 40)) + "\" where a number should be");
    text.remove_prefix(end - text.data());
    return number;
}

int wholeIn(std::string_view text) { return static_cast<int>(takeNumber(text)); }

/// The flags are a number, or names with signs between them.
void readBits(const std::string& value, ThingType& type) {
    constexpr auto kFlags = std::to_array<std::pair<std::string_view, int>>(
        {{"special", 1}, {"solid", 2}, {"spawnceiling", 0x100}, {"countkill", 0x400000}});
    const auto has = [&, text = lowerCase(value)](std::size_t which) {
        for (std::size_t at = 0; at < text.size();) {
            const std::size_t end = std::min(text.find_first_of("+|, \t", at), text.size());
            const std::string_view word = std::string_view(text).substr(at, end - at);
            const bool isNumber = !word.empty() && word[0] <= '9';
            if (isNumber ? (wholeIn(word) & kFlags.at(which).second) != 0 : word == kFlags.at(which).first) return true;
            at = end + 1;
        }
        return false;
    };
    if (has(0) || type.role == ThingType::Role::PickUp)
        type.role = has(0) ? ThingType::Role::PickUp : ThingType::Role::None;
    type.solid = has(1);
    type.hangs = has(2);
    type.moves = has(3) || (type.moves && type.solid);
}

class DehackedPatch {
public:
    DehackedPatch(std::string_view bytes, Definitions& definitions)
        : text_(decodedText(bytes)), definitions_(definitions) {
        if (text_.find('\n') == std::string::npos) std::replace(text_.begin(), text_.end(), '\r', '\n');
        // The lengths of texts do not count these.
        std::erase(text_, '\r');
        for (const auto& [number, type] : definitions.things) {
            if (type.dehackedNumber != 0) things_[type.dehackedNumber] = {number, number, type};
        }
    }

    [[nodiscard]] bool atEnd() const { return at_ >= text_.size(); }
    [[nodiscard]] int line() const { return line_; }

    void readLine() {
        const std::size_t end = std::min(text_.find('\n', at_), text_.size());
        const std::string_view line = trimmed(std::string_view(text_).substr(at_, end - at_));
        at_ = std::min(end + 1, text_.size());
        ++line_;
        const std::size_t equals = line.find('=');
        if (line.starts_with("#$")) return readEditorKey(line.substr(2));
        if (line.empty() || line[0] == '#') return;
        if (equals == std::string_view::npos || equals > line.find('(')) return readHead(line);
        readKey(lowerCase(trimmed(line.substr(0, equals))), std::string(trimmed(line.substr(equals + 1))));
    }

    void apply() {
        for (const auto& [index, thing] : things_) definitions_.things.erase(thing.oldNumber);
        for (auto& [index, thing] : things_) {
            if (thing.number <= 0) continue;
            if (thing.hasOtherFrame || frames_.contains(thing.type.firstFrame))
                thing.type.sprite = spriteOf(thing.type.firstFrame);
            if (const auto other = renamed_.find(thing.type.sprite.substr(0, 4)); other != renamed_.end())
                thing.type.sprite.replace(0, 4, other->second);
            definitions_.things[thing.number] = thing.type;
        }
    }

private:
    enum class Section : std::uint8_t { Other, Thing, Frame, Sprites, Strings };
    struct PatchedThing {
        int oldNumber = 0;
        int number = 0;
        ThingType type;
        bool hasOtherFrame = false;
    };
    struct Frame {
        std::optional<int> sprite;
        std::optional<int> letter;
    };

    void readHead(std::string_view line) {
        const std::size_t gap = std::min(line.find_first_of(" \t"), line.size());
        const std::string word = lowerCase(line.substr(0, gap));
        std::string_view rest = line.substr(gap);
        // A string goes on in the next line after a backslash.
        if (section_ == Section::Strings && line[0] != '[' && (rest.empty() || trimmed(rest)[0] > '9')) return;
        section_ = Section::Other;
        if (word == "[sprites]") section_ = Section::Sprites;
        if (word == "[strings]") section_ = Section::Strings;
        if (word != "thing" && word != "frame" && word != "text") return;
        index_ = static_cast<int>(takeNumber(rest));
        if (word == "text") return readText(index_, wholeIn(rest));
        section_ = word == "thing" ? Section::Thing : Section::Frame;
        if (section_ == Section::Frame) return;

        const ThingType fresh{
            .name = "Thing " + std::to_string(index_), .category = "From mods", .radius = 20, .dehackedNumber = index_};
        ThingType& type = things_.try_emplace(index_, PatchedThing{.type = fresh}).first->second.type;
        const std::size_t open = rest.find('(');
        if (open != std::string_view::npos && rest.size() > open + 2)
            type.name = rest.substr(open + 1, rest.rfind(')') - open - 1);
    }

    /// The old text and the new follow the head, run together. One of four letters may be a sprite's name.
    void readText(int oldLength, int newLength) {
        if (oldLength < 0 || newLength < 0 || std::size_t{1} * oldLength + newLength > text_.size() - at_)
            throw Refusal("the text is longer than the rest of the file");
        const std::string both = text_.substr(at_, std::size_t{1} * oldLength + newLength);
        if (oldLength == 4 && newLength == 4) renamed_[upperCase(both.substr(0, 4))] = upperCase(both.substr(4));
        line_ += static_cast<int>(std::count(both.begin(), both.end(), '\n'));
        at_ += both.size();
    }

    void readEditorKey(std::string_view comment) {
        const std::string lower = lowerCase(comment);
        const std::size_t key = lower.find("category");
        if (section_ != Section::Thing || key == std::string::npos) return;
        const std::size_t value = comment.find_first_not_of(" \t=:", key + std::string_view("category").size());
        if (value != std::string_view::npos) things_[index_].type.category = comment.substr(value);
    }

    void readKey(const std::string& key, const std::string& value) {
        constexpr int kLetterBits = 31;
        if (section_ == Section::Thing) readThingKey(key, value, things_[index_]);
        if (section_ == Section::Frame && key == "sprite number") frames_[index_].sprite = wholeIn(value);
        if (section_ == Section::Frame && key == "sprite subnumber")
            frames_[index_].letter = wholeIn(value) & kLetterBits;
        if (section_ == Section::Sprites && value.size() == 4 && parseNumber(key))
            sprites_[wholeIn(key)] = upperCase(value);
        if (section_ == Section::Sprites && value.size() == 4) renamed_[upperCase(key)] = upperCase(value);
        if (section_ == Section::Strings && key.starts_with("hustr_")) {
            std::string map = upperCase(key.substr(key.find('_') + 1));
            if (parseNumber(map)) map = (map.size() == 1 ? "MAP0" : "MAP") + map;
            // It starts with the map's number, as in "level 1: entryway".
            definitions_.maps[map].title = trimmed(std::string_view(value).substr(value.find(':') + 1));
        }
    }

    static void readThingKey(const std::string& key, const std::string& value, PatchedThing& thing) {
        const auto length = [&] { return std::clamp(wholeIn(value) / 65536.0, 1.0, 8192.0); };
        if (key == "id #") thing.number = wholeIn(value);
        if (key == "width") thing.type.radius = length();
        if (key == "height") thing.type.height = length();
        if (key == "hit points") thing.type.health = wholeIn(value);
        if (key == "bits") readBits(value, thing.type);
        if (key != "initial frame") return;
        thing.type.firstFrame = wholeIn(value);
        thing.type.isInSequel = false;
        thing.hasOtherFrame = true;
    }

    [[nodiscard]] std::string spriteOf(int index) const {
        const auto among = [](const std::vector<std::string>& all, int at) {
            return at >= 0 && at < std::ssize(all) ? all[at] : std::string("TNT1A");
        };
        std::string sprite = index == 0 ? "TNT1A" : among(*definitions_.dehackedFrames, index);
        const Frame frame = frames_.contains(index) ? frames_.at(index) : Frame();
        if (frame.letter) sprite[4] = static_cast<char>('A' + *frame.letter);
        if (frame.sprite)
            sprite =
                (sprites_.contains(*frame.sprite) ? sprites_.at(*frame.sprite)
                                                  : among(*definitions_.dehackedSprites, *frame.sprite).substr(0, 4)) +
                sprite[4];
        return sprite.starts_with("TNT1") ? "" : sprite;
    }

    std::string text_;
    Definitions& definitions_;
    std::size_t at_ = 0;
    int line_ = 0;
    Section section_ = Section::Other;
    /// Of the thing or frame whose keys are being read.
    int index_ = 0;
    std::map<int, PatchedThing> things_;
    std::map<int, Frame> frames_;
    std::map<int, std::string> sprites_;
    std::map<std::string, std::string> renamed_;
};

}  // namespace

void readDehacked(ModReader& reader, Definitions& definitions) {
    for (const Archive::File* file : reader.lumps("DEHACKED")) {
        const std::optional<std::string> bytes = reader.bytesOf(*file);
        if (!bytes) continue;
        DehackedPatch patch(*bytes, definitions);
        while (!patch.atEnd()) {
            try {
                patch.readLine();
            } catch (const Refusal& refusal) {
                reader.addFault(*file, patch.line(), refusal.what());
            }
        }
        patch.apply();
    }
}

bool isMbf21Patch(std::string_view bytes) {
    return lowerCase(bytes.substr(0, 1024)).find("doom version = 2021") != std::string::npos;
}

}  // namespace merlon
