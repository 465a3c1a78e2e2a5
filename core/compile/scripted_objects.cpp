#include "core/compile/scripted_objects.h"

#include "core/compile/sim_world.h"
#include "core/level/tags.h"
#include "core/script/tokens.h"
#include "core/topology/poses.h"

namespace merlon {

void Mentions::add(std::string_view source) {
    const Result<std::vector<script::Token>> tokens = script::tokensOf(source);
    if (!tokens) return;
    for (const script::Token& token : *tokens)
        (token.kind == script::Token::kText ? texts : names).insert(script::lowered(token.text));
}

bool Mentions::mayCall(const sim::Cue& cue, sim::Cue::Verb verb) const {
    static constexpr std::array kVerbs{"open", "close", "teleport"};
    // A name may be put together, as in "door" + 2, and a tag may be worked out.
    const std::string stem = cue.name.substr(0, cue.name.find_last_not_of("0123456789") + 1);
    return names.contains(kVerbs.at(verb)) &&
           (stem.empty() || texts.contains(cue.name) || texts.contains(stem) || names.contains("me"));
}

void addScriptedObjects(WorldDraft& draft) {
    using sim::Action;
    const MeshSource& source = draft.source;
    const Level& level = draft.level;
    sim::World& world = draft.world;
    Mentions mentions;
    for (const auto& [id, object] : level.objects) {
        const Extras* own = object.component(component::kScript);
        if (!own || own->text(property::kSource).empty() || !isInPlay(object, draft.options.skill)) continue;
        const Properties values = source.assets.definitions.properties(component::kScript, *own);
        world.scripts.push_back({{draft.placeOf(id), values.number(property::kRadius), values.number(property::kHeight),
                                  static_cast<std::int32_t>(id.value)},
                                 object.name.empty() ? "object " + std::to_string(id.value) : object.name.text(),
                                 values.text(property::kSource)});
        mentions.add(world.scripts.back().source);
        if (!object.component(component::kModel)) continue;
        const Prop prop(source, id);
        double girth = 0;
        for (int corner = 0; corner < 4 && !prop.bounds.empty(); ++corner)
            girth =
                std::max(girth, (cornerOf(prop.bounds, corner) - prop.pose.position).head<2>().cwiseAbs().maxCoeff());
        world.scripts.back().frame.girth = static_cast<std::int32_t>(std::min(girth, 8192.0));
    }
    if (world.scripts.empty()) return;

    std::map<std::string, std::pair<ObjectId, std::set<SectorId>>> named;
    for (const auto& [id, object] : level.objects) {
        if (object.name.empty()) continue;
        auto& [first, sectors] = named[script::lowered(object.name.text())];
        if (!first) first = id;
        if (const SectorId sector = source.topology.sectorAt(object.at)) sectors.insert(sector);
    }
    for (const auto& [id, sector] : level.sectors) {
        for (const int tag : tagsOf(sector)) named[std::to_string(tag)].second.insert(id);
    }
    for (const auto& [name, found] : named) {
        const auto& [object, sectors] = found;
        sim::Cue& cue = world.cues.emplace_back(sim::Cue{name});
        if (object)
            cue.actions[sim::Cue::kTeleport] =
                draft.add({.kind = Action::kTeleport, .to = draft.placeOf(object), .facing = draft.facingOf(object)});
        for (const sim::Cue::Verb verb : {sim::Cue::kOpen, sim::Cue::kClose}) {
            if (sectors.empty() || !mentions.mayCall(cue, verb)) continue;
            const bool opens = verb == sim::Cue::kOpen;
            cue.actions.at(verb) = draft.add({.kind = Action::kMove,
                                              .part = sim::kCeiling,
                                              .goal = opens ? Action::kLowestCeiling : Action::kOwnFloor,
                                              .by = opens ? -4.0 : 0.0,
                                              .speed = 2,
                                              .causes = 0,
                                              .targets = draft.targetsOf({sectors.begin(), sectors.end()})});
        }
    }
    world.finish = draft.add({.kind = Action::kExit});
}

}  // namespace merlon
