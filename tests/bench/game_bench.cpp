#include <benchmark/benchmark.h>

#include <QDir>
#include <QTemporaryDir>

#include "core/formats/mods/mods.h"
#include "core/storage/files.h"
#include "core/storage/games.h"
#include "core/storage/resources.h"
#include "tests/bench/subject.h"

namespace merlon {
namespace {

/// All that the editor reads of games on its way to MAP12: Merlon's own for the empty level that it begins with, the
/// guess, that game, and the IWAD's DEHACKED.
void loadDefinitions(benchmark::State& state) {
    // Built-in games are read only once, unless there is a configuration beside the project.
    const QTemporaryDir folder;
    QDir(folder.path()).mkdir("games");
    if (!writeFile(folder.filePath("games/other.json").toStdString(), "{}"))
        return state.SkipWithError("no scratch folder");
    const std::string project = folder.filePath("a.merlonproject").toStdString();
    const std::array iwad{NamedArchive{"", orRefuse(openResource(findFreedoom("MAP12")))}};
    const Level& level = map12().topology().level();
    for ([[maybe_unused]] const auto step : state) {
        benchmark::DoNotOptimize(gameNamed("merlon", project));
        Definitions definitions = *orRefuse(gameNamed(leastGameFor(level, iwad), project));
        Warnings unheeded;
        readMods(iwad, definitions, unheeded);
    }
}
BENCHMARK(loadDefinitions)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace merlon
