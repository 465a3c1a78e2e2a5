#include <nlohmann/json.hpp>

#include "core/edit/build/properties.h"
#include "core/edit/light/light_presets.h"
#include "core/edit/light/light_sectors.h"
#include "core/edit/objects/objects.h"
#include "core/edit/objects/paths.h"
#include "core/edit/objects/tiles.h"
#include "core/formats/refusal.h"
#include "core/operations/call.h"
#include "core/operations/settable_fields.h"
#include "core/scene/dropping.h"
#include "core/storage/model_files.h"
#include "core/storage/resources.h"

namespace merlon {
namespace {

/// A property whose value is null goes back to its default. Those of a known type are checked.
void readProperties(const Call& call, const std::string& type, const JsonField& changes, Extras& properties) {
    const auto known = call.assets.definitions.components.find(type);
    for (const auto& [key, field] : changes.members()) {
        if (field.json().is_null()) {
            properties.erase(key);
            continue;
        }
        const bool isPath =
            key == property::kFile.name || (field.json().is_string() && holdsAPath(type, key, field.text()));
        Value value = isPath ? call.pathOf(field) : field.value();
        if (known != call.assets.definitions.components.end() &&
            !(type == "model" && key.starts_with(kParameterPrefix))) {
            const std::vector<PropertyType>& all = known->second.properties;
            const auto property = std::find_if(all.begin(), all.end(),
                                               [&, &key = key](const PropertyType& own) { return own.key == key; });
            if (property == all.end()) throw Refusal(type + " has no property \"" + key + '"');
            value = orRefuse(property->checked(value));
        }
        properties.set(key, std::move(value));
    }
}

Object objectFromFile(const Call& call, const JsonField& path) {
    return objectFor(call.pathOf(path), call.context.unitsPerMetre);
}

Vector3 positionFrom(const Call& call, const JsonField& field) {
    const std::vector<JsonField> at = field.list(2, 3);
    const Point point = pointAt(at[0].number(kCoordinateRange), at[1].number(kCoordinateRange));
    return lifted(point, at.size() == 3 ? at[2].number(kHeightRange) : groundUnder(call.topology, point));
}

Result<Topology> place(const Call& call) {
    Object object = newObject(call);
    // UDMF has a key for a thing's scale, and that is where an engine will look.
    if (object.thing && object.components->empty() &&
        object.scale == std::array{object.scale[0], object.scale[0], object.scale[0]}) {
        object.extras.setNumber("scale", std::exchange(object.scale, {1, 1, 1})[0], 1);
    }
    return placeObjectAt(call.topology, std::move(object), positionFrom(call, call.in["at"]));
}

Result<Topology> put(const Call& call) {
    Poses poses;
    for (const ObjectId id : call.objects(call.in["at"])) {
        poses.emplace_back(id, poseOf(call.topology, id)).second.position = positionFrom(call, call.in["to"]);
    }
    return poseObjects(call.topology, poses);
}

Result<Topology> parent(const Call& call) {
    const auto to = call.in.find("to");
    return setParent(call.topology, call.objects(call.in["at"]), to ? call.objects(*to)[0] : ObjectId());
}

Result<Topology> path(const Call& call) {
    std::vector<Point> points;
    for (const JsonField& point : call.in["points"].list()) points.push_back(point.point());
    return setPath(call.topology, call.objects(call.in["at"])[0], points);
}

Result<Topology> drop(const Call& call) {
    const Scene scene(call.topology, AssetsPtr(AssetsPtr(), &call.assets));
    return poseObjects(call.topology, droppedPoses(scene, topmostOf(call.level(), call.objects(call.in["at"]))));
}

std::vector<Vector3> tilePlaces(const Call& call) {
    std::vector<Vector3> places;
    for (const JsonField& field : call.in["at"].list(1)) places.push_back(positionFrom(call, field));
    return places;
}

Result<Topology> tiles(const Call& call) {
    const Object piece = newObject(call);
    const Extras* model = piece.component(component::kModel);
    const bool flat = model && isGroundPiece(*call.assets.models.mesh(lookOf(*model, call.assets)));
    return paintTiles(call.topology, piece, call.valueOr("ground", flat), tilePlaces(call));
}

Result<Topology> environment(const Call& call) {
    return changeSettings(call.topology, [&](Settings& settings) {
        readProperties(call, "environment", call.in["to"], settings.environment);
    });
}

Result<Topology> lightPreset(const Call& call) {
    std::vector<std::string_view> names;
    for (const LightPreset& preset : lightPresets()) names.push_back(preset.id);
    return withLightPreset(call.topology, lightPresets()[call.in["to"].choice(names)]);
}

Result<Topology> lightIntoSectors(const Call& call) {
    if (const auto objects = call.in.find("objects"))
        return castLights(call.topology, call.objects(*objects), call.assets.definitions);
    SectorLamp lamp{call.in["at"].point()};
    call.in.read("range", lamp.range);
    call.in.read("light", lamp.light);
    call.in.read("rings", lamp.rings);
    lamp.light = std::clamp(lamp.light, -255, 255);
    return castLight(call.topology, lamp);
}

Result<Topology> setPalette(const Call& call) {
    const auto file = call.in.find("file");
    static constexpr std::array<std::string_view, 3> kNames{"none", "rgbi", "doom"};
    const std::string_view name = file ? "" : kNames.at(call.in["to"].choice(kNames));
    std::string palette(name);
    if (file) palette = orRefuse(paletteIn(call.pathOf(*file)));
    if (name == "doom" && !call.context.mayReadFiles) throw Refusal("files cannot be read here");
    if (name == "doom") palette = orRefuse(doomPaletteFor(call.level()));
    return changeSettings(call.topology, [&](Settings& settings) {
        name == "none" ? settings.environment.erase(property::kPalette)
                       : settings.environment.set(property::kPalette, palette);
    });
}

}  // namespace

Object newObject(const Call& call) {
    const auto thing = call.in.find("thing");
    auto file = call.in.find("model");
    if (!file && call.in.find("sprite")) file.emplace(call.in["sprite"]);
    Object object = file ? objectFromFile(call, *file) : Object{};
    if (const auto preset = call.in.find("object")) {
        std::vector<std::string_view> names;
        for (const auto& [name, type] : call.assets.definitions.objects) names.push_back(name);
        const ObjectType& type = call.assets.definitions.objects.find(names[preset->choice(names)])->second;
        for (const auto& [component, properties] : type.components) object.setComponent(component, properties);
    } else if (!thing && !file) {
        throw Refusal(R"(one of "thing", "model", "sprite" and "object" is needed)");
    }
    if (thing) object.thing = newThing(call.level(), thing->whole(), {}).thing;
    // Its height comes with its place.
    readSettableFields(call, object, "height");
    readComponents(call, object);
    return object;
}

void readComponents(const Call& call, Object& object) {
    const auto components = call.in.find("components");
    for (const auto& [type, changes] :
         components ? components->members() : std::vector<std::pair<std::string, JsonField>>()) {
        Extras properties = object.component(type) ? *object.component(type) : Extras();
        if (!changes.json().is_null()) readProperties(call, type, changes, properties);
        object.setComponent(type, changes.json().is_null() ? std::nullopt : std::optional(properties));
    }
}

OperationTable objectOperations() {
    return {
        {"place", place},
        {"put", put},
        {"parent", parent},
        {"drop", drop},
        {"set-path", path},
        {"point-objects",
         [](const Call& c) {
             return pointObjectsAt(c.topology, c.objects(c.in["at"]), c.in["toward"].point(),
                                   c.assets.definitions.game);
         }},
        {"paint-tiles", tiles},
        {"erase-tiles",
         [](const Call& c) -> Result<Topology> {
             return eraseTiles(c.topology, c.valueOr("ground", /*fallback=*/false), tilePlaces(c), 0.5);
         }},
        {"set-environment", environment},
        {"light-preset", lightPreset},
        {"cast-light", lightIntoSectors},
        {"set-palette", setPalette},
    };
}

}  // namespace merlon
