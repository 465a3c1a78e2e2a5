#pragma once

#include <optional>

#include "core/sim/collision.h"

namespace merlon::sim {

/// How far along the way a line meets the triangle, from either side; above 1 if it does not.
[[nodiscard]] double meeting(const CollisionWorld::Triangle& triangle, const Vec& from, const Vec& way);

/// Follows straight lines through the level: sight, bullets, missiles and the use key.
class Tracer {
public:
    explicit Tracer(const CollisionWorld& space) : space_(space) {}

    struct Crossing {
        /// How far along the line, from 0 to 1.
        double share;
        std::int32_t wall;
        bool operator<(const Crossing& other) const {
            return share < other.share || (share == other.share && wall < other.wall);
        }
        bool operator==(const Crossing&) const = default;
    };

    /// The walls on the way, in order, up to the first that has one side or any of those `Wall::Blocks`. Good until the
    /// next call of any of these four.
    const std::vector<Crossing>& cross(const Vec& from, const Vec& to, std::int32_t stoppedBy);
    /// How far along it first meets a wall, a floor, a ceiling, a slab or a model; above 1 if it does not.
    [[nodiscard]] double reach(const Vec& from, const Vec& to, std::int32_t stoppedBy);
    /// Likewise, through models and through all walls that have two sides.
    [[nodiscard]] double reachWithoutModels(const Vec& from, const Vec& to);
    /// Whether the top, the middle or the foot of something that tall can be seen. Returns the height that is.
    [[nodiscard]] std::optional<double> sight(const Vec& eye, const Vec& feet, double height);

    /// Those of the last line.
    [[nodiscard]] const std::vector<Crossing>& crossings() const { return crossings_; }

private:
    [[nodiscard]] bool stopsAll(const Wall& wall) const {
        return wall.front == kNone || wall.back == kNone || (wall.blocks & stoppedBy_) != 0;
    }
    /// For a line whose crossings are known.
    [[nodiscard]] double reachAmongSectors(const Vec& from, const Vec& to) const;
    [[nodiscard]] double reachWithin(std::int32_t sector, const Vec& from, const Vec& to) const;
    [[nodiscard]] double reachAmongSolids(const Vec& from, const Vec& to) const;

    const CollisionWorld& space_;
    std::int32_t stoppedBy_ = 0;
    std::vector<Crossing> crossings_;
};

}  // namespace merlon::sim
