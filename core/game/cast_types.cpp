#include "core/game/cast_types.h"

#include <algorithm>
#include <charconv>
#include <sstream>

#include "core/base/text.h"

namespace merlon {

sim::Cast emptyCast() {
    sim::Cast cast{.counterNames = {"Health", "Armour", "Absorption", "Pack", "Strength", "Invulnerability",
                                    "Protection", "Invisibility", "Night vision"}};
    cast.counters.assign(sim::kFirstAmmunition, {.most = 100});
    return cast;
}

std::int32_t addSound(sim::Cast& cast, const std::string& name) {
    const std::string own = name.find('.') == std::string::npos ? lowerCase(trimmed(name)) : name;
    if (own.empty()) return sim::kNone;
    const auto number = static_cast<std::int32_t>(std::ranges::find(cast.soundNames, own) - cast.soundNames.begin());
    if (number == std::ssize(cast.soundNames)) cast.soundNames.push_back(own);
    return number;
}

Result<sim::Run> addAnimation(sim::Cast& cast, std::string sprite, std::string_view text, std::int32_t* again) {
    constexpr std::size_t kMostFrames = 65536;
    sim::Run run{.first = static_cast<std::int32_t>(cast.frames.size())};
    std::istringstream words{upperCase(text)};
    for (std::string word; words >> word;) {
        if (word.ends_with(':')) {
            sprite = word.substr(0, word.size() - 1);
            continue;
        }
        if (word == ">") {
            if (again) *again = run.count;
            continue;
        }
        const std::size_t digits = std::min(word.size(), word.find_first_of("0123456789"));
        int tics = 0;
        const std::string_view marks(std::from_chars(word.data() + digits, word.data() + word.size(), tics).ptr);
        if (digits == 0 || tics < 1 || tics > 100'000 || marks.find_first_not_of("*!") != std::string_view::npos)
            return Error{'"' + word + R"(" is not frame letters and their tics, such as "AB10")"};
        if (cast.frames.size() + digits > kMostFrames) return Error{"a cast has at most 65,536 frames"};
        for (const char letter : word.substr(0, digits)) {
            const auto known = std::find(cast.sprites.begin(), cast.sprites.end(), sprite + letter);
            cast.frames.push_back({.sprite = static_cast<std::int32_t>(known - cast.sprites.begin()),
                                   .tics = tics,
                                   .isBright = marks.find('*') != std::string_view::npos,
                                   .strikes = marks.find('!') != std::string_view::npos});
            if (known == cast.sprites.end()) cast.sprites.push_back(sprite + letter);
            ++run.count;
        }
    }
    if (again && *again == run.count) return Error{R"(no frame follows ">")"};
    return run;
}

}  // namespace merlon
