#include "app/cli/commands.h"

#include <iostream>
#include <nlohmann/json.hpp>
#include <thread>

#include "app/cli/terminal.h"
#include "core/base/text.h"
#include "core/base/words.h"
#include "core/checks/problems.h"
#include "core/compile/scripted_walk.h"
#include "core/editor/document.h"
#include "core/editor/viewpoints.h"
#include "core/formats/json/fields.h"
#include "core/formats/registry.h"
#include "core/operations/operations.h"
#include "core/operations/play_steps.h"
#include "core/storage/acs.h"
#include "core/storage/asset_loading.h"
#include "core/storage/files.h"
#include "core/storage/pictures.h"
#include "core/storage/project.h"
#include "core/storage/publishing.h"
#include "core/storage/resources.h"
#include "core/storage/wad_saving.h"
#include "core/terrain/sampling.h"

namespace merlon::cli {
namespace {

void warn(const std::string& file, const Warnings& warnings) {
    for (const std::string& warning : warnings) std::cerr << "merlon-cli: warning: " << file << ": " << warning << '\n';
}

Result<std::string> fileOrInput(const std::string& path) {
    return path == "-" ? std::string(std::istreambuf_iterator<char>(std::cin), {}) : readFile(path);
}

/// Warns of what is lost in translating it for another game.
Result<Level> opened(const std::string& path, OpenOptions options) {
    Losses losses;
    options.losses = &losses;
    Result<Level> level = openLevel(path, options);
    for (const Loss& loss : losses) warn(path, {loss.message});
    return level;
}

/// Loads the level's assets and warns of what is missing from them.
AssetsPtr checkedAssets(const std::string& file, const Level& level) {
    Warnings warnings;
    AssetsPtr assets = loadAssets(level, warnings);
    checkTextures(level, *assets, warnings);
    for (const Problem& problem : findFileProblems(level, *assets)) warnings.push_back(problem.message);
    warn(file, warnings);
    return assets;
}

Json jsonOf(Point point) {
    return {jsonNumber(parseNumber(coordinateText(point.x)).value_or(0)),
            jsonNumber(parseNumber(coordinateText(point.y)).value_or(0))};
}

std::string described(const Terrain& terrain) {
    const auto [low, high] = rangeIn(terrain, terrain.samples.whole());
    return tr("%1 by %2 samples, %3 apart, from %4 to %5 high", terrain.samples.columns(), terrain.samples.rows(),
              toUnits(terrain.cell), std::round(low), std::round(high));
}

Json jsonOf(const Terrain& terrain) {
    const auto [low, high] = rangeIn(terrain, terrain.samples.whole());
    return {{"columns", terrain.samples.columns()},
            {"rows", terrain.samples.rows()},
            {"min", jsonNumber(low)},
            {"max", jsonNumber(high)},
            {"mean", jsonNumber(meanHeight(terrain))},
            {"at", jsonOf(terrain.origin)},
            {"cell", jsonNumber(toUnits(terrain.cell))}};
}

/// What the command itself names. An edit that has no level for its input has its operations.
Trust trustOf(const Arguments& arguments) {
    Trust trust;
    trust.addInput(arguments.input.empty() && arguments.operations != "-" ? arguments.operations : arguments.input);
    for (const std::string& path : arguments.open.resources) trust.addNamed(path);
    for (const std::string& path : arguments.open.trusted) trust.add(path);
    return trust;
}

SaveOptions saveOptionsOf(const Arguments& arguments, const Trust& trust = {}) {
    return {.map = arguments.outputMap,
            .format = arguments.format,
            .nodes = !arguments.noNodes,
            .trust = trust,
            .source = arguments.input,
            .onlyMap = arguments.onlyMap};
}

Result<int> write(const Arguments& arguments, Level level, const Trust& trust) {
    if (!arguments.acc.empty() && !acsSourceOf(level).empty()) {
        Result<Level> compiled = withAcsCompiled(level, arguments.acc, arguments.input);
        if (!compiled) return compiled.error().in(arguments.input.empty() ? arguments.operations : arguments.input);
        level = *std::move(compiled);
    }
    const std::string& source = arguments.input.empty() ? arguments.output : arguments.input;
    if (formatOf(arguments.output) == Format::Png) {
        if (level.terrains.empty())
            return Error{"a .png holds a terrain's heights, and the level has no terrain; for a picture, use render"}
                .in(arguments.output);
        const Result<std::string> formula = exportHeights(arguments.output, (*level.terrains.begin()).second);
        if (!formula) return formula.error();
        if (level.terrains.size() > 1)
            warn(arguments.output, {"only the first of " + counted(level.terrains.size(), "terrain") + " is written"});
        std::cout << *formula << '\n';
        return 0;
    }
    if (isUsedAs(formatOf(arguments.output), kModelExport)) {
        const Scene scene(Topology(level), checkedAssets(source, level));
        const Result<Warnings> exported =
            exportModel(arguments.output, scene,
                        {arguments.open.unitsPerMetre, arguments.terrainError, arguments.collision, trust});
        if (!exported) return exported.error();
        warn(arguments.output, *exported);
        return 0;
    }
    const Result<Warnings> saved = saveLevel(arguments.output, level, saveOptionsOf(arguments, trust));
    if (!saved) return saved.error();
    const auto hasComponents = [](const Level& own) {
        for (const auto& [id, object] : own.objects) {
            if (!object.components->empty()) return true;
        }
        return false;
    };
    // Saving a WAD has looked at them already.
    if (!holdsMaps(arguments.output) && (!level.settings->resources.empty() || hasComponents(level)))
        checkedAssets(source, level);
    warn(arguments.output, *saved);
    return 0;
}

}  // namespace

Result<int> info(const Arguments& arguments) {
    const Result<Level> level = opened(arguments.input, arguments.open);
    if (!level) return level.error();
    const Box bounds = level->bounds();
    const std::string_view format = kMapFormatNames.at(static_cast<int>(level->origin->format));
    const std::array<std::pair<std::string, std::size_t>, 6> counts{
        {{"vertices", level->vertices.size()},
         {"walls", level->walls.size()},
         {"sides", level->sides.size()},
         {"sectors", level->sectors.size() - level->slabCount()},
         {"slabs", level->slabCount()},
         {"objects", level->objects.size()}}};
    const std::string game = gameOf(*level)->game.name;
    std::vector<std::string> maps;
    if (holdsMaps(arguments.input)) {
        if (Result<WadContents> contents = inspectWad(arguments.input)) maps = std::move(contents->maps);
    }
    if (!arguments.json) {
        std::cout << "map: " << level->origin->mapName << " (" << format << ")\ngame: " << game << '\n';
        for (const auto& [name, count] : counts) std::cout << name << ": " << count << '\n';
        if (!bounds.empty())
            std::cout << "bounds: " << pointText(bounds.min) << " to " << pointText(bounds.max) << '\n';
        for (const auto& [id, terrain] : level->terrains) std::cout << "terrain: " << described(terrain) << '\n';
        if (maps.size() > 1) std::cout << "maps in the file: " << listed(maps, maps.size()) << '\n';
        return 0;
    }
    Json out{{"map", level->origin->mapName}, {"format", format}, {"game", game}};
    for (const auto& [name, count] : counts) out[name] = count;
    out["bounds"] = nullptr;
    if (!bounds.empty())
        out["bounds"] = {jsonOf(bounds.min)[0], jsonOf(bounds.min)[1], jsonOf(bounds.max)[0], jsonOf(bounds.max)[1]};
    out["terrain"] = Json::array();
    for (const auto& [id, terrain] : level->terrains) out["terrain"].push_back(jsonOf(terrain));
    out["maps"] = maps;
    std::cout << jsonDump(out) << '\n';
    return 0;
}

Result<int> check(const Arguments& arguments) {
    const Result<Level> level = opened(arguments.input, arguments.open);
    if (!level) return level.error();
    Warnings warnings;
    const AssetsPtr assets = loadAssets(*level, warnings);
    warn(arguments.input, warnings);
    std::size_t errors = 0;
    Json entries = Json::array();
    const Topology topology(*level);
    std::vector<Problem> problems = findProblems(topology, *assets);
    if (const bool isWad = holdsMaps(arguments.input); isWad || arguments.format) {
        for (Problem& loss : findWadProblems(topology, *assets, isWad ? arguments.input : "", saveOptionsOf(arguments)))
            problems.push_back(std::move(loss));
        std::stable_partition(problems.begin(), problems.end(), [](const Problem& problem) { return problem.isError; });
    }
    for (const Problem& problem : problems) {
        errors += problem.isError;
        const std::string_view severity = problem.isError ? "error" : "warning";
        if (arguments.json) {
            entries.push_back({{"kind", problem.kindName()},
                               {"severity", severity},
                               {"message", problem.message},
                               {"at", jsonOf(problem.at)}});
            if (!problem.fix.empty()) entries.back()["fix"] = problem.fix;
        } else {
            std::cout << arguments.input << ": " << severity << " at " << pointText(problem.at) << ": "
                      << problem.message << " [" << problem.kindName() << "]\n";
        }
    }
    if (arguments.json) {
        std::cout << jsonDump({{"problems", entries}}) << '\n';
    } else {
        std::cout << counted(errors, "error") << ", " << counted(problems.size() - errors, "warning") << '\n';
    }
    return errors > 0 ? 1 : 0;
}

Result<int> render(const Arguments& arguments) {
    const Result<Level> level = opened(arguments.input, arguments.open);
    if (!level) return level.error();
    const Scene scene(Topology(*level), checkedAssets(arguments.input, *level));
    PictureOptions options = arguments.picture;
    if (!arguments.plan && formatOf(arguments.output) != Format::Svg && !options.camera) {
        options.camera = openingView(scene, {.aspect = static_cast<double>(options.width) / options.height});
    }
    if (const Status written = savePicture(arguments.output, scene, options); !written) return written.error();
    return 0;
}

Result<int> walk(const Arguments& arguments) {
    const Result<Level> level = opened(arguments.input, arguments.open);
    if (!level) return level.error();
    Warnings unheeded;
    const Result<WalkResult> end = walkThrough(Topology(*level), *loadAssets(*level, unheeded), arguments.from,
                                               arguments.targets, arguments.uses, arguments.fromHeight);
    if (!end) return end.error().in(arguments.input);
    const Vector3 feet = (end->feet * 100).array().round() / 100;
    if (arguments.json) {
        const Json position{jsonNumber(feet.x()), jsonNumber(feet.y()), jsonNumber(feet.z())};
        std::cout << jsonDump({{"position", position}, {"reached", end->reached}}) << '\n';
    } else {
        std::cout << (end->reached ? "reached (" : "stuck at (")
                  << listed({numberText(feet.x()), numberText(feet.y()), numberText(feet.z())}) << ")\n";
    }
    return 0;
}

Result<int> play(const Arguments& arguments) {
    const Result<Level> level = opened(arguments.input, arguments.open);
    if (!level) return level.error();
    if (!level->playerStart()) return Error{"the level has no start for player 1"}.in(arguments.input);
    const Result<std::string> steps = fileOrInput(arguments.steps);
    if (!steps) return steps.error();
    Warnings unheeded;
    const Status played = playSteps(*level, worldOf(Topology(*level), *loadAssets(*level, unheeded), arguments.play),
                                    *steps, [](const std::string& report) { std::cout << report << '\n'; });
    if (!played) return played.error().in(arguments.steps);
    return 0;
}

Result<int> package(const Arguments& arguments) {
    std::vector<NamedLevel> levels;
    std::string title = arguments.title;
    FrontPage front;
    for (const std::string& path : arguments.levels) {
        const Result<Project> project =
            formatOf(path) == Format::Project ? openProject(path) : Project{.levels = {{path, arguments.open.map}}};
        if (!project) return project.error();
        if (project->levels.empty()) return Error{"the project has no levels"}.in(path);
        if (front == FrontPage()) front = project->front;
        if (title.empty()) title = project->title.empty() ? stemOf(path) : project->title;
        for (const auto& [file, map] : project->levels) {
            OpenOptions options = arguments.open;
            options.map = map;
            Result<Level> level = opened(file, options);
            if (!level) return level.error();
            levels.push_back({file, *std::move(level), file});
        }
    }
    Warnings warnings;
    ProgressLine line;
    const Result<std::string> sizes =
        publish(arguments.output, levels, {title, arguments.terrainError, trustOf(arguments), front}, warnings,
                [&line](double share) { return line.show(share); });
    line.clear();
    if (!sizes) return sizes.error();
    warn(arguments.output, warnings);
    std::cout << arguments.output << ": " << *sizes << '\n';
    return 0;
}

Result<int> convert(const Arguments& arguments) {
    const auto once = [&]() -> Result<int> {
        const Result<Level> level = opened(arguments.input, arguments.open);
        return level ? write(arguments, *level, trustOf(arguments)) : level.error();
    };
    if (!arguments.watch || !fileExists(arguments.input)) return once();
    if (realPath(arguments.input) == realPath(arguments.output))
        return Error{"it cannot be watched and written at once"}.in(arguments.input);
    // Editors save by replacing the file, which a watch on the file itself would not outlive.
    for (std::optional<std::int64_t> seen;; std::this_thread::sleep_for(std::chrono::milliseconds(200))) {
        const std::optional<std::int64_t> time = changeTimeOf(arguments.input);
        if (!time || std::exchange(seen, time) == time) continue;
        if (const Result<int> written = once()) {
            std::cout << "wrote " << arguments.output << std::endl;
        } else {
            std::cerr << "merlon-cli: " << written.error().message << '\n';
        }
    }
}

Result<int> edit(const Arguments& arguments) {
    Result<Level> level = arguments.input.empty() ? newLevel(arguments.open) : opened(arguments.input, arguments.open);
    if (!level) return level.error();
    const bool piped = arguments.operations == "-";
    const Result<std::string> bytes = fileOrInput(arguments.operations);
    if (!bytes) return bytes.error();

    Warnings unheeded;
    AssetsPtr assets = loadAssets(*level, unheeded);
    Level loadedFor = *level;
    Trust trust = trustOf(arguments);
    ProgressLine line;
    std::vector<FileWarning> warnings;
    const OperationContext context{.operationsFile = piped ? std::string() : arguments.operations,
                                   .trust = &trust,
                                   .warnings = &warnings,
                                   .unitsPerMetre = arguments.open.unitsPerMetre,
                                   .progress = [&line](double share) { return line.show(share); }};
    Document document(*std::move(level));
    for (const auto& [number, text] : operationLines(*bytes)) {
        if (needsOtherAssets(loadedFor, document.level())) assets = loadAssets(loadedFor = document.level(), unheeded);
        Result<Outcome> outcome = runOperation(text, document.committed(), *assets, context);
        line.clear();
        for (const FileWarning& warning : std::exchange(warnings, {})) warn(warning.path, {warning.text});
        if (!outcome) {
            // What the operation names may well be defined there.
            for (const std::string& fault : assets->brokenDefinitions) std::cerr << "merlon-cli: " << fault << '\n';
            return outcome.error().in((piped ? "<stdin>" : arguments.operations) + ":" + std::to_string(number));
        }
        if (auto* topology = std::get_if<Topology>(&*outcome)) {
            document.record({}, std::move(*topology));
        } else if (std::get<HistoryMove>(*outcome) == HistoryMove::Undo) {
            document.undo();
        } else {
            document.redo();
        }
    }
    return write(arguments, document.level(), trust);
}

}  // namespace merlon::cli
