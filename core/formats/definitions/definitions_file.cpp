#include "core/formats/definitions/definitions_file.h"

#include <charconv>
#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/formats/definitions/parts.h"
#include "core/formats/json/fields.h"
#include "core/formats/refusal.h"
#include "core/formats/udmf/udmf.h"

namespace merlon {
namespace {

std::string keyFrom(const JsonField& field) {
    if (!isUdmfKey(field.text())) field.refuse("letters, digits and underscores");
    return lowerCase(field.text());
}

PropertyType propertyFrom(JsonFields in) {
    using Kind = PropertyType::Kind;
    static constexpr std::array<std::string_view, 15> kKinds{"number",  "whole",   "flag",  "text",      "colour",
                                                             "choice",  "texture", "file",  "animation", "script",
                                                             "palette", "frames",  "sound", "parts",     "object"};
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

}  // namespace

Status readDefinitions(std::string_view bytes, Definitions& definitions, const Includer& include) {
    try {
        const Json root = parseJson(decodedText(bytes));
        JsonFields in(JsonField(root, "the file"));
        for (const JsonField& name : entriesOf(in, "include")) {
            if (!include) throw Refusal(R"(only a game configuration can "include" others)");
            if (Status included = include(lowerCase(trimmed(name.text()))); !included) return included;
        }
        readArgumentTypes(in, definitions);
        if (const auto hexen = in.find("hexen")) readNumbering(JsonFields(*hexen), definitions, definitions.hexen);
        if (const auto doom = in.find("doom")) readNumbering(JsonFields(*doom), definitions, definitions.doom);
        readThings(in, definitions);
        if (const auto cast = in.find("cast")) readCast(JsonFields(*cast), definitions);
        readGame(in, definitions);
        for (const JsonField& field : entriesOf(in, "components")) readComponent(JsonFields(field), definitions);
        for (const JsonField& field : entriesOf(in, "objects")) readObject(JsonFields(field), definitions);
        in.finish();
    } catch (const Refusal& refusal) {
        return Error{refusal.what()};
    }
    return {};
}

std::vector<Family> readFamilies(std::string_view bytes) {
    std::vector<Family> families;
    const Json root = parseJson(std::string(bytes));
    for (const Json& family : root["families"]) families.push_back({family["marks"], family["games"]});
    return families;
}

}  // namespace merlon
