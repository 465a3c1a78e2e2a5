#pragma once

#include <map>

#include "core/level/level.h"

namespace merlon {

class Topology;

/// The plane of every floor and ceiling, counting the slopes that ZDoom derives when it loads a map:
/// in this order, from Plane_Align lines, things that tilt a flat, vertex heights in three-sided sectors, things that
/// copy a slope, and Plane_Copy lines. These are rules of its map loader, the same in every game, and a topology is
/// made without any definitions: so their numbers stand here.
class Slopes {
public:
    Slopes() = default;
    explicit Slopes(const Topology& topology);

    [[nodiscard]] Plane plane(const Level& level, SectorId sector, FlatKind kind) const;
    /// Whether the plane comes from a line or from vertices, and so overrides what the sector itself says.
    [[nodiscard]] bool isDerived(SectorId sector, FlatKind kind) const { return derived_.contains({sector, kind}); }
    /// The sectors whose derived planes differ between the two.
    [[nodiscard]] static std::vector<SectorId> differences(const Slopes& a, const Slopes& b);

private:
    void alignToLines(const Level& level);
    void tiltToThings(const Topology& topology);
    void followVertices(const Topology& topology);
    void copyToThings(const Topology& topology);
    /// From the first sector with the tag.
    void copyTagged(const Level& level, int tag, SectorId target, FlatKind kind);
    void copyAcrossLines(const Level& level);

    std::map<std::pair<SectorId, FlatKind>, Plane> derived_;
};

/// The action numbers of those lines.
constexpr int kPlaneAlign = 181;
constexpr int kPlaneCopy = 118;

/// The plane through three points of the plan at these heights; nothing when they are in line.
[[nodiscard]] std::optional<Plane> planeThrough(const std::array<Point, 3>& points,
                                                const std::array<double, 3>& heights);

}  // namespace merlon
