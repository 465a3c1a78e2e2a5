#include "core/compile/world_draft.h"

#include <numbers>

#include "core/base/text.h"
#include "core/base/words.h"
#include "core/compile/sim_world.h"
#include "core/level/paths.h"
#include "core/level/tags.h"

namespace merlon {

WorldDraft::WorldDraft(const Topology& topology, const Assets& assets, const PlayOptions& how)
    : source{topology, assets},
      level(topology.level()),
      definitions(assets.definitions),
      options(how),
      paths(pathsIn(level)) {
    for (const auto& [id, object] : level.objects) {
        const Extras* script = object.component(component::kScript);
        if (!isInPlay(object, options.skill)) continue;
        if (script) mentions.add(script->text(property::kSource));
        if (script || !object.name.empty()) named[lowerCase(nameOf(id))].push_back(id);
    }
}

std::int32_t WorldDraft::ownerOf(ObjectId id) const {
    while (id && !live.contains(id)) id = level.objects[id].parent;
    return id ? live.at(id) : sim::kNone;
}

std::string WorldDraft::nameOf(ObjectId id) const {
    const Name name = level.objects[id].name;
    return name.empty() ? "object " + std::to_string(id.value) : name.text();
}

std::int32_t WorldDraft::textOf(const std::string& text) {
    if (text.empty()) return sim::kNone;
    const auto [known, isNew] = texts_.try_emplace(text, world.texts.size());
    if (isNew) world.texts.push_back(text);
    return known->second;
}

std::int32_t WorldDraft::lockOf(const std::string& name, sim::Lock lock) {
    const auto [known, isNew] = locks_.try_emplace(name, world.locks.size());
    if (!isNew) return known->second;
    for (const std::vector<std::string>& group : lock.needs) {
        for (const std::string& item : group) textOf(item);
    }
    world.locks.push_back(std::move(lock));
    return known->second;
}

std::int32_t WorldDraft::lockNeeding(const std::string& item) {
    const std::string name = lowerCase(trimmed(item));
    return name.empty() ? sim::kNone : lockOf(name, {{{name}}, tr("You need the %1.", name)});
}

std::int32_t WorldDraft::lockNumbered(int number) {
    const auto found = definitions.game.locks.find(number);
    if (found == definitions.game.locks.end()) return sim::kNone;
    const GameConfig::Lock& lock = found->second;
    if (lock.needs.empty()) return lockNeeding(lock.item);
    if (lock.needs.size() == 1 && lock.needs[0].size() == 1) return lockNeeding(lock.needs[0][0]);
    return lockOf('#' + std::to_string(number), {lock.needs, tr("You need %1.", lowerCase(lock.name))});
}

std::int32_t WorldDraft::add(const sim::Action& action) {
    world.actions.push_back(action);
    return static_cast<std::int32_t>(world.actions.size()) - 1;
}

sim::Run WorldDraft::targetsOf(const std::vector<SectorId>& sectors) {
    const sim::Run run{static_cast<std::int32_t>(world.targets.size()), static_cast<std::int32_t>(sectors.size())};
    for (const SectorId sector : sectors) world.targets.push_back(simNumberOf(sector));
    return run;
}

sim::Run WorldDraft::sectorsTagged(int tag) {
    if (tagged_.empty()) {
        std::map<int, std::vector<SectorId>> sectors;
        for (const auto& [id, sector] : level.sectors) {
            for (const int own : tagsOf(sector)) sectors[own].push_back(id);
        }
        for (const auto& [own, ids] : sectors) tagged_[own] = targetsOf(ids);
        tagged_[0] = {};
    }
    return tagged_[tag];
}

sim::Vec WorldDraft::placeOf(ObjectId id) const {
    const Vector3 at = poseOf(source.topology, id).position;
    return {at.x(), at.y(), at.z()};
}

sim::Vec WorldDraft::headingOf(double degrees) {
    // Rounded, since the last bit of a sine differs between machines.
    constexpr double kSteps = 1 << 30;
    const double angle = degrees * std::numbers::pi / 180;
    return {std::round(std::cos(angle) * kSteps) / kSteps, std::round(std::sin(angle) * kSteps) / kSteps};
}

}  // namespace merlon
