#pragma once

#include <unordered_set>

#include "core/compile/light/shining.h"

namespace merlon::bake {

/// Every tile by its place, and which of them an edit can have changed.
class TileQueue {
public:
    /// A new tile is to be baked.
    void add(Tile& tile);
    void remove(Tile& tile);
    /// Gives a tile other bounds.
    void move(Tile& tile, const Bounds& bounds);

    void markAll();
    /// Marks a tile's direct light, and with it the rest.
    void mark(Tile& tile);
    void markNear(const Bounds& area);
    /// After a lamp has come or gone.
    void markLitBy(const Lamp& lamp);
    /// After something has come or gone at those places: what is near, and what lies behind it from a lamp or the sun.
    /// Where finding that out takes too long, everything.
    void markShadowsOf(const std::vector<Bounds>& changes, const Surroundings& around);
    /// After the light or the surfaces there have changed.
    void markGathering(const Bounds& bounds);

    /// Direct light comes first, since the rest is found from it.
    [[nodiscard]] bool isAtDirectLight() const { return !direct_.empty(); }
    [[nodiscard]] std::size_t left() const { return direct_.size() + gathering_.size(); }
    /// At most that many of those that are next, nearest first.
    [[nodiscard]] std::vector<Tile*> nearest(const Vec& eye, std::size_t most) const;
    void markDone(Tile& tile, bool isDirect) { (isDirect ? direct_ : gathering_).erase(&tile); }

private:
    /// Returns how many tiles it has looked at.
    std::size_t markShadowOf(const Bounds& changed, const Surroundings& around);

    PlanIndex<Tile> index_;
    std::size_t count_ = 0;
    /// Round all that there have ever been.
    Bounds bounds_;
    std::unordered_set<Tile*> direct_;
    std::unordered_set<Tile*> gathering_;
};

}  // namespace merlon::bake
