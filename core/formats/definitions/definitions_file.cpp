#include "core/formats/definitions/definitions_file.h"

#include <charconv>
#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/formats/json/fields.h"
#include "core/formats/refusal.h"

namespace merlon {
namespace {

Colour colourFrom(const Field& field) {
    const std::string text = field.text();
    const char* end = text.data() + text.size();
    Colour colour = 0;
    if (text.size() != 7 || text[0] != '#' || std::from_chars(&text[1], end, colour, 16).ptr != end)
        field.refuse("#rrggbb");
    return colour | rgb(0, 0, 0);
}

void readThingTraits(Fields& in, ThingType& type) {
    in.read("radius", type.radius);
    in.read("height", type.height);
    in.read("solid", type.solid);
    in.read("moves", type.moves);
    in.read("hangs", type.hangs);
    if (const auto colour = in.find("colour")) type.colour = colourFrom(*colour);
}

/// A category's traits are the defaults of its types.
void readThings(Fields category, Definitions& definitions) {
    ThingType common{.category = category["category"].text()};
    readThingTraits(category, common);
    for (const Field& field : category["types"].list()) {
        Fields in(field);
        ThingType& type = definitions.things[in["type"].whole()] = common;
        type.name = in["name"].text();
        in.read("sprite", type.sprite);
        readThingTraits(in, type);
        in.finish();
    }
    category.finish();
}

}  // namespace

Status readDefinitions(std::string_view bytes, Definitions& definitions) {
    try {
        const Json root = parseJson(decodedText(bytes));
        Fields in(Field(root, "the file"));
        if (const auto things = in.find("things")) {
            for (const Field& category : things->list()) readThings(Fields(category), definitions);
        }
        in.finish();
    } catch (const Refusal& refusal) {
        return Error{refusal.what()};
    }
    return {};
}

}  // namespace merlon
