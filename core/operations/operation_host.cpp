#include "core/operations/operation_host.h"

#include <QDir>
#include <QFileInfo>

#include "core/base/text.h"
#include "core/checks/problems.h"
#include "core/formats/registry.h"
#include "core/storage/files.h"
#include "core/storage/level_io.h"
#include "core/storage/model_files.h"
#include "core/storage/resources.h"

namespace merlon {
namespace {

Result<Topology> fix(const Topology& before, const Assets& assets, const std::string& kind, std::optional<Point> near) {
    const auto& names = Problem::kKindNames;
    if (!kind.empty() && std::find(names.begin(), names.end(), lowerCase(kind)) == names.end()) {
        return Error{R"("kind" must be one of )" + listed({names.begin(), names.end()}, names.size()) + ", not " +
                     kind};
    }
    // One fix can bring another problem to light, as mended walls do their sectors.
    constexpr int kMostPasses = 8;
    Result<Topology> after = before;
    for (int pass = 0; pass < kMostPasses && after; ++pass) {
        std::vector<Problem> problems = findProblems(*after, assets);
        std::erase_if(problems, [&](const Problem& problem) {
            return problem.fix.empty() || (!kind.empty() && problem.kindName() != lowerCase(kind));
        });
        if (problems.empty()) break;
        if (near) {
            const auto nearer = [&](const Problem& a, const Problem& b) {
                return distance(a.at, *near) < distance(b.at, *near);
            };
            return fixProblems(before, assets, {*std::min_element(problems.begin(), problems.end(), nearer)});
        }
        after = fixProblems(*after, assets, problems);
    }
    return after;
}

}  // namespace

OperationHost operationHost(const std::string& operationsFile, Trust* trust, double unitsPerMetre) {
    const auto locate = [trust,
                         folder = QFileInfo(QString::fromStdString(operationsFile)).dir()](const std::string& path) {
        const QString beside = folder.filePath(QString::fromStdString(path));
        std::string found = absolutePath(QFileInfo::exists(beside) ? beside.toStdString() : path);
        if (trust && !path.empty()) trust->addNamed(found);
        return found;
    };
    const auto object = [unitsPerMetre](const std::string& path) {
        Object made = objectFor(path);
        if (const Extras* model = made.component(component::kModel); model && formatOf(path) != Format::Basic) {
            Extras scaled = *model;
            scaled.setNumber(property::kUnit, unitsPerMetre, kDefaultUnitsPerMetre);
            made.setComponent(component::kModel, scaled);
        }
        return made;
    };
    return {[locate](const std::string& path) { return openLevel(locate(path)); },
            locate,
            object,
            fix,
            [](const std::string& path) { return readFile(path); },
            {},
            {},
            [locate](const Level& level, const std::string& path) {
                return path.empty() ? doomPaletteFor(level) : paletteIn(locate(path));
            }};
}

}  // namespace merlon
