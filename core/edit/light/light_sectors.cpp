#include "core/edit/light/light_sectors.h"

#include <numbers>

#include "core/base/sorted.h"
#include "core/base/words.h"
#include "core/edit/build/properties.h"
#include "core/edit/kernel/draw.h"
#include "core/edit/kernel/erase.h"
#include "core/edit/objects/objects.h"
#include "core/topology/queries.h"

namespace merlon {
namespace {

using Way = Eigen::Vector2d;

constexpr int kRingSides = 12;
constexpr double kFullTurn = 2 * std::numbers::pi;
/// Each line is drawn this much too long, so that it is sure to cross what it ends at. The stub is removed afterwards.
constexpr double kOvershoot = 1.5;

double crossOf(const Way& a, const Way& b) { return a.x() * b.y() - a.y() * b.x(); }

/// A straight line between two points, both measured from the lamp.
struct Chord {
    Way from;
    Way to;

    /// How far from the lamp its line is in that direction.
    [[nodiscard]] double distanceAlong(const Way& way) const { return crossOf(from, to) / crossOf(way, to - from); }
    [[nodiscard]] bool liesTowards(const Way& way) const {
        return crossOf(from, way) * crossOf(way, to) > 0 && distanceAlong(way) > 0;
    }
};

/// What the lamp sees within one ring, as the lines that bound it, anticlockwise.
class Outlook {
public:
    struct Stretch {
        Chord seen;
        /// Which of the lines it is a part of. The ring's own come first.
        std::size_t line;
    };

    Outlook(const std::vector<Chord>& walls, double radius) {
        const auto corner = [&](int i) {
            return Way((wayAt(kFullTurn * (i + 0.5) / kRingSides) * radius).array().round());
        };
        for (int i = 0; i < kRingSides; ++i) lines_.push_back({corner(i), corner(i + 1)});
        lines_.insert(lines_.end(), walls.begin(), walls.end());
    }

    [[nodiscard]] std::vector<Stretch> stretches() const {
        std::vector<double> angles = turningAngles();
        angles.push_back(angles[0] + kFullTurn);
        std::vector<Stretch> all;
        for (std::size_t i = 1; i < angles.size(); ++i) {
            if (angles[i] - angles[i - 1] < 1e-9) continue;
            const std::size_t line = nearestTowards(wayAt((angles[i - 1] + angles[i]) / 2));
            const auto pointAt = [&](double angle) {
                return Way(wayAt(angle) * lines_[line].distanceAlong(wayAt(angle)));
            };
            if (all.empty() || all.back().line != line) all.push_back({{pointAt(angles[i - 1]), {}}, line});
            all.back().seen.to = pointAt(angles[i]);
        }
        return all;
    }

private:
    static Way wayAt(double angle) { return {std::cos(angle), std::sin(angle)}; }

    /// Those of every end, and of every place where a wall crosses the ring.
    [[nodiscard]] std::vector<double> turningAngles() const {
        std::vector<double> angles;
        const auto add = [&](const Way& point) { angles.push_back(std::atan2(point.y(), point.x())); };
        for (const auto& [from, to] : lines_) {
            add(from);
            add(to);
            for (const Chord& side : std::span(lines_).first(kRingSides)) {
                const double share =
                    crossOf(side.from - from, side.to - side.from) / crossOf(to - from, side.to - side.from);
                if (share > 0 && share < 1) add(from + (to - from) * share);
            }
        }
        sortUnique(angles);
        return angles;
    }

    [[nodiscard]] std::size_t nearestTowards(const Way& way) const {
        const auto distance = [&](const Chord& line) {
            return line.liesTowards(way) ? line.distanceAlong(way) : std::numeric_limits<double>::infinity();
        };
        return static_cast<std::size_t>(std::ranges::min_element(lines_, {}, distance) - lines_.begin());
    }

    std::vector<Chord> lines_;
};

/// Those that have no gap at the lamp's height.
std::vector<Chord> blockersOf(const Topology& topology, const SectorLamp& lamp, double height) {
    const Level& level = topology.level();
    std::vector<Chord> walls;
    for (const WallId id : wallsByDistance(topology, lamp.at, toFixed(lamp.range))) {
        const auto stops = [&](Facing facing) {
            const SectorId sector = level.sectorOn({id, facing});
            const Point middle = level.segment(id).middle();
            return !sector || heightOf(topology, sector, FlatKind::Floor, middle) > height ||
                   heightOf(topology, sector, FlatKind::Ceiling, middle) <= height;
        };
        const auto [from, to] = level.segment(id);
        if (level.walls[id].closed || std::ranges::any_of(kFacings, stops))
            walls.push_back({lifted(from - lamp.at, 0).head<2>(), lifted(to - lamp.at, 0).head<2>()});
    }
    return walls;
}

Result<Topology> withoutStubs(const Topology& drawn, const Topology& before, const SectorLamp& lamp) {
    std::vector<WallId> stubs;
    const auto isLoose = [&](Point end) {
        return drawn.walls().endingAt(end).size() == 1 && before.walls().endingAt(end).empty();
    };
    for (const WallId id : wallsByDistance(drawn, lamp.at, toFixed(lamp.range + 4 * kOvershoot))) {
        if (isLoose(drawn.level().segment(id).from) || isLoose(drawn.level().segment(id).to)) stubs.push_back(id);
    }
    if (stubs.empty()) return drawn;
    const Result<Topology> trimmed = deleteWalls(drawn, stubs);
    return trimmed ? withoutStubs(*trimmed, before, lamp) : trimmed;
}

/// The ring where it is in sight; and with `hasShadows`, the lines from the corners that cast those.
std::vector<Stroke> strokesRound(Point lamp, const std::vector<Outlook::Stretch>& stretches, bool hasShadows) {
    const auto placed = [&](const Way& way) { return lamp + pointAt(way.x(), way.y()); };
    const auto beyond = [&](const Way& from, const Way& to) {
        return placed(to + (to - from).normalized() * kOvershoot);
    };
    std::vector<Stroke> strokes;
    for (std::size_t i = 0; i < stretches.size(); ++i) {
        const auto& [own, line] = stretches[i];
        const Outlook::Stretch& last = stretches[(i + stretches.size() - 1) % stretches.size()];
        const Outlook::Stretch& next = stretches[(i + 1) % stretches.size()];
        if (line < kRingSides)
            strokes.push_back({{last.line < kRingSides ? placed(own.from) : beyond(own.to, own.from),
                                next.line < kRingSides ? placed(own.to) : beyond(own.from, own.to)}});
        const auto [nearer, farther] =
            std::minmax(own.to, next.seen.from, [](const Way& a, const Way& b) { return a.norm() < b.norm(); });
        if (hasShadows && (farther - nearer).norm() > 0.01)
            strokes.push_back({{placed(nearer), beyond(nearer, farther)}});
    }
    return strokes;
}

}  // namespace

Result<Topology> castLight(const Topology& before, const SectorLamp& lamp) {
    constexpr double kLeastRing = 16;
    constexpr int kMostRings = 16;
    const SectorId home = before.sectorAt(lamp.at);
    if (!home) return Error{tr("A light is cast from inside a sector.")};
    if (lamp.rings < 1 || lamp.rings > kMostRings || lamp.range < kLeastRing * lamp.rings || lamp.range > 8192)
        return Error{tr("A light has from 1 to 16 rings, each at least 16 wide, and a range of at most 8192.")};
    const double middle =
        (heightOf(before, home, FlatKind::Floor, lamp.at) + heightOf(before, home, FlatKind::Ceiling, lamp.at)) / 2;
    const std::vector<Chord> walls = blockersOf(before, lamp, lamp.height.value_or(middle));
    Result<Topology> after = before;
    std::vector<std::vector<Point>> outlines;
    for (int ring = lamp.rings; ring > 0; --ring) {
        const std::vector<Outlook::Stretch> stretches = Outlook(walls, lamp.range * ring / lamp.rings).stretches();
        for (const Stroke& stroke : strokesRound(lamp.at, stretches, ring == lamp.rings))
            after = after ? drawWalls(*after, stroke) : after;
        std::vector<Point>& outline = outlines.emplace_back();
        for (const auto& [seen, line] : stretches)
            outline.insert(outline.end(), {lamp.at + pointAt(seen.from.x(), seen.from.y()),
                                           lamp.at + pointAt(seen.to.x(), seen.to.y())});
    }
    if (after) after = withoutStubs(*after, before, lamp);
    for (std::size_t i = 0; after && i < outlines.size(); ++i) {
        std::vector<SectorId> lit;
        for (const FaceId face : facesWithin(*after, outlines[i])) {
            if (after->face(face).sector) lit.push_back(after->face(face).sector);
        }
        sortUnique(lit);
        after = changeSectors(*after, lit, [&](Sector& sector) {
            sector.light = std::clamp(sector.light + lamp.light / lamp.rings, 0, 255);
        });
    }
    return after;
}

Result<Topology> castLights(const Topology& before, const std::vector<ObjectId>& objects,
                            const Definitions& definitions) {
    Result<Topology> after = before;
    for (const ObjectId id : objects) {
        const Object& object = before.level().objects[id];
        if (!after || !object.component(component::kLight)) continue;
        const Properties values = definitions.properties(component::kLight, *object.component(component::kLight));
        const Vector3 place = poseOf(before, id).toWorld(Vector3(0, 0, values.number(property::kLift)));
        SectorLamp lamp{object.at, place.z(), values.number(property::kRange)};
        lamp.light = static_cast<int>(std::min(255.0, lamp.light * values.number(property::kStrength)));
        after = castLight(*after, lamp);
        const bool isBare =
            !object.thing && object.components->size() == 1 && before.level().withDescendants({id}).size() == 1;
        if (after)
            after = isBare ? deleteSelection(*after, {id}) : changeObjects(*after, {id}, [](Object& own) {
                own.setComponent(component::kLight, std::nullopt);
            });
    }
    return after;
}

}  // namespace merlon
