#include "core/scene/props.h"

#include <numbers>
#include <sstream>

#include "core/base/sorted.h"
#include "core/base/text.h"
#include "core/scene/markers.h"
#include "core/scene/prop_lighting.h"
#include "core/scene/thing_looks.h"
#include "core/topology/poses.h"

namespace merlon {
namespace {

/// Each step of priority is a thousandth nearer. The id settles ties, or two in one plane would flicker.
float nearnessOf(double priority, ObjectId id) {
    return static_cast<float>(1 - 0.001 * (priority + 0.3 + id.value % 7 * 0.1));
}

Prop::Sprite spriteOf(const Extras& component, const Assets& assets, ObjectId id) {
    const Properties values = assets.definitions.properties(component::kSprite, component);
    const Texture& picture = pictureOf(component, assets);
    Prop::Sprite sprite{.decal = values.flag(property::kDecal),
                        .tint = values.colour(property::kTint),
                        .nearness = nearnessOf(values.number(property::kPriority), id)};
    sprite.views.fill({&picture, -picture.width() / 2, sprite.decal ? -picture.height() / 2 : 0});
    return sprite;
}

const SpriteLibrary::Views* spriteViewsOf(const ThingType& type, const Assets& assets) {
    // Nobody stands on the other players' starts in a game for one, and they tend to be right before the first's eyes.
    const bool isOtherStart = type.isStart() && type.role != ThingType::Role::Start;
    return isOtherStart ? nullptr : assets.sprites.views(type.sprite);
}

std::optional<Prop::Tracing> tracingOf(const Object& object, const Pose& pose, const Assets& assets, Bounds& bounds) {
    const Extras* own = object.component(component::kTracing);
    if (!own || own->text(property::kFile).empty()) return std::nullopt;
    const Properties values = assets.definitions.properties(component::kTracing, *own);
    const Texture& picture = assets.models.picture(values.text(property::kFile));
    const double across = values.number(property::kWidth) / 2;
    const double up = across * picture.image().height / picture.image().width;
    const auto corner = [&](double x, double y) { return floatsOf(pose.toWorld(Vector3(x * across, y * up, 0))); };
    for (const Float3& each : {corner(-1, 1), corner(1, 1), corner(-1, -1), corner(1, -1)}) bounds.add(each);
    return Prop::Tracing{&picture, {corner(-1, 1), corner(1, 1), corner(-1, -1)}, values.number(property::kOpacity)};
}

Bounds reachOf(const Prop::Sprite& sprite, const Pose& pose) {
    Bounds local;
    for (const auto& [texture, left, bottom, flipped, raised] : sprite.views) {
        const auto aside = static_cast<float>(std::max(-left, left + texture->width()));
        const auto top = static_cast<float>(bottom + texture->height());
        // One that turns to the eye also leans back from it.
        const float out = std::max(aside, sprite.decal ? 0 : 0.8F * top);
        local.add(Bounds{{sprite.decal ? 0 : -out, -out, static_cast<float>(std::min(0.0, bottom))},
                         {sprite.decal ? 0 : out, out, top}});
    }
    const double widest = std::max(pose.scale.y(), pose.scale.z());
    return (sprite.decal ? pose
                         : Pose{pose.position, Matrix3::Identity(), {1.3 * widest, 1.3 * widest, pose.scale.z()}})
        .toWorld(local);
}

void pickIn(const Prop& prop, const Ray& ray, double& reach, std::optional<Hit>& nearest) {
    if (const auto met = prop.mesh ? prop.mesh->hit(prop.meshPose.toLocal(ray), reach / prop.nearness) : std::nullopt) {
        reach = met->first * prop.nearness;
        nearest = Hit{prop.id, met->first, prop.meshPose.normalToWorld(met->second)};
    }
    const std::optional<Billboard> board = prop.billboard(ray.origin);
    for (std::size_t i = 1; board && prop.sprite && i < 3; ++i) {
        const auto& [a, b, c] = std::tie(board->corners[0], board->corners.at(i), board->corners.at(i + 1));
        const auto met = ray.toTriangle(vectorOf(a.position), vectorOf(b.position), vectorOf(c.position));
        if (!met || met->distance * prop.sprite->nearness >= reach) continue;
        const double u = a.u + (b.u - a.u) * met->towardB + (c.u - a.u) * met->towardC;
        const double v = a.v + (b.v - a.v) * met->towardB + (c.v - a.v) * met->towardC;
        if (alphaOf(board->texture->image().sample(u, v)) < 128) continue;
        reach = met->distance * prop.sprite->nearness;
        nearest = Hit{prop.id, met->distance,
                      prop.sprite->decal ? vectorOf(board->normal) : Vector3(-ray.direction.normalized())};
    }
}

}  // namespace

double MeshSource::baseOf(const Object& object) const {
    const ThingType& type = assets.definitions.thing(object.thingType());
    const SectorId sector = type.hangs ? topology.sectorAt(object.at) : SectorId();
    if (sector) return plane(sector, FlatKind::Ceiling).heightAt(object.at) - type.height - object.height;
    return (object.parent ? poseOf(topology, object.parent).position.z() : groundUnder(topology, object)) +
           object.height;
}

ModelLook lookOf(const Extras& model, const Assets& assets) {
    using Normals = ModelLook::Normals;
    const Properties values = assets.definitions.properties(component::kModel, model);
    const Name texture(values.text(property::kTexture));
    const std::string normals = values.text(property::kNormals);
    const Normals shading = [&]() -> Normals {
        if (normals == "flat") return Normals::Flat;
        return normals == "smooth" ? Normals::Smooth : Normals::Own;
    }();
    ModelLook look{values.text(property::kFile),
                   values.number(property::kUnit),
                   values.text(property::kUp) == "z",
                   shading,
                   texture.empty() ? nullptr : &assets.textures.get(texture, TextureUse::Wall),
                   values.text(property::kMapping) == "box",
                   values.text(property::kAnimation),
                   values.text(property::kSource)};
    look.mirrored = values.flag(property::kMirrored);
    std::istringstream hidden(lowerCase(values.text(property::kHiddenParts)));
    for (std::string part; std::getline(hidden, part, ',');) {
        if (!trimmed(part).empty()) look.hidden.emplace_back(trimmed(part));
    }
    if (!look.isScripted()) return look;
    look.unit = 1;
    look.zUp = true;
    for (const auto& [key, value] : model) {
        if (key.text().starts_with(kParameterPrefix))
            look.parameters[key.text().substr(kParameterPrefix.size())] = value;
    }
    return look;
}

const Texture& pictureOf(const Extras& sprite, const Assets& assets) {
    const std::string file = sprite.text(property::kFile);
    return file.empty() ? assets.textures.get(Name(sprite.text(property::kTexture)), TextureUse::Wall)
                        : assets.models.picture(file);
}

Prop::Prop(const MeshSource& source, ObjectId object) : id(object), pose(poseOf(source.topology, object)) {
    const Object& record = source.level().objects[id];
    const Definitions& definitions = source.assets.definitions;
    const ThingType& type = definitions.thing(record.thingType());
    if (type.hangs) pose.position.z() = source.baseOf(record);
    meshPose = pose;
    const SectorId home = source.topology.sectorAt(record.at);
    const Sector* sector = source.level().sectors.find(home);
    const auto outside = [&] {
        return static_cast<int>(definitions.properties(component::kEnvironment, source.level().settings->environment)
                                    .number(property::kOutsideLight));
    };
    const std::vector<SlabView> slabs = slabsIn(source.topology, home);
    const Illumination lit = sector ? source.illumination(home, lightSourceAt(slabs, record.at, pose.position.z() + 1))
                                    : Illumination{.light = outside(), .outdoors = true};
    exposure = {.light = lit.light, .outdoors = lit.outdoors, .relief = true, .fade = lit.fade};
    litBy = lit.giver;

    if (const Extras* model = record.component(component::kModel)) {
        mesh = source.assets.models.mesh(lookOf(*model, source.assets));
        tint = definitions.properties(component::kModel, *model).colour(property::kTint);
        nearness = nearnessOf(definitions.properties(component::kModel, *model).number(property::kPriority), id);
    } else if (type.model) {
        mesh = meshOf(*type.model, source.assets);
        if (mesh) meshPose = poseWith(*type.model, type, record, pose);
    }
    if (const Extras* own = record.component(component::kSprite)) {
        sprite = spriteOf(*own, source.assets, id);
    } else if (const SpriteLibrary::Views* views = mesh ? nullptr : spriteViewsOf(type, source.assets)) {
        sprite = Sprite{*views};
        pose.scale = pose.scale.cwiseProduct(scaleOf(type, record));
    }
    tint = multiplied(tint, lit.tint);
    if (sprite) sprite->tint = multiplied(sprite->tint, lit.tint);
    light = lightOf(type, record, pose.position, exposure.light);
    if (record.component(component::kLight)) light = lampOf(source, id, pose);
    if (!mesh && !sprite) {
        // Half its real size, so that a crowd of things leaves the level in sight.
        const double across = record.thing ? std::min(type.radius, type.height) * 0.7 : 8;
        mesh = ModelLibrary::marker();
        meshPose.scale = {across, across, record.thing ? std::max(12.0, type.height / (type.isStart() ? 4 : 2)) : 10};
        tint = markerOf(record, definitions).colour;
    }
    if (mesh) bounds = meshPose.toWorld(mesh->bounds);
    if (sprite) bounds.add(reachOf(*sprite, pose));
    tracing = tracingOf(record, pose, source.assets, bounds);
    settleLighting(*this, source, home);
}

std::optional<Billboard> Prop::billboard(const Vector3& eye) const {
    if (!sprite) return std::nullopt;
    const Vector3 toEye = eye - pose.position;
    const double across = toEye.head<2>().norm();
    const double bearing = std::atan2(toEye.y(), toEye.x()) * 180 / std::numbers::pi;
    const double facing = std::atan2(pose.rotation(1, 0), pose.rotation(0, 0)) * 180 / std::numbers::pi;
    const SpriteView& view = sprite->views.at(std::lround((bearing - facing) / 45) & 7);
    const double top = view.bottom + view.texture->height();
    if (!sprite->decal && across < 12 && toEye.z() > 0 && toEye.z() < (top + 8) * pose.scale.z()) return std::nullopt;

    // Upright from the side, and leaning back from above, so that it never vanishes edge-on.
    const double lean = std::max(0.0, std::atan2(toEye.z(), across) * 180 / std::numbers::pi - 35);
    const Pose sheet = sprite->decal ? pose : Pose{pose.position, rotationOf({bearing, lean}), pose.scale};
    Billboard board{.texture = view.texture, .normal = sprite->decal ? floatsOf(pose.rotation.col(0)) : Float3{}};
    for (std::size_t i = 0; i < 4; ++i) {
        const bool right = i == 1 || i == 2;
        // Just inside the picture, so that its far edge does not show along the near one.
        board.corners.at(i) = {
            floatsOf(sheet.toWorld(Vector3(0, view.left + right * view.texture->width(), i < 2 ? view.bottom : top))),
            right != view.flipped ? 0.999F : 0.001F, i < 2 ? 0.999F : 0.001F};
    }
    return board;
}

const Prop* Props::find(ObjectId id) const {
    const auto found = props_.find(id);
    return found == props_.end() ? nullptr : &found->second;
}

std::vector<PointLight> Props::lights() const {
    std::vector<PointLight> all;
    for (const auto& [id, light] : lights_) {
        if (isOnAtRest(light.style) && !light.isCarried) all.push_back(light);
    }
    return all;
}

std::vector<CarriedLamp> Props::carriedLamps() const {
    std::vector<CarriedLamp> all;
    for (const auto& [id, light] : lights_) {
        if (isOnAtRest(light.style) && light.isCarried) all.push_back(light.carried());
    }
    return all;
}

std::vector<const Prop*> Props::within(const std::function<bool(const Bounds&)>& accept) const {
    std::vector<const Prop*> found;
    tree_.search(accept, [&](std::uint32_t index) {
        if (!containsSorted(loose_, indexed_[index].id)) found.push_back(&indexed_[index]);
    });
    for (const ObjectId id : loose_) {
        if (const Prop* prop = find(id); prop && accept(prop->bounds)) found.push_back(prop);
    }
    std::sort(found.begin(), found.end(), [](const Prop* a, const Prop* b) { return a->id < b->id; });
    return found;
}

void Props::change(std::vector<Prop> made, const std::vector<ObjectId>& gone) {
    const std::size_t mostLoose = 64 + indexed_.size() / 16;
    for (const ObjectId id : gone) {
        if (props_.erase(id) > 0) loose_.push_back(id);
        lights_.erase(id);
    }
    for (Prop& prop : made) {
        loose_.push_back(prop.id);
        lights_.erase(prop.id);
        if (prop.light) lights_[prop.id] = *prop.light;
        props_.insert_or_assign(loose_.back(), std::move(prop));
    }
    sortUnique(loose_);
    if (loose_.size() <= mostLoose) return;
    loose_.clear();
    indexed_.clear();
    std::vector<BoundsTree::Item> items;
    for (const auto& [id, prop] : props_) {
        items.push_back({prop.bounds, static_cast<std::uint32_t>(indexed_.size())});
        indexed_.push_back(prop);
    }
    tree_ = BoundsTree(std::move(items));
}

std::optional<Hit> Props::pick(const Ray& ray, double reach, const Filter& wanted) const {
    // A prop counts as a little nearer than it is, so boxes a little farther off still matter.
    constexpr double kLeeway = 1.01;
    std::optional<Hit> nearest;
    double searched = reach * kLeeway;
    const auto attempt = [&](const Prop& prop) {
        if (!wanted || wanted(prop)) pickIn(prop, ray, reach, nearest);
        searched = reach * kLeeway;
    };
    tree_.along(ray, searched, [&](std::uint32_t index) {
        if (!containsSorted(loose_, indexed_[index].id)) attempt(indexed_[index]);
    });
    for (const ObjectId id : loose_) {
        if (const Prop* prop = find(id)) attempt(*prop);
    }
    return nearest;
}

}  // namespace merlon
