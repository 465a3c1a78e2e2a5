#pragma once

#include <optional>
#include <set>
#include <vector>

#include "core/compile/reach.h"
#include "core/sim/collision_world.h"

namespace merlon {

/// Something to stand on in a sector: one of its solid slabs, or with null its floor.
using Foothold = const sim::Slab*;

/// Says where the player can step from one sector to the next, given how far floors and ceilings may move.
class Footholds {
public:
    /// Both must outlive it.
    Footholds(const Topology& topology, const sim::CollisionWorld& collisionWorld);

    /// Where a move ends depends on what has moved before, so only the ways that it may go are taken.
    void letMove(const sim::Action& action);
    void letMoveAnywhere(SectorId sector);

    [[nodiscard]] std::vector<Foothold> in(SectorId sector) const;
    /// The highest at the point that is not above that height, or else the floor.
    [[nodiscard]] Foothold under(SectorId sector, Point point, double height) const;

    /// Before anything has moved, and as low and as high as it may come to be.
    [[nodiscard]] double height(SectorId sector, Foothold foothold, Point point) const;
    [[nodiscard]] double lowest(SectorId sector, Foothold foothold, Point point) const;
    [[nodiscard]] double highest(SectorId sector, Foothold foothold, Point point) const;
    /// Of what is over it for good.
    [[nodiscard]] double ceiling(SectorId sector, Foothold foothold, Point point) const;

    /// What keeps the player from going through the side, from a foothold before it to one beyond.
    [[nodiscard]] std::optional<Reach::Obstacle::Kind> obstacleAt(WallSide side, Foothold from, Foothold to,
                                                                  double jump) const;

    /// The widest gap that a run carries the player over, onto a floor that is that much lower, with a jump that high.
    /// Negative when it never gets high enough.
    [[nodiscard]] double longestLeap(double drop, double jump) const;
    /// Whether no solid wall crosses it.
    [[nodiscard]] bool isInTheClear(const Segment& way) const;

private:
    /// Whether each of a sector's floor and ceiling may go down, and up.
    struct Freedom {
        std::array<bool, 2> sinks{};
        std::array<bool, 2> rises{};
        bool operator==(const Freedom&) const = default;
    };

    [[nodiscard]] double heightAt(std::int32_t sector, sim::Part part, Point point) const;
    /// That, or the surface of the water over it.
    [[nodiscard]] double highestSwimming(SectorId sector, Foothold foothold, Point point) const;
    /// Whether an end of a wall has something solid at it.
    [[nodiscard]] bool isPost(Point end) const;

    const Topology& topology_;
    const sim::CollisionWorld& collisionWorld_;
    std::vector<Freedom> freedoms_;
    /// Many walls may make the same move of the same sectors, which is followed once.
    std::set<std::tuple<sim::Run, int, int, int, int, double, double>> moves_;
};

}  // namespace merlon
