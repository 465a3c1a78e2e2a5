#include "tests/support/playing.h"

#include "core/formats/json/json_line.h"

namespace merlon {

Topology hallFor(const std::string& game, const std::vector<std::string>& operations, std::optional<MapFormat> format) {
    std::vector<std::string> all{drawBox(0, 0, 768, 128), "{'op':'draw','points':[[256,128],[256,0]]}",
                                 "{'op':'draw','points':[[384,128],[384,0]]}",
                                 "{'op':'place','thing':1,'at':[64,64],'angle':0}"};
    all.insert(all.end(), operations.begin(), operations.end());
    return levelFor({.game = game, .format = format}, all);
}

std::string thingAt(int type, int x, int y) {
    return "{'op':'place','angle':180,'thing':" + std::to_string(type) + ",'at':[" + std::to_string(x) + "," +
           std::to_string(y) + "]}";
}

std::string presetAt(const std::string& type, const std::string& name, int x, int y, const std::string& components,
                     int angle) {
    return "{'op':'place','object':'" + type + "','name':'" + name + "','at':[" + std::to_string(x) + "," +
           std::to_string(y) + "],'angle':" + std::to_string(angle) + ",'components':{" + components + "}}";
}

std::string scriptOf(const std::string& source) {
    return presetAt("script", "director", 64, 64, "'script':{'source':" + jsonText(source) + "}");
}

std::string Played::said() const {
    return game.story().screen().lines.empty() ? "" : game.story().screen().lines.back();
}

bool Played::waitFor(const std::function<bool()>& holds, double seconds) {
    for (int tic = 0; tic < seconds * sim::kTicsASecond && !holds(); ++tic) player.wait(sim::kSeconds);
    return holds();
}

Played::Played(const Topology& level, const PlayOptions& options)
    : game(worldOf(level, *assetsOf(level.level()), options)) {}

const sim::Entity* Played::actor(const std::string& name) const {
    for (const sim::Entity& entity : game.state().entities) {
        if (entity.pose != sim::Entity::kGone && entity.type != sim::kNone &&
            game.world().cast.actorNames[entity.type] == name)
            return &entity;
    }
    return nullptr;
}

}  // namespace merlon
