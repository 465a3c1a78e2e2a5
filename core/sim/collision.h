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
};

/// Moves the world's body about. Positions are of the middle of its feet.
class Collider {
public:
    explicit Collider(const CollisionWorld& collisionWorld)
        : collisionWorld_(collisionWorld), body_(collisionWorld.world().body) {}

    [[nodiscard]] Stance stanceAt(const Vec& feet);

    /// Where a move of at most a quarter of the radius ends, sliding along what is in the way and stepping up what is
    /// not. Short moves are what keep a body from passing through anything.
    [[nodiscard]] Vec slide(const Vec& feet, double east, double north);

    /// Whether the body would be stopped at that point of the wall, with its feet and the ceiling over it that high.
    [[nodiscard]] bool stops(const Wall& wall, const Vec& at, double feet, double ceiling) const;

private:
    /// The open space on one side of an opening, at a point of it, for a body with its feet that high.
    [[nodiscard]] CollisionWorld::Span spanBeside(const Wall& wall, std::int32_t sector, const Vec& at,
                                                  double feet) const;
    void gatherObstacles(const Vec& feet, double ceiling);
    /// How deep the body is in the obstacle that it is deepest in, and the way out.
    [[nodiscard]] Vec deepest(const Vec& feet) const;
    [[nodiscard]] bool tryMove(const Vec& from, const Stance& stance, Vec& to);
    void standOnSolids(const Vec& feet, Stance& stance);

    const CollisionWorld& collisionWorld_;
    const Body& body_;
    std::vector<std::uint32_t> near_;
    std::vector<Line> obstacles_;
};

}  // namespace sim

}  // namespace merlon
