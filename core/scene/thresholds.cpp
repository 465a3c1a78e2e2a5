#include "core/scene/thresholds.h"

#include "core/geometry/shapes.h"
#include "core/scene/props.h"

namespace merlon {
namespace {

/// How far from the wall's line a tile's edge may be, and how wide a gap between two tiles is still none.
constexpr double kFlush = 2;
/// How far above or below the sector's floor the tile's top may be.
constexpr double kSill = 24;

/// From where to where along the wall the tile lies against its back.
std::optional<std::pair<double, double>> contactOf(const MeshSource& source, WallId wall, ObjectId tile) {
    const Extras* model = source.level().objects[tile].component(component::kModel);
    if (!model) return std::nullopt;
    const Bounds bounds = source.assets.models.mesh(lookOf(*model, source.assets))->bounds;
    const Pose pose = poseOf(source.topology, tile);
    const Segment line = source.level().segment(wall);
    const Vector3 ahead = lifted(line.to - line.from, 0).normalized();
    const SectorId sector = source.level().sectorOn({wall, Facing::Front});
    std::vector<double> touches;
    // The four corners of its top.
    for (int corner = 4; corner < 8 && !bounds.empty(); ++corner) {
        const Vector3 at = pose.toWorld(cornerOf(bounds, corner));
        const Vector3 offset = at - lifted(line.from, at.z());
        const double behind = crossed(ahead, offset).z();
        // A tile that reaches into the sector only paves it.
        if (behind < -kFlush) return std::nullopt;
        if (behind <= kFlush && std::abs(at.z() - source.height(sector, FlatKind::Floor, planPoint(at))) <= kSill)
            touches.push_back(std::clamp(offset.dot(ahead), 0.0, line.length()));
    }
    if (touches.empty()) return std::nullopt;
    const auto [first, last] = std::minmax_element(touches.begin(), touches.end());
    return *last - *first > kFlush ? std::optional(std::pair(*first, *last)) : std::nullopt;
}

}  // namespace

std::optional<std::vector<Segment>> standingParts(const MeshSource& source, WallId wall) {
    const Level& level = source.level();
    const Wall& record = level.walls[wall];
    const Segment line = level.segment(wall);
    if (!record.front || record.back || record.action.special != 0 || line.from == line.to ||
        level.terrainOf(level.sides[record.front].sector))
        return std::nullopt;
    std::vector<std::pair<double, double>> contacts;
    for (const ObjectId tile : source.topology.groundTilesIn(line.box().grown(kTileReach))) {
        if (const auto contact = contactOf(source, wall, tile)) contacts.push_back(*contact);
    }
    if (contacts.empty()) return std::nullopt;
    contacts.emplace_back(line.length(), line.length());
    std::sort(contacts.begin(), contacts.end());
    std::vector<Segment> parts;
    double reached = 0;
    for (const auto& [from, to] : contacts) {
        if (from - reached > kFlush)
            parts.push_back({pointAlong(line, reached / line.length()), pointAlong(line, from / line.length())});
        reached = std::max(reached, to);
    }
    return parts;
}

}  // namespace merlon
