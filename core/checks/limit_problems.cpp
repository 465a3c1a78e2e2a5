#include <numbers>
#include <set>

#include "core/base/words.h"
#include "core/checks/finders.h"
#include "core/game/links.h"
#include "core/game/wall_forms.h"

namespace merlon {
namespace {

/// Doom draws floors and ceilings that agree in all of these as one plane, at best.
using SeenPlane = std::tuple<double, Name, int>;

/// Where a ray next leaves the face, as a distance and the edge there; null for nowhere.
std::pair<double, const RingEdge*> exitOf(const Face& face, const Eigen::Vector2d& eye, const Eigen::Vector2d& way,
                                          double from) {
    std::pair<double, const RingEdge*> nearest(std::numeric_limits<double>::infinity(), nullptr);
    for (const RingPtr& ring : face.rings) {
        for (std::size_t i = 0; i < ring->edges.size(); ++i) {
            const auto [start, end] = ring->segment(i);
            const double ax = toUnits(start.x) - eye.x();
            const double ay = toUnits(start.y) - eye.y();
            const double bx = toUnits(end.x) - eye.x();
            const double by = toUnits(end.y) - eye.y();
            // The face is on the right of its edges, so one that leads out runs from the ray's left to its right.
            const double left = way.x() * ay - way.y() * ax;
            const double right = way.x() * by - way.y() * bx;
            if (left <= 0 || right > 0) continue;
            const double share = left / (left - right);
            const double distance = way.x() * std::lerp(ax, bx, share) + way.y() * std::lerp(ay, by, share);
            if (distance > from && distance < nearest.first) nearest = {distance, &ring->edges[i]};
        }
    }
    return nearest;
}

/// Those that a column of the screen shows, looking that way from there.
std::set<SeenPlane> planesAlong(const Topology& topology, Point at, const Eigen::Vector2d& way) {
    constexpr double kEyeHeight = 41;
    const Level& level = topology.level();
    const Sector* sector = &level.sectors[topology.sectorAt(at)];
    const double eye = sector->floor.height + kEyeHeight;
    // What is still open of the column, as rises to one unit ahead. These are for its edges, where it is narrowest.
    double top = 0.37;
    double bottom = -0.37;
    std::set<SeenPlane> planes;
    double distance = 0;
    for (FaceId face = topology.faceAt(at); sector && top > bottom;) {
        const auto [reach, edge] = exitOf(topology.face(face), lifted(at, 0).head<2>(), way, distance);
        if (!edge || !edge->side.wall) break;
        distance = reach;
        const auto rise = [&](const Flat& flat) { return (flat.height - eye) / distance; };
        const auto add = [&](const Flat& flat) {
            planes.insert(flat.isSky() ? SeenPlane() : SeenPlane(flat.height, flat.texture.upper(), sector->light));
        };
        if (sector->floor.height < eye && rise(sector->floor) > bottom) add(sector->floor);
        if (sector->ceiling.height > eye && rise(sector->ceiling) < top) add(sector->ceiling);
        const Sector* next = level.sectors.find(level.sectorOn(edge->side.other()));
        if (!next) break;
        bottom = std::max({bottom, rise(sector->floor), rise(next->floor)});
        top = std::min({top, rise(sector->ceiling), rise(next->ceiling)});
        sector = next;
        face = topology.faceBeside(edge->side.other());
    }
    return planes;
}

/// In the worst of eight views. The engine needs more where it has to split one.
std::size_t mostPlanesFrom(const Topology& topology, Point at) {
    constexpr std::size_t kViews = 8;
    constexpr std::size_t kRaysInHalfAView = 24;
    std::array<std::set<SeenPlane>, kViews> halves;
    for (std::size_t ray = 0; ray < kViews * kRaysInHalfAView; ++ray) {
        const double angle = (static_cast<double>(ray) + 0.5) * 2 * std::numbers::pi / (kViews * kRaysInHalfAView);
        halves.at(ray / kRaysInHalfAView).merge(planesAlong(topology, at, {std::cos(angle), std::sin(angle)}));
    }
    std::size_t most = 0;
    for (std::size_t view = 0; view < kViews; ++view) {
        std::set<SeenPlane> both = halves.at(view);
        both.insert(halves.at((view + 1) % kViews).begin(), halves.at((view + 1) % kViews).end());
        most = std::max(most, both.size());
    }
    return most;
}

}  // namespace

void findLimitProblems(const Topology& topology, const Definitions& definitions, std::vector<Problem>& problems) {
    const Level& level = topology.level();
    const GameConfig& game = definitions.game;
    if (game.limits.empty() || level.walls.empty()) return;
    const auto limitOf = [&](std::string_view name) {
        return game.limits.contains(name) ? static_cast<std::size_t>(game.limits.find(name)->second) : SIZE_MAX;
    };
    const auto check = [&](std::string_view name, std::size_t count, const std::string& what, Point at,
                           std::vector<Item> items = {}) {
        if (count > limitOf(name))
            problems.push_back({Problem::Kind::EngineLimit, /*isError=*/false,
                                tr("%1: %2, and the original engine stops past %3", what, count, limitOf(name)), at,
                                std::move(items)});
    };
    const auto countsAs = [&](WallId id) {
        const ActionTypePtr type =
            definitions.hexen.action(inUdmfForm(level.walls[id], *level.origin, definitions).action.special);
        return type ? type->countsAs : std::string();
    };
    const Box bounds = level.bounds();
    check("records", level.sides.size(), tr("Sides"), bounds.centre());
    check("records", level.vertices.size(), tr("Vertices"), bounds.centre());
    // It has an entry of two bytes for each square of 128 units, and at least one more for each wall.
    const auto squares = [](Fixed length) { return static_cast<std::size_t>(toUnits(length) / 128) + 1; };
    check("blockmap",
          2 * (squares(bounds.max.x - bounds.min.x) * squares(bounds.max.y - bounds.min.y) + level.walls.size()),
          tr("Bytes of blockmap, at least"), bounds.centre());

    std::vector<Item> scrollers;
    for (const auto& [id, wall] : level.walls) {
        if (wall.action.special != 0 && countsAs(id) == "scrollers") scrollers.emplace_back(id);
    }
    if (!scrollers.empty())
        check("scrollers", scrollers.size(), tr("Scrolling walls"), placeOf(topology, scrollers[0]), scrollers);
    for (const Link& link : linksOf(level, definitions)) {
        const auto startsLifts = [&](WallId id) { return countsAs(id) == "moving-lifts"; };
        if (link.targets.size() > limitOf("moving-lifts") &&
            std::any_of(link.sources.begin(), link.sources.end(), startsLifts))
            check("moving-lifts", link.targets.size(), tr("Lifts that move at once"),
                  placeOf(topology, link.sources[0]), link.targets);
    }

    if (2 * level.sectors.size() <= limitOf("visible-planes")) return;
    // Wherever there is a thing the player is likely to come. Only so many are tried, to keep this quick.
    constexpr std::size_t kMostViews = 64;
    std::pair<std::size_t, Point> worst;
    std::size_t passed = 0;
    for (const auto& [id, object] : level.objects) {
        const bool isTried = passed++ % (level.objects.size() / kMostViews + 1) == 0 || id == level.playerStart();
        if (isTried && topology.sectorAt(object.at))
            worst = std::max(worst, {mostPlanesFrom(topology, object.at), object.at});
    }
    check("visible-planes", worst.first, tr("Floors and ceilings in sight from here (visplanes), at least"),
          worst.second);
}

}  // namespace merlon
