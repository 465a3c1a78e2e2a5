#include "core/compile/scripted_objects.h"

#include "core/base/text.h"
#include "core/compile/moving_objects.h"
#include "core/compile/sim_world.h"
#include "core/level/tags.h"

namespace merlon {
namespace {

void addScript(WorldDraft& draft, ObjectId id, const Properties& values) {
    sim::Scripted::Frame frame{.at = draft.placeOf(id),
                               .radius = values.number(property::kRadius),
                               .height = values.number(property::kHeight),
                               .object = static_cast<std::int32_t>(id.value),
                               .owner = draft.ownerOf(id)};
    if (draft.level.objects[id].component(component::kModel)) {
        const Prop prop(draft.source, id);
        double girth = 0;
        for (int corner = 0; corner < 4 && !prop.bounds.empty(); ++corner)
            girth =
                std::max(girth, (cornerOf(prop.bounds, corner) - prop.pose.position).head<2>().cwiseAbs().maxCoeff());
        frame.girth = static_cast<std::int32_t>(std::min(girth, 8192.0));
    }
    draft.world.scripts.push_back({frame, draft.nameOf(id), values.text(property::kSource)});
}

void addAnimations(WorldDraft& draft, OwnCast& cast, ObjectId id) {
    const Extras* model = draft.level.objects[id].component(component::kModel);
    if (!model || !draft.mentions.words.contains("animate")) return;
    const ModelMeshPtr mesh = draft.source.assets.models.mesh(lookOf(*model, draft.source.assets));
    for (const Rig::Animation& animation : mesh->model->rig.animations) {
        const std::string name = lowerCase(animation.name);
        if (!name.empty() && draft.mentions.maySay(name))
            draft.world.animations.push_back(
                {draft.live.at(id), draft.textOf(name), cast.likenessOf(id, animation.name)});
    }
}

void aimAtObjects(WorldDraft& draft, OwnCast& cast, const std::vector<ObjectId>& objects, sim::Cue& cue) {
    cue.actions[sim::Cue::kTeleport] = draft.add(
        {.kind = sim::Action::kTeleport, .to = draft.placeOf(objects[0]), .facing = draft.facingOf(objects[0])});
    for (const ObjectId id : objects) {
        if (!draft.live.contains(id)) continue;
        cue.objects.push_back(draft.live[id]);
        addAnimations(draft, cast, id);
    }
    const std::vector<sim::Emitter>& emitters = draft.world.emitters;
    const auto own = std::ranges::lower_bound(emitters, objects[0].value, {}, [](const sim::Emitter& emitter) {
        return static_cast<std::uint32_t>(emitter.object);
    });
    if (own != emitters.end() && ObjectId(own->object) == objects[0])
        cue.emitter = static_cast<std::int32_t>(own - emitters.begin());
}

}  // namespace

void addScriptedObjects(WorldDraft& draft, OwnCast& cast) {
    for (const auto& [id, object] : draft.level.objects) {
        const Extras* own = object.component(component::kScript);
        if (own && !own->text(property::kSource).empty() && isInPlay(object, draft.options.skill))
            addScript(draft, id, draft.definitions.properties(component::kScript, *own));
    }
    if (draft.world.scripts.empty()) return;

    const bool spawns = draft.mentions.words.contains("spawn");
    std::set<std::string> names = spawns ? draft.mentions.texts : std::set<std::string>();
    for (const auto& [name, objects] : draft.named) names.insert(name);
    for (const auto& [id, sector] : draft.level.sectors) {
        for (const int tag : tagsOf(sector)) names.insert(std::to_string(tag));
    }
    for (const std::string& name : names) {
        sim::Cue cue{name};
        if (const auto found = draft.named.find(name); found != draft.named.end())
            aimAtObjects(draft, cast, found->second, cue);
        for (const sim::Cue::Verb verb : {sim::Cue::kOpen, sim::Cue::kClose}) {
            if (draft.mentions.mayCall(cue, verb))
                cue.actions.at(verb) = addOpening(draft, name, verb == sim::Cue::kOpen ? 1 : -1);
        }
        if (spawns && (draft.mentions.maySay(name) || !cue.objects.empty())) {
            const std::int32_t own = cue.objects.empty() ? sim::kNone : draft.world.objects[cue.objects[0]].spawn;
            cue.type = own == sim::kNone ? cast.typeNamed(name) : draft.world.spawns[own].type;
        }
        draft.world.cues.push_back(std::move(cue));
    }
    draft.world.finish = draft.add({.kind = sim::Action::kExit});
}

}  // namespace merlon
