#include "core/sim/campaign.h"

namespace merlon::sim {
namespace {

constexpr int kSaveVersion = 1;

/// A level without fights, or without some weapon, hands on what it could not hold.
bool isHandedOn(const Record& brought, const Game& game) {
    const Cast& cast = game.world().cast;
    const std::string& kind = textAt(brought, 0);
    const auto lacks = [&](const std::vector<std::string>& names) {
        return std::count(names.begin(), names.end(), textAt(brought, 1)) == 0;
    };
    if (kind == "weapon") return !cast.hasFights() || lacks(cast.weaponNames);
    if (kind == "counter") return !cast.hasFights() || lacks(cast.counterNames);
    return !cast.hasFights() && (kind == "health" || kind == "holding");
}

}  // namespace

std::optional<std::size_t> levelAfter(std::span<const std::string> levels, std::size_t from, const std::string& named) {
    const auto found = std::find(levels.begin(), levels.end(), named);
    if (found != levels.end() && !named.empty()) return found - levels.begin();
    return named == kTheEnd || from + 1 == levels.size() ? std::nullopt : std::optional(from + 1);
}

bool Campaign::leave(const Session& session) {
    const Game& game = session.game();
    const std::optional<std::size_t> next = levelAfter(levels_, level_, game.state().nextLevel);
    if (!next) return false;
    Records carried;
    std::copy_if(entry_.begin(), entry_.end(), std::back_inserter(carried),
                 [&](const Record& record) { return isHandedOn(record, game); });
    Records& memory = memories_[levels_[level_]] = {};
    for (Record& record : session.records()) {
        const bool staysBehind = !game.world().keepsItems && (record[0] == "item" || record[0] == "form");
        if (!staysBehind && record[0] != "player" && record[0] != "power")
            (isCarried(record) ? carried : memory).push_back(std::move(record));
    }
    level_ = *next;
    entry_ = std::move(carried);
    if (const auto known = memories_.find(levels_[level_]); known != memories_.end()) {
        entry_.insert(entry_.end(), known->second.begin(), known->second.end());
        memories_.erase(known);
    }
    entry_.push_back({"arrival", game.state().nextPlace});
    restartLevel();
    return true;
}

void Campaign::note(const Session& session) {
    const bool hasNewCheckpoint = std::exchange(fallback_, session.fallback()) != session.fallback();
    if (session.game().isAtRest()) {
        now_ = session.records();
    } else if (hasNewCheckpoint || session.game().isPlayerDead()) {
        now_ = fallback_;
    }
}

std::string Campaign::saved() const {
    std::string text = textOf({{"merlon-save", std::to_string(kSaveVersion)}, {"level", levels_[level_]}});
    text += "#now\n" + textOf(now_) + "#checkpoint\n" + textOf(fallback_) + "#entry\n" + textOf(entry_);
    for (const auto& [name, records] : memories_) text += textOf({{"#memory", name}}) + textOf(records);
    return text;
}

std::optional<Campaign> Campaign::fromSave(std::vector<std::string> levels, std::string_view text) {
    const Records records = recordsIn(text);
    if (records.size() < 2 || records[0][0] != "merlon-save" || numberAt(records[0], 1) > kSaveVersion)
        return std::nullopt;
    const auto level =
        static_cast<std::size_t>(std::find(levels.begin(), levels.end(), textAt(records[1], 1)) - levels.begin());
    if (level == levels.size()) return std::nullopt;
    Campaign campaign(std::move(levels), level);
    Records* part = nullptr;
    for (const Record& record : records) {
        if (record[0] == "#now") part = &campaign.now_;
        if (record[0] == "#checkpoint") part = &campaign.fallback_;
        if (record[0] == "#entry") part = &campaign.entry_;
        if (record[0] == "#memory") part = &campaign.memories_[textAt(record, 1)];
        if (part && !record[0].starts_with('#')) part->push_back(record);
    }
    return campaign;
}

std::vector<std::string> tallyOf(const Game& game) {
    const World& world = game.world();
    const State& state = game.state();
    if (!world.cast.hasFights()) return {};
    const auto isEnemy = [&](const Spawn& spawn) {
        return world.cast.actors[spawn.type].side == ActorType::kEnemy && world.cast.actors[spawn.type].walks.count > 0;
    };
    const auto hasComeOn = [&](const Spawn& spawn) {
        return spawn.owner == kNone || state.objects[spawn.owner].entity != kNone;
    };
    const auto enemies = std::count_if(world.spawns.begin(), world.spawns.end(),
                                       [&](const Spawn& spawn) { return isEnemy(spawn) && hasComeOn(spawn); });
    const auto left = std::count_if(state.entities.begin(), state.entities.end(), [&](const Entity& entity) {
        return entity.spawn != kNone && entity.health > 0 && isEnemy(world.spawns[entity.spawn]);
    });
    const auto secrets = std::count_if(world.sectors.begin(), world.sectors.end(), [&](const Sector& sector) {
        return world.effects[sector.effect].traits & Effect::kSecret;
    });
    const auto found = std::count_if(state.sectors.begin(), state.sectors.end(),
                                     [](const SectorState& sector) { return sector.isFound; });
    std::vector<std::string> lines;
    if (enemies > 0) lines.push_back("Enemies: " + std::to_string(enemies - left) + " of " + std::to_string(enemies));
    if (secrets > 0) lines.push_back("Secrets: " + std::to_string(found) + " of " + std::to_string(secrets));
    const std::int32_t seconds = state.tic / kTicsASecond;
    if (!lines.empty())
        lines.push_back("Time: " + std::to_string(seconds / 60) + (seconds % 60 < 10 ? ":0" : ":") +
                        std::to_string(seconds % 60));
    return lines;
}

std::vector<std::string> inventoryOf(const Game& game) {
    const Cast& cast = game.world().cast;
    const State& state = game.state();
    std::vector<std::string> lines;
    for (std::size_t i = 0; i < state.arms.owned.size(); ++i) {
        if (!state.arms.owned[i]) continue;
        const std::int32_t ammunition = cast.weapons[i].ammunition;
        lines.push_back(std::to_string(cast.weapons[i].slot) + ". " + cast.weaponNames[i]);
        if (ammunition != kNone) lines.back() += " (" + std::to_string(state.arms.counters[ammunition]) + ")";
    }
    std::stable_sort(lines.begin(), lines.end());
    for (const std::string& item : state.items) lines.push_back(labelOf(state, item));
    return lines;
}

}  // namespace merlon::sim
