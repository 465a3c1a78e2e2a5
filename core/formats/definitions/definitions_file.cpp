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

/// A category's target and arguments are the defaults of its actions. One entry may give a number for each trigger.
void readActions(Fields category, std::map<int, ActionType>& actions) {
    const auto readTraits = [](Fields& in, ActionType& type) {
        static constexpr std::array<std::string_view, 5> kTargets{"none", "sectors", "walls", "behind",
                                                                  "sectors-or-behind"};
        if (const auto target = in.find("target"))
            type.target = static_cast<ActionType::Target>(target->choice(kTargets));
        if (const auto args = in.find("args")) {
            type.args.clear();
            for (const Field& arg : args->list(0, 5)) type.args.push_back(arg.text());
        }
    };
    ActionType common{.category = category["category"].text()};
    readTraits(category, common);
    for (const Field& field : category["types"].list()) {
        Fields in(field);
        ActionType type = common;
        type.name = in["name"].text();
        readTraits(in, type);
        if (const auto number = in.find("number")) actions[number->whole()] = type;
        for (const char* trigger : {"d1", "dr", "s1", "sr", "w1", "wr", "g1", "gr"}) {
            const auto number = in.find(trigger);
            if (!number) continue;
            ActionType& triggered = actions[number->whole()] = type;
            triggered.name = upperCase(trigger) + " " + type.name;
            if (trigger[0] == 'd') triggered.target = ActionType::Target::Behind;
        }
        in.finish();
    }
    category.finish();
}

void readNumbering(Fields in, Definitions::Numbering& numbering) {
    for (const Field& category : in["actions"].list()) readActions(Fields(category), numbering.actions);
    for (const Field& field : in["effects"].list()) {
        const std::vector<Field> pair = field.list(2, 2);
        numbering.effects[pair[0].whole()] = pair[1].text();
    }
    in.finish();
}

}  // namespace

Status readDefinitions(std::string_view bytes, Definitions& definitions) {
    try {
        const Json root = parseJson(decodedText(bytes));
        Fields in(Field(root, "the file"));
        if (const auto things = in.find("things")) {
            for (const Field& category : things->list()) readThings(Fields(category), definitions);
        }
        if (const auto doom = in.find("doom")) readNumbering(Fields(*doom), definitions.doom);
        if (const auto hexen = in.find("hexen")) readNumbering(Fields(*hexen), definitions.hexen);
        in.finish();
    } catch (const Refusal& refusal) {
        return Error{refusal.what()};
    }
    return {};
}

}  // namespace merlon
