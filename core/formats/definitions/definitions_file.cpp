#include "core/formats/definitions/definitions_file.h"

#include <charconv>
#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/formats/json/fields.h"
#include "core/formats/refusal.h"
#include "core/formats/udmf/udmf.h"

namespace merlon {
namespace {

Colour colourFrom(const JsonField& field) {
    const std::optional<Colour> colour = parseColour(field.text());
    if (!colour) field.refuse("#rrggbb");
    return *colour;
}

void readThingTraits(JsonFields& in, ThingType& type) {
    in.read("radius", type.radius);
    in.read("height", type.height);
    in.read("solid", type.solid);
    in.read("moves", type.moves);
    in.read("hangs", type.hangs);
    if (const auto colour = in.find("colour")) type.colour = colourFrom(*colour);
}

/// A category's traits are the defaults of its types.
void readThings(JsonFields category, Definitions& definitions) {
    ThingType common{.category = category["category"].text()};
    readThingTraits(category, common);
    for (const JsonField& field : category["types"].list()) {
        JsonFields in(field);
        ThingType& type = definitions.things[in["type"].whole()] = common;
        type.name = in["name"].text();
        in.read("sprite", type.sprite);
        readThingTraits(in, type);
        in.finish();
    }
    category.finish();
}

/// A category's target and arguments are the defaults of its actions. One entry may give a number for each trigger.
void readActions(JsonFields category, std::map<int, ActionType>& actions) {
    const auto readTraits = [](JsonFields& in, ActionType& type) {
        static constexpr std::array<std::string_view, 5> kTargets{"none", "sectors", "walls", "behind",
                                                                  "sectors-or-behind"};
        if (const auto target = in.find("target"))
            type.target = static_cast<ActionType::Target>(target->choice(kTargets));
        if (const auto args = in.find("args")) {
            type.args.clear();
            for (const JsonField& arg : args->list(0, 5)) type.args.push_back(arg.text());
        }
        if (const auto names = in.find("refers-to")) {
            type.referents = {};
            std::size_t place = 0;
            for (const JsonField& name : names->list(0, 5))
                type.referents.at(place++) = static_cast<Referent>(name.choice(kReferentNames));
        }
    };
    ActionType common{.category = category["category"].text()};
    readTraits(category, common);
    for (const JsonField& field : category["types"].list()) {
        JsonFields in(field);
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

std::string keyFrom(const JsonField& field) {
    if (!isUdmfKey(field.text())) field.refuse("letters, digits and underscores");
    return lowerCase(field.text());
}

PropertyType propertyFrom(JsonFields in) {
    using Kind = PropertyType::Kind;
    static constexpr std::array<std::string_view, 11> kKinds{
        "number", "whole", "flag", "text", "colour", "choice", "texture", "file", "animation", "script", "palette"};
    PropertyType property{keyFrom(in["key"]), in["key"].text(), static_cast<Kind>(in["kind"].choice(kKinds))};
    in.read("name", property.name);
    in.read("least", property.least);
    in.read("most", property.most);
    in.read("step", property.step);
    if (property.least > property.most) in["most"].refuse(R"(at least "least")");
    if (property.kind == Kind::Choice) {
        for (const JsonField& choice : in["choices"].list(1)) property.choices.push_back(choice.text());
    }
    if ((property.kind == Kind::File) != (property.key == "file"))
        throw Refusal(R"(a property of the kind "file", and no other, has the key "file")");
    Value blank = [&]() -> Value {
        if (property.kind == Kind::Colour) return "#ffffff";
        return property.kind == Kind::Choice ? property.choices[0] : std::string();
    }();
    if (property.kind <= Kind::Whole) blank = std::clamp(0.0, property.least, property.most);
    if (property.kind == Kind::Flag) blank = false;
    const auto fallback = in.find("default");
    property.fallback = orRefuse(property.checked(fallback ? fallback->value() : blank));
    in.finish();
    return property;
}

void readComponent(JsonFields in, Definitions& definitions) {
    ComponentType& type = definitions.components[keyFrom(in["type"])];
    if (type.name.empty()) type.name = in["type"].text();
    in.read("name", type.name);
    for (const JsonField& field : in["properties"].list()) {
        PropertyType property = propertyFrom(JsonFields(field));
        std::erase_if(type.properties, [&](const PropertyType& old) { return old.key == property.key; });
        type.properties.push_back(std::move(property));
    }
    in.finish();
}

void readObject(JsonFields in, Definitions& definitions) {
    ObjectType& type = definitions.objects[keyFrom(in["type"])] = {in["type"].text()};
    in.read("name", type.name);
    for (const auto& [key, values] : in["components"].members()) type.components.emplace_back(key, values.extras());
    in.finish();
}

void readNumbering(JsonFields in, Definitions::Numbering& numbering) {
    for (const JsonField& category : in["actions"].list()) readActions(JsonFields(category), numbering.actions);
    for (const JsonField& field : in["effects"].list()) {
        const std::vector<JsonField> pair = field.list(2, 2);
        numbering.effects[pair[0].whole()] = pair[1].text();
    }
    if (const auto motions = in.find("motions")) {
        if (!motions->json().is_object()) motions->refuse("an object");
        for (const auto& [name, numbers] : motions->json().items()) {
            for (const JsonField& number : JsonField(numbers, '"' + name + '"').list())
                numbering.motions[number.whole()] = name;
        }
    }
    in.finish();
}

}  // namespace

Status readDefinitions(std::string_view bytes, Definitions& definitions) {
    try {
        const Json root = parseJson(decodedText(bytes));
        JsonFields in(JsonField(root, "the file"));
        if (const auto things = in.find("things")) {
            for (const JsonField& category : things->list()) readThings(JsonFields(category), definitions);
        }
        for (const auto& [key, read] : {std::pair("components", &readComponent), {"objects", &readObject}}) {
            for (const JsonField& field : in.find(key) ? in[key].list() : std::vector<JsonField>())
                read(JsonFields(field), definitions);
        }
        if (const auto doom = in.find("doom")) readNumbering(JsonFields(*doom), definitions.doom);
        if (const auto hexen = in.find("hexen")) readNumbering(JsonFields(*hexen), definitions.hexen);
        in.finish();
    } catch (const Refusal& refusal) {
        return Error{refusal.what()};
    }
    return {};
}

}  // namespace merlon
