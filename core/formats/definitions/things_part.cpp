#include "core/base/text.h"
#include "core/formats/definitions/parts.h"
#include "core/formats/refusal.h"

namespace merlon {
namespace {

void readThingTraits(JsonFields& in, const Definitions& definitions, ThingType& type) {
    static constexpr std::array<std::string_view, 13> kRoles{
        "none",    "start",  "other-start", "deathmatch-start", "destination",
        "pick-up", "light",  "dark-light",  "sector-light",     "light-colour",
        "fade",    "pusher", "puller"};
    in.read("sprite", type.sprite);
    in.read("radius", type.radius);
    in.read("height", type.height);
    in.read("solid", type.solid);
    in.read("moves", type.moves);
    in.read("hangs", type.hangs);
    in.read("gives", type.gives);
    in.read("health", type.health);
    for (const JsonField& supply : entriesOf(in, "supplies")) {
        const std::vector<JsonField> pair = supply.list(2, 2);
        type.supplies[pair[0].text()] = pair[1].whole();
    }
    in.read("class", type.className);
    in.read("in-sequel", type.isInSequel);
    if (const auto colour = in.find("colour")) type.colour = colourFrom(*colour);
    if (const auto role = in.find("role")) type.role = static_cast<ThingType::Role>(role->choice(kRoles));
    if (const auto args = in.find("args")) type.args = argumentsFrom(*args, definitions);
    if (const auto numbers = in.find("dehacked")) {
        const std::vector<JsonField> pair = numbers->list(2, 2);
        type.dehackedNumber = pair[0].whole();
        type.firstFrame = pair[1].whole();
    }
}

/// A category's traits are the defaults of its types.
void readThingCategory(JsonFields category, Definitions& definitions) {
    constexpr int kLongestRun = 256;
    ThingType common{.category = category["category"].text()};
    readThingTraits(category, definitions, common);
    for (const JsonField& field : category["types"].list()) {
        JsonFields in(field);
        ThingType type = common;
        type.name = in["name"].text();
        readThingTraits(in, definitions, type);
        if (!in.find("type") && !type.className.empty()) {
            definitions.baseClasses.push_back(std::move(type));
        } else if (const auto last = in.find("last")) {
            const std::int64_t first = in["type"].whole();
            if (last->whole() < first || last->whole() >= first + kLongestRun)
                last->refuse(R"(from "type" to 255 above that)");
            for (std::int64_t number = first; number <= last->whole(); ++number)
                (definitions.things[static_cast<int>(number)] = type).name += " " + std::to_string(number - first + 1);
        } else {
            definitions.things[in["type"].whole()] = std::move(type);
        }
        in.finish();
    }
    category.finish();
}

void readDehackedTables(JsonFields in, Definitions& definitions) {
    std::vector<std::string> sprites;
    for (const JsonField& name : in["sprites"].list()) sprites.push_back(name.text());
    // Each run is a sprite's four letters, and then one letter for each frame that shows it.
    std::vector<std::string> frames;
    for (const JsonField& field : in["frames"].list()) {
        const std::string run = field.text();
        for (std::size_t i = 4; i < run.size(); ++i) frames.push_back(run.substr(0, 4) + run[i]);
    }
    definitions.dehackedSprites = std::move(sprites);
    definitions.dehackedFrames = std::move(frames);
    in.finish();
}

}  // namespace

Colour colourFrom(const JsonField& field) {
    const std::optional<Colour> colour = parseColour(field.text());
    if (!colour) field.refuse("#rrggbb");
    return *colour;
}

void readThings(JsonFields& file, Definitions& definitions) {
    for (const JsonField& category : entriesOf(file, "things")) readThingCategory(JsonFields(category), definitions);
    if (const auto tables = file.find("dehacked")) readDehackedTables(JsonFields(*tables), definitions);
}

}  // namespace merlon
