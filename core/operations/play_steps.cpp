#include "core/operations/play_steps.h"

#include <nlohmann/json.hpp>

#include "core/compile/scripted_play.h"
#include "core/formats/json/fields.h"
#include "core/formats/refusal.h"
#include "core/operations/operations.h"

namespace merlon {
namespace {

using Step = std::function<void()>;

Json roundedJson(double number) { return jsonNumber(std::round(number * 100) / 100); }
Json positionJson(const sim::Vec& at) { return {roundedJson(at.x), roundedJson(at.y), roundedJson(at.z)}; }

Json reportOf(const Level& level, const sim::Game& game) {
    const sim::World& world = game.world();
    const sim::State& state = game.state();
    Json report{{"position", positionJson(game.player().feet)},
                {"health", nullptr},
                {"items", state.items},
                {"finished", state.finished},
                {"actors", Json::array()},
                {"sectors", Json::array()}};
    if (world.cast.hasFights()) {
        report["health"] = std::max(0, game.player().health);
        report["armour"] = state.arms.counters[sim::kArmour];
    }
    for (const sim::Entity& entity : state.entities) {
        if (entity.isPlayer() || world.cast.actors[entity.type].health == 0) continue;
        Json actor{{"position", positionJson(entity.feet)},
                   {"health", entity.health},
                   {"name", world.cast.actorNames[entity.type]}};
        if (entity.spawn != sim::kNone && world.spawns[entity.spawn].thing != 0)
            actor["thing"] = world.spawns[entity.spawn].thing;
        report["actors"].push_back(std::move(actor));
    }
    for (const auto& [id, sector] : level.sectors) {
        const auto number = static_cast<std::int32_t>(id.value);
        const sim::SectorState& now = state.sectors[id.value];
        report["sectors"].push_back({{"floor", roundedJson(game.collisionWorld().heightOf(number, sim::kFloor))},
                                     {"ceiling", roundedJson(game.collisionWorld().heightOf(number, sim::kCeiling))},
                                     {"floor-texture", world.flats[now.textures[sim::kFloor]]},
                                     {"light", std::lround(now.light)},
                                     {"special", world.effects[now.effect].number}});
    }
    return report;
}

Step stepFrom(JsonFields in, ScriptedPlayer& player, Step report) {
    constexpr double kLongestWait = 3600;
    static constexpr std::array<std::string_view, 7> kVerbs{"walk", "face", "use", "fire", "weapon", "wait", "report"};
    const std::string_view verb = kVerbs.at(in["do"].choice(kVerbs));
    Step step = std::move(report);
    if (verb == "walk") step = [&player, to = in["to"].point()] { player.walkTo(to); };
    if (verb == "face" && in.find("thing")) step = [&player, type = in["thing"].whole()] { player.faceThing(type); };
    if (verb == "face" && !in.find("thing")) step = [&player, at = in["at"].point()] { player.face(at); };
    if (verb == "use") step = [&player] { player.use(); };
    if (verb == "fire") step = [&player] { player.fire(); };
    if (verb == "weapon") step = [&player, slot = in["slot"].whole()] { player.chooseWeapon(slot); };
    if (verb == "wait") {
        const double seconds = in["seconds"].number();
        if (seconds < 0 || seconds > kLongestWait) in["seconds"].refuse("from 0 to 3600");
        step = [&player, seconds] { player.wait(seconds); };
    }
    in.finish();
    return step;
}

}  // namespace

Status playSteps(const Level& level, sim::World world, std::string_view steps,
                 const std::function<void(const std::string&)>& report) {
    sim::Game game(std::move(world));
    ScriptedPlayer player(game);
    std::vector<Step> all;
    for (const auto& [number, line] : operationLines(steps)) {
        try {
            const Json json = parseJson(line);
            all.push_back(stepFrom(JsonFields(JsonField(json, "the step")), player,
                                   [&] { report(jsonDump(reportOf(level, game))); }));
        } catch (const Refusal& refusal) {
            return Error{refusal.what()}.in("line " + std::to_string(number));
        }
    }
    for (const Step& step : all) step();
    return {};
}

}  // namespace merlon
