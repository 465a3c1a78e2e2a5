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

/// What is kept of a level that the player comes to.
struct Visit {
    std::vector<Problem> problems;
    std::set<std::pair<std::string, std::string>> exits;
    /// Those of its objects, in lower case.
    std::set<std::string> names;

    Visit(const Topology& topology, const Reach& reach) : exits(reach.exits) {
        addReachProblems(topology, reach, problems);
        for (const auto& [id, object] : topology.level().objects) names.insert(lowerCase(trimmed(object.name.text())));
    }
};

}  // namespace

std::vector<std::vector<Problem>> findCampaignProblems(const SceneSource& sceneOf, std::span<const std::string> names) {
    std::vector<Arrivals> arrivals(names.size(), {.places = {}});
    std::map<std::size_t, Visit> visits;
    arrivals.at(0) = {};
    bool ends = false;
    for (std::set<std::size_t> waiting{0}; !waiting.empty();) {
        const std::size_t level = waiting.extract(waiting.begin()).value();
        const Scene& scene = sceneOf(level);
        const Reach reach = reachInChecks(scene.topology(), *scene.assets(), arrivals[level]);
        visits.insert_or_assign(level, Visit(scene.topology(), reach));
        for (const auto& [named, place] : exitsOf(reach)) {
            const std::optional<std::size_t> next = sim::levelAfter(names, level, named);
            ends |= !next;
            if (!next) continue;
            Arrivals more = arrivals[*next];
            more.places.insert(place);
            if (scene.assets()->definitions.game.isMerlons()) {
                more.items.insert(reach.items.begin(), reach.items.end());
                more.items.insert(arrivals[level].items.begin(), arrivals[level].items.end());
            }
            if (std::exchange(arrivals[*next], more) != more) waiting.insert(*next);
        }
    }
    std::vector<std::vector<Problem>> problems(names.size());
    for (std::size_t level = 0; level < names.size(); ++level) {
        const auto warn = [&](const std::string& message) {
            problems[level].push_back({Problem::Kind::Unreachable, /*isError=*/false, message});
        };
        if (!visits.contains(level)) {
            warn(tr("No exit that the player can reach leads to this level"));
            continue;
        }
        problems[level] = visits.at(level).problems;
        for (const auto& [named, place] : visits.at(level).exits) {
            const std::optional<std::size_t> next = sim::levelAfter(names, level, named);
            if (!named.empty() && named != sim::kTheEnd && std::ranges::count(names, named) == 0) {
                warn(tr("An exit leads to the level “%1”, but the game has only %2", named,
                        listed({names.begin(), names.end()})));
            } else if (next && !place.empty() && visits.contains(*next) && !visits.at(*next).names.contains(place)) {
                warn(tr("An exit leads to “%1” in %2, but no object there has that name", place, names[*next]));
            }
        }
        if (level == 0 && !ends && names.size() > 1) warn(tr("No way through the levels ends the game"));
    }
    return problems;
}

}  // namespace merlon
