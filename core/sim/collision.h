#pragma once

#include "core/sim/collision_world.h"

namespace merlon {

namespace sim {

/// A line in the plan.
struct Line {
    double x0, y0, x1, y1;

    /// Its point nearest to that one.
    [[nodiscard]] Vec nearest(double x, double y) const;
    /// Positive on its right.
    [[nodiscard]] double sideOf(const Vec& point) const {
        return (y1 - y0) * (point.x - x0) - (x1 - x0) * (point.y - y0);
    }
    /// How far along the way from one point to another it is crossed, from 0 to 1; negative when it is not.
    [[nodiscard]] double crossing(const Vec& from, const Vec& to) const;
};
[[nodiscard]] inline Line lineOf(const Wall& wall) { return {wall.x0, wall.y0, wall.x1, wall.y1}; }

/// What is under and over a body.
struct Stance {
    std::int32_t sector = kNone;
    /// The highest floor that it touches and could stand on, and the lowest ceiling.
    double floor = 0;
    double ceiling = 0;
    /// That floor's rise in 1, eastwards and northwards.
    double perX = 0;
    double perY = 0;
    /// A model is within a step of its feet, and would hold it up where there is no sector.
    bool onModel = false;
    /// The live object whose top that floor is.
    std::int32_t carrier = kNone;
};

/// Where a body would be after a step that slides along nothing.
struct Placement {
    Stance stance;
    bool fits = false;
    /// The lowest floor that it touches.
    double lowest = 0;
    /// A wall in the way, and of several one with an action.
    std::int32_t blocker = kNone;
    /// It touches, or has crossed, a wall with an action.
    bool isAtAction = false;
};

/// Moves a body about, at first the player's. Positions are of the middle of its feet.
class Collider {
public:
    explicit Collider(const CollisionWorld& collisionWorld)
        : collisionWorld_(collisionWorld), body_(collisionWorld.world().body) {}

    /// From now on it moves that body, which is stopped by walls with any of those `Wall::Blocks`.
    void become(const Body& body, std::int32_t stoppedBy) {
        body_ = body;
        stoppedBy_ = stoppedBy;
    }

    /// Something upright and round that stands in the way.
    struct Post {
        Vec at;
        double radius;

        /// Whether it stops a step of a body that wide. Two that overlap may part.
        [[nodiscard]] bool blocks(const Vec& from, const Vec& to, double width) const {
            const auto squared = [&](const Vec& point) {
                return (point.x - at.x) * (point.x - at.x) + (point.y - at.y) * (point.y - at.y);
            };
            return squared(to) < std::min((radius + width) * (radius + width), squared(from));
        }
    };

    [[nodiscard]] Stance stanceAt(const Vec& feet);
    /// A body that is in something already may go where it is less deep in it. With `opensDoors`, the doors that a
    /// monster can open count as open.
    [[nodiscard]] Placement placeAt(const Vec& from, const Vec& to, bool opensDoors = false);

    /// Where a move of at most a quarter of the radius ends, sliding along what is in the way and stepping up what is
    /// not. Short moves are what keep a body from passing through anything.
    [[nodiscard]] Vec slide(const Vec& feet, double east, double north, std::span<const Post> posts = {});

    /// How far the body is inside whatever it is deepest in.
    [[nodiscard]] double depthAt(const Vec& feet);

    /// Whether the body would be stopped at that point of the wall, with its feet and the ceiling over it that high.
    [[nodiscard]] bool stops(const Wall& wall, const Vec& at, double feet, double ceiling) const;

private:
    /// The open space on one side of an opening, at a point of it, for a body with its feet that high.
    [[nodiscard]] CollisionWorld::Span spanBeside(const Wall& wall, std::int32_t sector, const Vec& at,
                                                  double feet) const;
    void gatherObstacles(const Vec& feet, double ceiling);
    void gatherSolids(const Vec& feet, double reach, bool opensDoors = false);
    [[nodiscard]] bool isBlockedBy(const Wall& wall) const { return (wall.blocks & stoppedBy_) != 0; }
    /// How deep the body is in the obstacle that it is deepest in, and the way out.
    [[nodiscard]] Vec deepest(const Vec& feet) const;
    [[nodiscard]] bool tryMove(const Vec& from, const Stance& stance, Vec& to);
    void standOnSolids(const Vec& feet, Stance& stance);

    const CollisionWorld& collisionWorld_;
    Body body_;
    std::int32_t stoppedBy_ = Wall::kPlayers;
    std::vector<std::uint32_t> near_;
    std::vector<Line> obstacles_;
    std::span<const Post> posts_;
};

}  // namespace sim

}  // namespace merlon
