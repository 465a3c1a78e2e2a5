#include "core/base/text.h"
#include "core/base/words.h"
#include "core/checks/finders.h"
#include "core/checks/model_size.h"
#include "core/scene/props.h"
#include "core/script/value.h"

namespace merlon {
namespace {

/// Makes one problem of all the objects that have the same thing to say.
class Tally {
public:
    void add(Problem::Kind kind, const std::string& message, ObjectId id, Point at, const std::string& fix = {}) {
        found_
            .try_emplace(message, Problem{kind,
                                          kind == Problem::Kind::MissingFile || kind == Problem::Kind::ScriptError,
                                          message,
                                          at,
                                          {},
                                          fix})
            .first->second.items.emplace_back(id);
    }
    void appendTo(std::vector<Problem>& problems) const {
        for (const auto& [message, problem] : found_) problems.push_back(problem);
    }

private:
    std::map<std::string, Problem> found_;
};

std::vector<std::string> soundFaultsOf(std::string_view type, const Extras& properties, const Assets& assets) {
    std::vector<std::string> faults;
    for (const auto& [key, value] : properties) {
        const std::string name = namesASound(type, key.text()) ? properties.text(key.text()) : "";
        if (!trimmed(name).empty() && !assets.sounds.get(name).problem.empty())
            faults.push_back(tr("Sound %1: %2", name, assets.sounds.get(name).problem));
    }
    return faults;
}

}  // namespace

std::vector<Problem> findFileProblems(const Level& level, const Assets& assets) {
    using Kind = Problem::Kind;
    Tally tally;
    for (const auto& [id, object] : level.objects) {
        for (const auto& [type, properties] : *object.components) {
            for (const std::string& fault : soundFaultsOf(type.text(), properties, assets))
                tally.add(Kind::MissingFile, fault, id, object.at);
        }
        if (const Extras* sprite = object.component(component::kSprite);
            sprite && !pictureOf(*sprite, assets).problem().empty()) {
            const std::string name = sprite->text(sprite->text(property::kFile).empty() ? "texture" : "file");
            tally.add(Kind::MissingFile, tr("Sprite %1: %2", name, pictureOf(*sprite, assets).problem()), id,
                      object.at);
        }
        const Extras* model = object.component(component::kModel);
        if (!model) continue;
        const ModelLook look = lookOf(*model, assets);
        const ModelMeshPtr mesh = assets.models.mesh(look);
        const std::string& name = look.source.empty() ? look.file : object.name.text();
        if (!mesh->problem.empty())
            tally.add(script::placeIn(mesh->problem) ? Kind::ScriptError : Kind::MissingFile,
                      tr("Model %1: %2", name, mesh->problem), id, object.at);
        std::vector<std::string> gaps = mesh->model->warnings;
        if (look.texture && !look.texture->problem().empty())
            gaps.push_back(tr("no resource has its texture %1", model->text(property::kTexture)));
        if (mesh->problem.empty() && !look.animation.empty() && !mesh->isAnimated())
            gaps.push_back(tr("it has no animation %1", look.animation));
        const std::vector<Model::Group> pieces =
            look.hidden.empty() ? std::vector<Model::Group>() : mesh->model->namedPieces();
        for (const std::string& part : look.hidden) {
            if (mesh->problem.empty() && std::ranges::count(pieces, part, &Model::Group::name) == 0)
                gaps.push_back(tr("it has no part %1", part));
        }
        for (const std::string& gap : gaps)
            tally.add(Kind::IncompleteModel, tr("Model %1: %2", name, gap), id, object.at);
    }
    std::vector<Problem> problems;
    tally.appendTo(problems);
    for (const std::string& fault : soundFaultsOf(component::kEnvironment, level.settings->environment, assets))
        problems.push_back({Kind::MissingFile, /*isError=*/true, fault});
    if (const std::string panorama = level.settings->environment.text(property::kPanorama);
        !panorama.empty() && !assets.textures.contains(Name(panorama)))
        problems.push_back({Kind::MissingFile, /*isError=*/false, tr("No resource has the panorama %1", panorama)});
    return problems;
}

void findModelProblems(const Topology& topology, const Assets& assets, std::vector<Problem>& problems) {
    for (Problem& problem : findFileProblems(topology.level(), assets)) problems.push_back(std::move(problem));
    Tally tally;
    for (const auto& [id, object] : topology.level().objects) {
        if (!betterUnitFor(object, assets)) continue;
        const ModelMeshPtr mesh = assets.models.mesh(lookOf(*object.component(component::kModel), assets));
        const std::string name = mesh->look.file.substr(mesh->look.file.rfind('/') + 1);
        tally.add(Problem::Kind::ModelSize,
                  tr("Model %1 is %2 units across, and the player 56 high", name, figure(mesh->bounds.longestSide())),
                  id, object.at, tr("Rescale it"));
    }
    tally.appendTo(problems);
}

}  // namespace merlon
