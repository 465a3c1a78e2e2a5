#include "core/base/text.h"
#include "core/formats/mods/actors.h"

namespace merlon {
namespace {

void readEditorNumbers(Scanner& in, ModActors& actors) {
    in.expect("{");
    while (!in.accept("}")) {
        const int number = in.whole();
        in.expect("=");
        actors.numbers[number] = in.keyword();
        // An action and arguments may follow.
        while (in.accept(",")) {
            if (!in.accept("+")) in.accept("-");
            in.take();
        }
    }
}

MapInfo& readMapHead(Scanner& in, const MapInfo& defaults, Definitions& definitions) {
    std::string name = upperCase(in.name());
    // Hexen names a map by its number alone.
    if (parseNumber(name) && name.size() <= 2) name = (name.size() == 1 ? "MAP0" : "MAP") + name;
    MapInfo& map = definitions.maps[name];
    if (!defaults.sky.empty()) map.sky = defaults.sky;
    if (in.accept("lookup")) {
        in.name();
    } else if (in.peek().kind == Scanner::Token::Kind::Text) {
        map.title = in.name();
    }
    return map;
}

void readMapKey(Scanner& in, const std::string& key, MapInfo& map) {
    if (key != "sky1" && key != "skytexture" && key != "levelname") return;
    in.accept("=");
    if (key == "levelname") {
        map.title = in.name();
    } else {
        map.sky = Name(in.name());
    }
}

}  // namespace

void readMapInfo(ModReader& reader, std::string_view lump, ModActors& actors, Definitions& definitions) {
    MapInfo defaults;
    // Hexen's form has no braces: each line belongs to the map that was last named.
    MapInfo* current = nullptr;
    reader.parseEach(
        lump,
        [&](Scanner& in) {
            if (in.accept("{")) return in.leaveTo(0);
            const std::string key = lowerCase(in.take().text);
            if (key == "doomednums") return readEditorNumbers(in, actors);
            if (key == "map") {
                current = &readMapHead(in, defaults, definitions);
            } else if (key == "defaultmap" || key == "adddefaultmap" || key == "gamedefaults") {
                if (key == "defaultmap") defaults = {};
                current = &defaults;
            } else {
                if (current) readMapKey(in, key, *current);
                return in.skipLine();
            }
            if (!in.accept("{")) return;
            while (in.depth() > 0) readMapKey(in, lowerCase(in.take().text), *current);
            current = nullptr;
        },
        Scanner::Semicolon::Comment);
}

}  // namespace merlon
