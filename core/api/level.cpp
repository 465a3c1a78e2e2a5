#include "core/api/merlon/level.h"

#include "core/base/text.h"
#include "core/checks/problems.h"
#include "core/edit/build/properties.h"
#include "core/edit/objects/objects.h"
#include "core/edit/terrain/outdoors.h"
#include "core/formats/registry.h"
#include "core/operations/operations.h"
#include "core/storage/asset_loading.h"
#include "core/storage/files.h"
#include "core/storage/publishing.h"
#include "core/storage/resources.h"
#include "core/topology/layers.h"
#include "core/topology/poses.h"
#include "core/topology/queries.h"

namespace merlon::api {
namespace {

Result<merlon::Point> pointOf(Point point) {
    if (const std::optional<merlon::Point> checked = checkedPoint(point.x, point.y)) return *checked;
    return Error{"a point's coordinates must be numbers in the range of ±" + numberText(kCoordinateRange)};
}

Point inUnits(merlon::Point point) { return {toUnits(point.x), toUnits(point.y)}; }
int numberOf(SectorId id) { return id ? static_cast<int>(id.value) : kNoSector; }

AssetsPtr assetsOf(const merlon::Level& level) {
    Warnings unheeded;
    return loadAssets(level, unheeded);
}

}  // namespace

struct Level::State {
    Topology topology;
    /// As they were when the level was opened, which is enough for editing.
    AssetsPtr assets;
    Trust trust;
    /// The file that it was opened from.
    std::string source;

    /// Takes the result of an edit, unless it has failed or has touched what is locked.
    static Status advance(std::shared_ptr<const State>& state, Result<Topology> edited) {
        if (!edited) return edited.error();
        if (Status allowed = checkLocks(state->topology, edited->level()); !allowed) return allowed;
        State next = *state;
        next.topology = *std::move(edited);
        state = std::make_shared<State>(std::move(next));
        return {};
    }
};

Level::Level() : state_(std::make_shared<State>(State{{}, assetsOf({})})) {}

Result<Level> Level::open(const std::string& path, const std::string& map, const std::vector<std::string>& resources) {
    const Result<merlon::Level> read = openLevel(path, {map, resources});
    if (!read) return read.error();
    Level level;
    State state{Topology(*read), assetsOf(*read)};
    state.source = absolutePath(path);
    state.trust.addInput(path);
    for (const std::string& resource : resources) state.trust.addNamed(resource);
    level.state_ = std::make_shared<State>(std::move(state));
    return level;
}

Status Level::drawWalls(const std::vector<Point>& points, bool close) {
    Stroke stroke{.closed = close};
    for (const Point point : points) {
        const Result<merlon::Point> checked = pointOf(point);
        if (!checked) return checked.error();
        stroke.points.push_back(*checked);
    }
    return State::advance(state_, drawOutdoors(state_->topology, stroke, Outdoors::Building));
}

Status Level::setHeights(Point at, double floor, double ceiling) {
    const Result<merlon::Point> point = pointOf(at);
    if (!point) return point.error();
    if (!std::isfinite(floor) || !std::isfinite(ceiling)) return Error{"the floor and the ceiling must be numbers"};
    const SectorId id = sectorTouching(state_->topology, *point);
    if (!id) return Error{"there is no sector at " + pointText(*point)};
    return State::advance(state_, changeSectors(state_->topology, {id}, [&](merlon::Sector& sector) {
                              sector.floor.moveTo(floor);
                              sector.ceiling.moveTo(ceiling);
                          }));
}

Status Level::placeThing(int type, Point at, double angle) {
    const Result<merlon::Point> point = pointOf(at);
    if (!point) return point.error();
    constexpr double kLargestAngle = 1e9;
    if (!(std::abs(angle) <= kLargestAngle)) return Error{"the angle must be a number"};
    const Topology& before = state_->topology;
    Object thing = newThing(before.level(), type, {});
    thing.angle = angle;
    return State::advance(state_, placeObjectAt(before, std::move(thing), lifted(*point, groundUnder(before, *point))));
}

Status Level::apply(const std::string& operation) {
    State next = *state_;
    Result<Outcome> outcome = runOperation(operation, next.topology, *next.assets, {.trust = &next.trust});
    if (!outcome) return outcome.error();
    auto* topology = std::get_if<Topology>(&*outcome);
    if (!topology) return Error{"a level has no history: keep a copy of it to go back to"};
    if (needsOtherAssets(next.topology.level(), topology->level())) next.assets = assetsOf(topology->level());
    next.topology = std::move(*topology);
    state_ = std::make_shared<State>(std::move(next));
    return {};
}

void Level::trust(const std::string& path) {
    State next = *state_;
    next.trust.add(path);
    state_ = std::make_shared<State>(std::move(next));
}

std::vector<Wall> Level::walls() const {
    const merlon::Level& level = state_->topology.level();
    std::vector<Wall> all;
    for (const auto& [id, wall] : level.walls) {
        all.push_back({static_cast<int>(id.value), inUnits(level.segment(id).from), inUnits(level.segment(id).to),
                       numberOf(level.sectorOn({id, Facing::Front})), numberOf(level.sectorOn({id, Facing::Back}))});
    }
    return all;
}

std::vector<Sector> Level::sectors() const {
    std::vector<Sector> all;
    for (const auto& [id, sector] : state_->topology.level().sectors) {
        if (sector.slab) continue;
        all.push_back({numberOf(id), sector.floor.height, sector.ceiling.height, sector.light,
                       sector.floor.texture.text(), sector.ceiling.texture.text()});
    }
    return all;
}

int Level::sectorAt(Point point) const {
    const std::optional<merlon::Point> checked = checkedPoint(point.x, point.y);
    return checked ? numberOf(state_->topology.sectorAt(*checked)) : kNoSector;
}

std::vector<Problem> Level::problems() const {
    std::vector<Problem> all;
    for (const merlon::Problem& problem : findProblems(state_->topology, *assetsOf(state_->topology.level())))
        all.push_back({std::string(problem.kindName()), problem.isError, problem.message, inUnits(problem.at)});
    return all;
}

Result<std::vector<std::string>> Level::save(const std::string& path) const {
    const merlon::Level& level = state_->topology.level();
    Warnings warnings;
    if (isUsedAs(formatOf(path), kPublishedGame)) {
        const std::string title = stemOf(path);
        const Result<std::string> sizes =
            publish(path, {{title, level}}, {.title = title, .trust = state_->trust}, warnings);
        if (!sizes) return sizes.error();
        return warnings;
    }
    if (!isUsedAs(formatOf(path), kModelExport))
        return saveLevel(path, level, {.trust = state_->trust, .source = state_->source});
    const AssetsPtr assets = loadAssets(level, warnings);
    checkTextures(level, *assets, warnings);
    const Result<Warnings> lost = exportModel(path, Scene(state_->topology, assets), {.trust = state_->trust});
    if (!lost) return lost.error();
    warnings.insert(warnings.end(), lost->begin(), lost->end());
    return warnings;
}

const char* version() { return MERLON_VERSION; }

}  // namespace merlon::api
