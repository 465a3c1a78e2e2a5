#include "core/storage/trust.h"

#include <QFileInfo>

#include "core/base/sorted.h"
#include "core/base/text.h"
#include "core/formats/registry.h"
#include "core/formats/wad/wad.h"
#include "core/storage/files.h"
#include "core/storage/model_files.h"
#include "core/storage/project.h"
#include "core/storage/resources.h"

namespace merlon {
namespace {

struct FreeGame {
    /// The lump by which engines know it.
    std::string_view mark;
    const char* project;
    const char* years;
};
constexpr std::array<FreeGame, 3> kFreeGames{
    {{"FREEDOOM", "Freedoom", "2001-2024"}, {"FREEDM", "Freedoom", "2001-2024"}, {"BLASPHEM", "Blasphemer", "2021"}}};

/// Null for any other file.
const FreeGame* freeGameIn(const std::string& path) {
    Result<std::string> bytes = isGameFile(path) ? readFile(path) : Error();
    const Result<Wad> wad = bytes ? Wad::parse(*std::move(bytes)) : Error();
    for (const FreeGame& game : kFreeGames) {
        if (wad && wad->find(game.mark)) return &game;
    }
    return nullptr;
}

std::string realFolderOf(const std::string& file) {
    return QFileInfo(QString::fromStdString(realPath(file))).path().toStdString();
}

}  // namespace

Trust Trust::everything() {
    Trust trust;
    trust.everything_ = true;
    return trust;
}

void Trust::addInput(const std::string& file) {
    if (file.empty()) return;
    places_.push_back(realFolderOf(file));
    if (const Result<std::string> project = findProject(file); project && !project->empty())
        places_.push_back(realFolderOf(*project));
}

void Trust::addNamed(const std::string& path) {
    const bool hasParts = isModelFile(path) || formatOf(path) == Format::Merlon || formatOf(path) == Format::Json;
    places_.push_back(hasParts && QFileInfo(QString::fromStdString(path)).isFile() ? realFolderOf(path)
                                                                                   : realPath(path));
}

void Trust::add(const std::string& path) {
    addNamed(path);
    games_.push_back(realPath(path));
}

Status Trust::check(std::vector<std::string> files) const {
    if (everything_) return {};
    sortUnique(files);
    std::vector<std::string> strange;
    std::vector<std::string> games;
    for (const std::string& file : files) {
        const std::string real = realPath(file);
        if (real.starts_with(':') || !fileExists(real)) continue;
        if (isGameFile(real)) {
            if (std::find(games_.begin(), games_.end(), real) == games_.end() && !freeGameIn(real))
                games.push_back(real);
        } else if (std::none_of(places_.begin(), places_.end(),
                                [&](const auto& place) { return liesIn(real, place); })) {
            strange.push_back(real);
        }
    }
    sortUnique(strange);
    std::string message = "it would give away what has not been trusted (see --trust):";
    for (const std::string& file : strange) message += "\n  " + file + ", which is outside the level's folder";
    for (const std::string& game : games)
        message += "\n  the art of " + game + ", which is not known to be a free game";
    strange.insert(strange.end(), games.begin(), games.end());
    if (strange.empty()) return {};
    if (onRefusal) onRefusal(strange);
    return Error{message};
}

std::string licencesFor(std::vector<std::string> files) {
    sortUnique(files);
    std::vector<std::string> licences;
    for (const std::string& file : files) {
        if (const FreeGame* game = freeGameIn(file)) {
            const QString terms = QString::fromStdString(*readFile(":/licences/free-game.txt"));
            licences.push_back(std::string("Some of the art is from ") + game->project + ", under this licence:\n\n" +
                               terms.arg(game->project, game->years).toStdString());
        }
    }
    sortUnique(licences);
    std::string all;
    for (const std::string& licence : licences) all += licence + '\n';
    return all;
}

}  // namespace merlon
