#include "core/render/overlay.h"

#include "core/base/text.h"
#include "core/geometry/shapes.h"
#include "core/terrain/sampling.h"
#include "core/topology/topology.h"

namespace merlon {

std::vector<Overlay::Spot> drapedLine(const Topology& topology, const Segment& segment) {
    constexpr double kMostPoints = 512;
    const Terrain* under = topology.groundOf(topology.sectorAt(segment.middle()));
    const Terrain& ground = under ? *under : *topology.ground(terrainNear(topology.level(), segment.middle()));
    const auto pieces = static_cast<int>(std::clamp(segment.length() / toUnits(ground.cell), 1.0, kMostPoints));
    std::vector<Overlay::Spot> spots;
    for (int i = 0; i <= pieces; ++i) {
        const Point point = pointAlong(segment, static_cast<double>(i) / pieces);
        spots.push_back({point, heightAt(ground, point)});
    }
    return spots;
}

Overlay draped(Overlay overlay, const Topology& topology) {
    if (topology.level().terrains.empty()) return overlay;
    const auto isOnGround = [&](Point point) {
        // A corner of a building is on the ground too.
        return topology.groundOf(topology.sectorAt(point + Point{2 * kUnit, kUnit})) ||
               topology.groundOf(topology.sectorAt(point - Point{2 * kUnit, kUnit}));
    };
    for (const Overlay::Line& line : std::exchange(overlay.lines, {})) {
        if (line.from.at == line.to.at || !(isOnGround(line.from.at) || isOnGround(line.to.at) ||
                                            isOnGround(Segment{line.from.at, line.to.at}.middle()))) {
            overlay.lines.push_back(line);
            continue;
        }
        const std::vector<Overlay::Spot> spots = drapedLine(topology, {line.from.at, line.to.at});
        for (std::size_t i = 1; i < spots.size(); ++i) overlay.lines.push_back({spots[i - 1], spots[i], line.guide});
    }
    for (Overlay::Spot& dot : overlay.dots) {
        if (isOnGround(dot.at)) dot = drapedLine(topology, {dot.at, dot.at})[0];
    }
    return overlay;
}

void Overlay::measure(const Segment& segment, bool withAngle) {
    if (segment.from == segment.to) return;
    labels.push_back({segment, figure(segment.length()) + (withAngle ? "  ∠ " + figure(segment.angle()) + "°" : "")});
}

void Overlay::trace(const std::vector<Point>& path, bool closed, double height, bool guide) {
    for (std::size_t i = 0; i + !closed < path.size(); ++i) {
        lines.push_back({{path[i], height}, {path[(i + 1) % path.size()], height}, guide});
    }
}

}  // namespace merlon
