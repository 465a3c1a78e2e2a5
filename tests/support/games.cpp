#include "tests/support/games.h"

#include <QDir>
#include <filesystem>

#include "core/checks/problems.h"
#include "core/operations/operations.h"
#include "core/storage/asset_loading.h"
#include "tests/support/source_path.h"

namespace merlon {

AssetsPtr assetsOf(const Level& level) {
    Warnings unheeded;
    return loadAssets(level, unheeded);
}

Topology levelFor(const OpenOptions& options, const std::vector<std::string>& operations) {
    Topology level(must(newLevel(options)));
    const AssetsPtr assets = assetsOf(level.level());
    for (const std::string& line : operations)
        level = std::get<Topology>(must(runOperation(replaced(line, "'", "\""), level, *assets)));
    return level;
}

std::vector<std::string> complaintsAbout(const Topology& level) {
    std::vector<std::string> messages;
    for (const Problem& problem : findProblems(level, *assetsOf(level.level()))) messages.push_back(problem.message);
    return messages;
}

std::string copyFoundry(const Scratch& scratch, const std::string& name) {
    std::filesystem::copy(QDir(sourcePath("tests/fixtures/foundry").c_str()).filesystemPath(),
                          QDir(scratch.path(name).c_str()).filesystemPath(), std::filesystem::copy_options::recursive);
    return scratch.path(name + "/foundry.merlonproject");
}

}  // namespace merlon
