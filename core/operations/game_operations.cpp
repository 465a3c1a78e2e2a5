#include "core/base/text.h"
#include "core/formats/refusal.h"
#include "core/operations/call.h"
#include "core/storage/acs.h"
#include "core/storage/level_io.h"
#include "core/storage/resources.h"

namespace merlon {
namespace {

Result<Topology> setGame(const Call& call) {
    Level level = call.level();
    if (const auto resources = call.in.find("resources")) {
        Settings settings = *level.settings;
        settings.resources.clear();
        for (const JsonField& name : resources->list()) {
            if (const Result<Archive> archive = openResource(settings.resources.emplace_back(call.pathOf(name)));
                !archive)
                return archive.error();
        }
        level.settings = std::move(settings);
    }
    if (const auto map = call.in.find("map")) {
        Origin origin = *level.origin;
        origin.mapName = upperCase(trimmed(map->text()));
        level.origin = std::move(origin);
    }
    const auto format = call.in.find("format");
    if (format || call.in.find("game")) {
        Losses losses;
        level = orRefuse(forGame(
            level, call.valueOr("game", call.assets.definitions.game.name),
            format ? std::optional(static_cast<MapFormat>(format->choice(kMapFormatNames))) : std::nullopt, losses));
        if (format && level.origin->format != static_cast<MapFormat>(format->choice(kMapFormatNames)))
            format->refuse("one that the game has");
        for (const Loss& loss : losses) call.warn(level.origin->mapName, loss.message);
    }
    return Topology(std::move(level));
}

Result<Topology> setAcs(const Call& call) {
    if (!call.assets.definitions.game.holds(Feature::Acs, call.level().origin->format))
        return Error{"a level of this game and format has no ACS"};
    const auto file = call.in.find("file");
    return call.topology.updated(
        withAcsSource(call.level(), file ? decodedText(call.file(*file).bytes) : call.in["source"].text()));
}

}  // namespace

OperationTable gameOperations() { return {{"set-game", setGame}, {"set-acs", setAcs}}; }

}  // namespace merlon
