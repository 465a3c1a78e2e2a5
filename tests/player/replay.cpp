#include <QCoreApplication>
#include <fstream>
#include <iomanip>
#include <random>
#include <sstream>

#include "core/compile/guests.h"
#include "core/compile/sim_world.h"
#include "core/sim/campaign.h"
#include "core/storage/asset_loading.h"
#include "core/storage/level_io.h"
#include "core/storage/project.h"
#include "core/storage/publishing.h"
#include "tests/player/bot.h"

namespace merlon {
namespace {

sim::Session sessionIn(const Level& level, const PlayOptions& options = {}) {
    Warnings unheeded;
    return {worldOf(Topology(level), *loadAssets(level, unheeded), options), {}};
}

void wander(Bot& bot) {
    std::mt19937 dice(7);
    sim::Input input;
    for (int tic = 0; tic < 5000; ++tic) {
        const double angle = static_cast<double>(dice() % 6283) / 1000;
        if (tic % 30 == 0)
            input = {2 * std::cos(angle), 2 * std::sin(angle), std::cos(angle), std::sin(angle), dice() % 4 == 0};
        input.use = tic % 10 == 0;
        input.rise = tic % 200 < 50 ? -1 : 0;
        input.fire = tic % 70 < 20;
        bot.step(input);
    }
}

int replayLevel(const std::vector<std::string>& arguments) {
    const Result<Level> level = openLevel(arguments.at(0), {arguments.at(1)});
    if (!level) return 2;
    sim::Session session = sessionIn(*level);
    Bot bot(session);
    if (arguments.size() == 2) wander(bot);
    for (std::size_t i = 2; i + 1 < arguments.size(); i += 2) {
        bot.goTo({1.0 * std::stoi(arguments[i]), 1.0 * std::stoi(arguments[i + 1]), -kHeightRange});
        bot.use();
    }
    return arguments.size() == 2 || session.game().state().finished ? 0 : 1;
}

/// Up to an exit or a `reload`. Returns false when the bot dies or is stuck, or the route ends too soon.
bool followRoute(sim::Session& session, std::istream& route) {
    constexpr double kSwordsReach = 80;
    Bot bot(session);
    bot.reach = kSwordsReach;
    for (std::string line; std::getline(route, line) && line != "reload";) {
        std::string verb;
        double x = 0;
        double y = 0;
        std::istringstream(line) >> verb >> x >> y;
        if (verb == "go" && !bot.goTo({x, y, -kHeightRange})) {
            const sim::Entity& player = session.game().player();
            std::cerr << line << ": ended at " << player.feet.x << ' ' << player.feet.y << " with " << player.health;
            return false;
        }
        if (verb == "use") {
            bot.face({x, y});
            bot.use();
        }
        if (verb == "loot") bot.loot();
        if (verb == "answer") bot.step({}, static_cast<int>(x));
        if (verb == "wait") bot.wait(static_cast<int>(x * sim::kTicsASecond));
        if (session.game().state().finished) break;
    }
    return static_cast<bool>(route);
}

int replayGame(const std::string& path, std::ifstream route) {
    const Result<Project> project = openProject(path);
    if (!project) return 2;
    std::vector<Level> levels;
    std::vector<std::string> names;
    std::vector<Object> guests;
    for (const Project::Entry& entry : project->levels) {
        const Result<Level> level = openLevel(entry.file, {entry.map});
        if (!level) return 2;
        gatherWeapons(levels.emplace_back(*level), guests);
        names.push_back(nameInCampaign(entry.file, entry.map));
    }
    sim::Campaign campaign(names);
    for (char before = '[';; before = ',') {
        std::cout << before;
        sim::Session session = sessionIn(withGuests(levels[campaign.level()], guests), {.isInCampaign = true});
        campaign.enter(session);
        if (!followRoute(session, route)) return 1;
        if (!session.game().state().finished) {
            campaign.note(session);
            campaign = sim::Campaign::fromSave(names, campaign.saved()).value();
        } else if (!campaign.leave(session)) {
            std::cout << ']';
            return 0;
        }
    }
}

}  // namespace

}  // namespace merlon

// usage: replay LEVEL MAP [X Y]...
// Prints a seeded run through the level, or with points a fight along them, which fails unless it ends at an exit.
//
// usage: replay PROJECT --route FILE
// Prints a list of runs, each up to an exit or a reload, and fails unless they end the game. The lines of FILE are
// `go X Y`, `use X Y`, `answer N`, `loot`, `wait SECONDS` and `reload`; any other is a comment.
int main(int argc, char** argv) try {
    const QCoreApplication application(argc, argv);
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    std::cout << std::setprecision(17);
    if (arguments.size() == 3 && arguments[1] == "--route")
        return merlon::replayGame(arguments[0], std::ifstream(arguments[2]));
    return arguments.size() >= 2 ? merlon::replayLevel(arguments) : 2;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
