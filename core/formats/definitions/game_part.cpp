#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/formats/definitions/parts.h"
#include "core/formats/refusal.h"
#include "core/formats/udmf/udmf.h"

namespace merlon {
namespace {

std::vector<std::string> textsFrom(const JsonField& list) {
    std::vector<std::string> texts;
    for (const JsonField& text : list.list()) texts.push_back(text.text());
    return texts;
}

std::vector<MapFormat> formatsFrom(const JsonField& list) {
    std::vector<MapFormat> formats;
    for (const JsonField& name : list.list(1)) formats.push_back(static_cast<MapFormat>(name.choice(kMapFormatNames)));
    return formats;
}

void readFlags(JsonFields& file, std::string_view key, std::vector<FlagType>& flags) {
    for (const JsonField& field : entriesOf(file, key)) {
        JsonFields in(field);
        FlagType flag{in["name"].text()};
        for (const JsonField& name : in["keys"].list(1)) {
            if (!isUdmfKey(name.text())) name.refuse("letters, digits and underscores");
            flag.keys.push_back(lowerCase(name.text()));
        }
        if (const auto formats = in.find("formats")) flag.formats = formatsFrom(*formats);
        in.read("sets-off", flag.setsOff);
        in.finish();
        std::erase_if(flags, [&](const FlagType& old) { return old.keys == flag.keys; });
        flags.push_back(std::move(flag));
    }
}

// A key that is there replaces all that an included configuration said under it.

void readIdentity(JsonFields& in, GameConfig& game) {
    in.read("title", game.title);
    in.read("family", game.family);
    in.read("port", game.port);
    in.read("namespace", game.udmfNamespace);
    in.read("light", game.light);
    in.read("first-thing", game.firstThing);
    if (const auto formats = in.find("formats")) game.formats = formatsFrom(*formats);
    if (const auto iwads = in.find("iwads")) game.iwads = textsFrom(*iwads);
    if (const auto flags = in.find("offers-flags")) game.offeredFlags = textsFrom(*flags);
    if (in.find("reads")) game.reads.clear();
    for (const JsonField& lump : entriesOf(in, "reads")) game.reads.insert(lowerCase(lump.text()));
    if (in.find("holds")) game.features.clear();
    for (const auto& [name, formats] : namedEntriesOf(in, "holds")) {
        const Json word(name);
        game.features[static_cast<Feature>(JsonField(word, R"(each key of "holds")").choice(kFeatureNames))] =
            formatsFrom(formats);
    }
    if (in.find("locks")) game.locks.clear();
    for (const JsonField& field : entriesOf(in, "locks")) {
        const std::vector<JsonField> row = field.list(2, 4);
        GameConfig::Lock& lock = game.locks[row[0].whole()] = {row[1].text(), row.size() > 2 ? row[2].text() : ""};
        for (const JsonField& group : row.size() > 3 ? row[3].list() : std::vector<JsonField>())
            lock.needs.push_back(textsFrom(group));
    }
}

void readEngines(JsonFields& in, GameConfig& game) {
    if (const auto engines = in.find("engines")) game.engines = textsFrom(*engines);
    if (in.find("engine-arguments")) game.engineArguments.clear();
    for (const auto& [program, arguments] : namedEntriesOf(in, "engine-arguments"))
        game.engineArguments[program] = textsFrom(arguments);
    in.read("compatibility", game.compatibility);
    in.read("jumps", game.jumps);
    if (in.find("limits")) game.limits.clear();
    for (const auto& [name, most] : namedEntriesOf(in, "limits")) game.limits[name] = most.whole();
}

void readLooks(JsonFields& in, GameConfig& game) {
    static constexpr std::array<std::string_view, 2> kUses{"wall", "flat"};
    if (in.find("textures")) game.textures.clear();
    for (const auto& [purpose, name] : namedEntriesOf(in, "textures")) game.textures[purpose] = name.texture();
    if (in.find("skies")) game.skies.clear();
    for (const JsonField& field : entriesOf(in, "skies"))
        game.skies[upperCase(field.list(2, 2)[0].text())] = field.list()[1].texture();
    if (in.find("switches")) game.switches.clear();
    for (const JsonField& field : entriesOf(in, "switches"))
        game.switches.emplace_back(field.list(2, 2)[0].texture(), field.list()[1].texture());
    if (in.find("colour-maps")) game.colourMaps.clear();
    for (const JsonField& field : entriesOf(in, "colour-maps"))
        game.colourMaps[field.list(2, 2)[0].texture().upper()] = colourFrom(field.list()[1]);
    if (in.find("animations")) game.animations.clear();
    for (const JsonField& field : entriesOf(in, "animations")) {
        const std::vector<JsonField> row = field.list(4, 4);
        game.animations.push_back({row[0].choice(kUses) == 1, row[1].texture(), row[2].texture(), row[3].whole()});
    }
}

}  // namespace

void readGame(JsonFields& file, Definitions& definitions) {
    readFlags(file, "wall-flags", definitions.wallFlags);
    readFlags(file, "thing-flags", definitions.thingFlags);
    readFlags(file, "sector-flags", definitions.sectorFlags);
    for (const JsonField& field : entriesOf(file, "engines")) {
        JsonFields in(field);
        EngineType engine{lowerCase(in["program"].text())};
        in.read("loads", engine.loads);
        in.read("compatibility-option", engine.compatibilityOption);
        in.read("dehacked-option", engine.dehackedOption);
        in.read("is-zdoom", engine.isZDoom);
        in.finish();
        std::erase_if(definitions.engines, [&](const EngineType& old) { return old.program == engine.program; });
        definitions.engines.push_back(std::move(engine));
    }
    if (!file.find("game")) return;
    JsonFields in(file["game"]);
    readIdentity(in, definitions.game);
    readEngines(in, definitions.game);
    readLooks(in, definitions.game);
    in.finish();
}

}  // namespace merlon
