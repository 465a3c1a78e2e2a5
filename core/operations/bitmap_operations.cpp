#include <nlohmann/json.hpp>

#include "core/assets/colours.h"
#include "core/base/text.h"
#include "core/formats/image/image_codec.h"
#include "core/formats/refusal.h"
#include "core/operations/call.h"

namespace merlon {
namespace {

Meaning meaningFrom(const Call& outer, const JsonField& field) {
    static constexpr std::array<std::string_view, 2> kWords{"solid", "floor"};
    const Sector usual = outer.level().defaultSector();
    if (!field.json().is_object())
        return field.choice(kWords) == 0 ? Meaning() : Meaning{Meaning::Ground::Floor, usual};
    JsonFields in(field);
    const Call call{in, outer.topology, outer.assets, outer.context};
    Meaning meaning{Meaning::Ground::Floor, usual};
    readSector(call, meaning.sector);
    if (!in.find("ceiling") && meaning.sector.floor.height > usual.ceiling.height / 2)
        meaning.sector.ceiling.height += meaning.sector.floor.height;
    for (const FlatKind kind : kFlatKinds) {
        if (std::abs(meaning.sector.flat(kind).height) > kHeightRange)
            throw Refusal("a height is outside the range of ±" + std::to_string(kHeightRange));
    }
    in.read("walls", meaning.walls);
    const bool isTile = call.valueOr("tile", /*fallback=*/false);
    if (isTile || in.find("thing") || in.find("model") || in.find("sprite") || in.find("object")) {
        const bool styled = in.find("floor") || meaning.sector != usual || !meaning.walls.empty();
        meaning.object = newObject(call);
        if (isTile) meaning.object->setComponent(component::kTile, Extras({{Name("ground"), true}}));
        if (!styled) meaning = {isTile ? Meaning::Ground::Solid : Meaning::Ground::Around, {}, {}, meaning.object};
    }
    in.finish();
    return meaning;
}

Colour colourOfKey(const std::string& key) {
    const std::string_view spelled = trimmed(key);
    const std::optional<Colour> colour = parseColour((spelled.starts_with('#') ? "" : "#") + std::string(spelled));
    if (!colour) throw Refusal("the legend's key \"" + key + "\" is not a colour such as #ff8000");
    return *colour;
}

Legend legendFrom(const Call& call, const JsonField& field) {
    constexpr std::size_t kMostColours = 1024;
    if (!field.json().is_object() || field.json().size() > kMostColours)
        field.refuse("an object of at most " + std::to_string(kMostColours) + " colours");
    Legend legend;
    for (const auto& [key, value] : field.json().items()) {
        const Colour colour = colourOfKey(key);
        try {
            legend[colour] = meaningFrom(call, JsonField(value, "it"));
        } catch (const Refusal& refusal) {
            throw Refusal("the legend's " + key + ": " + refusal.what());
        }
    }
    return legend;
}

Result<Topology> importBitmap(const Call& call) {
    BitmapOptions options;
    if (const auto at = call.in.find("at")) options.origin = at->point();
    call.in.read("cell", options.cell);
    call.in.read("smallest", options.smallest);
    Legend legend;
    if (const auto field = call.in.find("legend"); field && field->json().is_string()) {
        const Call::File file = call.file(*field);
        Result<Legend> read = readLegend(file.bytes, call.topology, call.assets, call.context);
        if (!read) return read.error().in(file.path);
        legend = *std::move(read);
    } else if (field) {
        legend = legendFrom(call, *field);
    }
    const Call::File file = call.file(call.in["file"]);
    Result<Image> picture = decodeImage(file.bytes, file.extension(), kLargestBitmap);
    if (const auto colours = call.in.find("colours"); colours && picture) {
        if (colours->whole() < 2 || colours->whole() > 256) colours->refuse("from 2 to 256");
        picture = quantised(*std::move(picture), colours->whole());
    }
    const Result<Level> made = picture ? levelFromBitmap(*picture, legend, options, call.level()) : picture.error();
    Result<Topology> after = made ? addBitmapLevel(call.topology, *made, call.facts()) : made.error();
    if (!after) return after.error().in(file.path);
    const std::vector<ColourCount> colours = coloursOf(*picture);
    const std::size_t unlisted = std::count_if(colours.begin(), colours.end(),
                                               [&](const ColourCount& own) { return !legend.contains(own.colour); });
    if (!legend.empty() && unlisted > 0)
        call.warn(file.path,
                  "the legend lacks " + counted(unlisted, "colour") +
                      ": each counts as one that is much like it, or else as solid when dark and as floor when light");
    return after;
}

}  // namespace

Result<std::string> tidiedLegend(std::string_view bytes) {
    return refusalsAsErrors([&] {
        const Json json = parseJson(decodedText(bytes));
        if (!json.is_object()) JsonField(json, "a legend").refuse("an object");
        Json tidy = Json::object();
        for (const auto& [key, value] : json.items()) {
            Json& meaning = tidy[colourText(colourOfKey(key))] = value.is_object() ? Json::object() : value;
            if (!value.is_object()) continue;
            for (const auto& [field, setting] : value.items()) meaning[lowerCase(trimmed(field))] = setting;
        }
        return tidy.dump();
    });
}

Result<Legend> readLegend(std::string_view bytes, const Topology& topology, const Assets& assets,
                          const OperationContext& context) {
    return refusalsAsErrors([&] {
        const Json json = parseJson(decodedText(bytes));
        const JsonField field(json, "a legend");
        JsonFields unused(field);
        return legendFrom({unused, topology, assets, context}, field);
    });
}

OperationTable bitmapOperations() { return {{"import-bitmap", importBitmap}}; }

}  // namespace merlon
