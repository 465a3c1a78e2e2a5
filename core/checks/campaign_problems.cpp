#include "core/checks/campaign_problems.h"

#include "core/base/text.h"
#include "core/base/words.h"
#include "core/checks/finders.h"
#include "core/sim/campaign.h"

namespace merlon {
namespace {

/// In a level in which the search found no footing, such as one of tiles alone, the player is taken to get on.
std::set<std::pair<std::string, std::string>> exitsOf(const Reach& reach) {
    return reach.faces.empty() ? std::set<std::pair<std::string, std::string>>{{}} : reach.exits;
}

bool hasObjectNamed(const Level& level, const std::string& name) {
    for (const auto& [id, object] : level.objects) {
        if (lowerCase(trimmed(object.name.text())) == name) return true;
    }
    return false;
}

}  // namespace

std::vector<std::vector<Problem>> findCampaignProblems(std::span<const Scene> scenes,
                                                       std::span<const std::string> names) {
    std::vector<Arrivals> arrivals(scenes.size(), {.places = {}});
    std::vector<Reach> reaches(scenes.size());
    arrivals.at(0) = {};
    bool ends = false;
    for (std::set<std::size_t> waiting{0}; !waiting.empty();) {
        const std::size_t level = waiting.extract(waiting.begin()).value();
        const Reach& reach = reaches[level] =
            reachInChecks(scenes[level].topology(), *scenes[level].assets(), arrivals[level]);
        for (const auto& [named, place] : exitsOf(reach)) {
            const std::optional<std::size_t> next = sim::levelAfter(names, level, named);
            ends |= !next;
            if (!next) continue;
            Arrivals more = arrivals[*next];
            more.places.insert(place);
            if (scenes[level].assets()->definitions.game.isMerlons()) {
                more.items.insert(reach.items.begin(), reach.items.end());
                more.items.insert(arrivals[level].items.begin(), arrivals[level].items.end());
            }
            if (std::exchange(arrivals[*next], more) != more) waiting.insert(*next);
        }
    }
    std::vector<std::vector<Problem>> problems(scenes.size());
    for (std::size_t level = 0; level < scenes.size(); ++level) {
        const auto warn = [&](const std::string& message) {
            problems[level].push_back({Problem::Kind::Unreachable, /*isError=*/false, message});
        };
        if (arrivals[level].places.empty()) warn(tr("No exit that the player can reach leads to this level"));
        addReachProblems(scenes[level].topology(), reaches[level], problems[level]);
        for (const auto& [named, place] : reaches[level].exits) {
            const std::optional<std::size_t> next = sim::levelAfter(names, level, named);
            if (!named.empty() && named != sim::kTheEnd && std::ranges::count(names, named) == 0) {
                warn(tr("An exit leads to the level “%1”, but the game has only %2", named,
                        listed({names.begin(), names.end()})));
            } else if (next && !place.empty() && !hasObjectNamed(scenes[*next].topology().level(), place)) {
                warn(tr("An exit leads to “%1” in %2, but no object there has that name", place, names[*next]));
            }
        }
        if (level == 0 && !ends && scenes.size() > 1) warn(tr("No way through the levels ends the game"));
    }
    return problems;
}

}  // namespace merlon
