#include "core/export/model/glb_extras.h"

#include "core/edit/objects/objects.h"
#include "core/sim/goals.h"

namespace merlon {
namespace {

tinygltf::Value valueOf(const Value& value) {
    if (const auto* text = std::get_if<std::string>(&value)) return tinygltf::Value(gltfText(*text));
    const std::optional<double> number = numberIn(value);
    return number ? tinygltf::Value(*number) : tinygltf::Value(value == Value(true));
}

void addAction(const Action& action, tinygltf::Value::Object& extras) {
    if (action.special != 0) extras["special"] = tinygltf::Value(action.special);
    for (std::size_t i = 0; i < action.args.size(); ++i) {
        if (action.args.at(i) != 0) extras["arg" + std::to_string(i)] = tinygltf::Value(action.args.at(i));
    }
}

template <class Texts>
tinygltf::Value listOf(const Texts& texts) {
    tinygltf::Value::Array list;
    for (const std::string& text : texts) list.emplace_back(gltfText(text));
    return tinygltf::Value(std::move(list));
}

void addPlay(const sim::World& world, const sim::Action& action, tinygltf::Value::Object& extras) {
    std::vector<std::string> causes;
    for (const auto& [cause, word] : {std::pair(sim::Action::kPlayerUses, "use"),
                                      {sim::Action::kPlayerCrosses, "cross"},
                                      {sim::Action::kPlayerBumps, "bump"},
                                      {sim::Action::kPlayerShoots, "shoot"}}) {
        if (action.causes & cause) causes.emplace_back(word);
    }
    if (!causes.empty() && !action.worksFromTheStart()) extras["on"] = listOf(causes);
    extras["repeats"] = tinygltf::Value(action.repeats != 0);
    if (action.kind == sim::Action::kExit) extras["exit"] = tinygltf::Value(true);
    if (action.lock == sim::kNone) return;
    tinygltf::Value::Array needs;
    for (const std::vector<std::string>& anyOf : world.locks[action.lock].needs) needs.push_back(listOf(anyOf));
    extras["needs"] = tinygltf::Value(std::move(needs));
}

}  // namespace

tinygltf::Value propertiesOf(const std::string& type, Extras values, const Definitions& definitions) {
    if (const auto known = definitions.components.find(type); known != definitions.components.end()) {
        for (const PropertyType& property : known->second.properties)
            values.set(property.key, Properties(known->second, values).value(property.key));
    }

    tinygltf::Value::Object all;
    for (const auto& [key, value] : values) {
        const std::string text = values.text(key.text());
        all[key.text()] = valueOf(holdsAPath(type, key.text(), text) ? Value(text.substr(text.rfind('/') + 1)) : value);
    }
    return all.empty() ? tinygltf::Value(true) : tinygltf::Value(std::move(all));
}

tinygltf::Value extrasOf(const Object& object, const Definitions& definitions) {
    tinygltf::Value::Object extras;
    for (const auto& [key, value] : object.extras) extras[key.text()] = valueOf(value);
    for (const auto& [type, properties] : *object.components)
        extras[type.text()] = propertiesOf(type.text(), properties, definitions);
    if (!object.thing) return extras.empty() ? tinygltf::Value() : tinygltf::Value(std::move(extras));
    const Thing& thing = *object.thing;
    extras["type"] = tinygltf::Value(thing.type);
    extras["angle"] = tinygltf::Value(object.angle);
    if (thing.tag != 0) extras["id"] = tinygltf::Value(thing.tag);
    addAction(thing.action, extras);
    for (std::size_t i = 0; i < kThingFlagNames.size(); ++i) {
        if (thing.flags >> i & 1) extras[std::string(kThingFlagNames.at(i))] = tinygltf::Value(true);
    }
    return tinygltf::Value(std::move(extras));
}

tinygltf::Value extrasOf(const LevelPart& part, const Level& level) {
    if (part.kind < LevelPart::Kind::Slab) return {};
    const Sector& sector = level.sectors[SectorId(part.id)];
    tinygltf::Value::Object extras{{"solid", tinygltf::Value(part.isSolid)}};
    if (sector.tag != 0) extras["tag"] = tinygltf::Value(sector.tag);
    if (sector.slab)
        extras["slab"] = tinygltf::Value(std::string(kSlabKindNames.at(static_cast<std::size_t>(sector.slab->kind))));
    return tinygltf::Value(std::move(extras));
}

std::vector<tinygltf::Node> actionNodesOf(const Scene& scene, const sim::World& world, std::span<const LevelPart> parts,
                                          double unitsPerMetre) {
    const Level& level = scene.topology().level();
    const sim::CollisionWorld space(
        sim::World{.sectors = world.sectors, .slabs = world.slabs, .walls = world.walls, .effects = world.effects});
    std::map<std::int32_t, std::vector<std::string>> movers;
    for (const LevelPart& part : parts) {
        if (!part.motion.empty()) movers[static_cast<std::int32_t>(part.id)].push_back(part.name());
    }
    std::vector<tinygltf::Node> nodes;
    for (const auto& [id, wall] : level.walls) {
        const std::int32_t first = world.walls[id.value].action;
        const SectorId sector = level.sectorOn({id, Facing::Front});
        if (first == sim::kNone || !sector) continue;
        tinygltf::Value::Object extras;
        addAction(wall.action, extras);
        if (wall.tag != 0) extras["tag"] = tinygltf::Value(wall.tag);
        addPlay(world, world.actions[first], extras);
        std::set<std::string> moved;
        for (std::int32_t next = first; next != sim::kNone; next = world.actions[next].next) {
            if (!world.actions[next].movesSectors()) continue;
            for (const std::int32_t target : world.targetsOf(world.actions[next])) {
                for (const std::int32_t own : sectorsMovedBy(space, world.actions[next], target))
                    moved.insert(movers[own].begin(), movers[own].end());
            }
        }
        if (!moved.empty()) extras["moves"] = listOf(moved);
        const auto [from, to] = level.segment(id);
        const Vector3 way = lifted(to - from, 0);
        extras["width"] = tinygltf::Value(way.norm() / unitsPerMetre);
        const Vector3 foot = lifted(from, scene.source().height(sector, FlatKind::Floor, from)) + way / 2;
        // Its x runs along the wall, which turns its z to the wall's front.
        const double halfTurn = std::atan2(way.y(), way.x()) / 2;
        tinygltf::Node& node = nodes.emplace_back();
        node.name = "Action " + std::to_string(id.value);
        node.translation = {foot.x() / unitsPerMetre, foot.z() / unitsPerMetre, (0 - foot.y()) / unitsPerMetre};
        node.rotation = {0, std::sin(halfTurn), 0, std::cos(halfTurn)};
        node.extras = tinygltf::Value(std::move(extras));
    }
    return nodes;
}

}  // namespace merlon
