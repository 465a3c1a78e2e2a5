#include "core/scene/prop_lighting.h"

#include <numbers>

#include "core/level/skills.h"

namespace merlon {
namespace {

/// The object, or the nearest that it hangs on, that has any of these components; none when none has.
ObjectId holderOf(const Level& level, ObjectId id, std::initializer_list<std::string_view> types) {
    const auto has = [&](std::string_view type) { return level.objects[id].component(type) != nullptr; };
    while (id && std::ranges::none_of(types, has)) id = level.objects[id].parent;
    return id;
}

/// The object, or the nearest that it hangs on, that changes by itself or that a script may hide or move.
ObjectId changerOf(const MeshSource& source, ObjectId id) {
    for (; id; id = source.level().objects[id].parent) {
        const Object& own = source.level().objects[id];
        if (own.component(component::kMotion) || own.component(component::kAbsent) ||
            own.component(component::kScript) || (source.directions && source.directions->mayMoveOrHide(own)))
            break;
    }
    return id;
}

bool mayBeMoved(const MeshSource& source, ObjectId id) {
    if (holderOf(source.level(), id, {component::kMotion, component::kActor})) return true;
    for (; id && source.directions; id = source.level().objects[id].parent) {
        if (source.directions->mayMove(source.level().objects[id])) return true;
    }
    return false;
}

/// Whether it is, or hangs on, a thing that some game of one player lacks.
bool mayBeLeftOut(const Level& level, ObjectId id) {
    for (; id; id = level.objects[id].parent) {
        for (int skill = 1; skill <= kHardestSkill; ++skill) {
            if (!isInPlay(level.objects[id], skill)) return true;
        }
    }
    return false;
}

/// A script can hide whatever it can name.
Dimmer switchOf(const Level& level, ObjectId id) {
    ObjectId holder = holderOf(level, id, {component::kAbsent, component::kPickup, component::kScript});
    for (ObjectId named = id; !holder && named; named = level.objects[named].parent) {
        if (!level.objects[named].name.empty()) holder = named;
    }
    if (!holder) return {};
    return {Dimmer::kLamp, static_cast<std::int32_t>(holder.value), holderOf(level, id, {component::kAbsent}) ? 0 : 1};
}

Dimmer flickerOf(const std::string& name, ObjectId id) {
    constexpr std::array kNames{"steady", "flame", "pulse", "strobe", "faulty"};
    const auto kind = static_cast<std::size_t>(std::ranges::find(kNames, name) - kNames.begin());
    if (kind == Dimmer::kSteady || kind == kNames.size()) return {};
    return {Dimmer::kFlicker,
            static_cast<std::int32_t>(kind * Dimmer::kFlickerPhases + id.value % Dimmer::kFlickerPhases)};
}

}  // namespace

PointLight lampOf(const MeshSource& source, ObjectId id, const Pose& pose) {
    const Level& level = source.level();
    const Definitions& definitions = source.assets.definitions;
    const Properties values =
        definitions.properties(component::kLight, *level.objects[id].component(component::kLight));
    const Colour colour = values.colour(property::kColour);
    const auto shone = [&](unsigned channel) {
        return static_cast<float>(channel) / 255 * static_cast<float>(values.number(property::kStrength));
    };
    // Another engine is given a plain lamp.
    const double cone = definitions.game.isMerlons() ? std::clamp(values.number(property::kCone), 1.0, 360.0) : 360;
    return {.position = floatsOf(pose.toWorld(Vector3(0, 0, values.number(property::kLift)))),
            .range = static_cast<float>(values.number(property::kRange)),
            .colour = {shone(redOf(colour)), shone(greenOf(colour)), shone(blueOf(colour))},
            .direction = floatsOf(pose.rotation * rotationOf({0, values.number(property::kConeTilt)}).col(0)),
            .edge = static_cast<float>(std::cos(cone * std::numbers::pi / 360)),
            .softness = static_cast<float>(values.number(property::kSoftness)),
            .style = {switchOf(level, id), flickerOf(values.text(property::kFlicker), id)},
            .isCarried = definitions.game.isMerlons() && (mayBeMoved(source, id) || mayBeLeftOut(level, id))};
}

void settleLighting(Prop& prop, const MeshSource& source, SectorId home) {
    const Level& level = source.level();
    if (home) prop.chart = ChartKey::probesOf(home.value);
    if (!prop.hasModel() && (!prop.sprite || prop.sprite->decal)) return;
    const bool roams =
        !prop.hasModel() || prop.mesh->isAnimated() || level.objects[prop.id].thing ||
        holderOf(level, prop.id, {component::kActor, component::kPickup, component::kSupply, component::kWeapon});
    const ObjectId mover = holderOf(level, prop.id, {component::kMotion});
    if (roams || mover) {
        const Vector3 size = vectorOf(prop.bounds.high) - vectorOf(prop.bounds.low);
        prop.contact =
            static_cast<float>(std::clamp(size.head<2>().minCoeff() / 2 + 8, 12.0, prop.hasModel() ? 64.0 : 24.0));
    } else {
        prop.chart = {ChartKey::Kind::Model, prop.id.value};
    }
    if (roams) return;
    const ObjectId absent = holderOf(level, prop.id, {component::kAbsent});
    const ObjectId changing = changerOf(source, prop.id);
    prop.shadow =
        changing ? Dimmer{Dimmer::kCover, static_cast<std::int32_t>(changing.value), absent ? 1 : 0} : Dimmer();
}

}  // namespace merlon
