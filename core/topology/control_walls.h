#pragma once

#include <map>
#include <span>
#include <vector>

#include "core/level/level.h"

// ZDoom makes a 3D floor of the sector in front of a *control wall*, and puts it into every sector that has the tag
// which the wall aims at. As with slopes, that is a rule of its map loader in every game, so its numbers stand here.

namespace merlon {

namespace control {

constexpr int kAction = 160;

constexpr std::size_t kTypeArgument = 1;
constexpr int kInsideOut = 0;
constexpr int kSolid = 1;
constexpr int kSwimmable = 2;
constexpr int kNotSolid = 3;
constexpr int kKindBits = 3;
constexpr int kPatchesAHole = 4;
/// In Hexen's format the last argument is then the wall's own tag, rather than the high byte of the one it aims at.
constexpr int kNamesWall = 8;

constexpr std::size_t kOptionsArgument = 2;
constexpr int kCastsNoLight = 1;
constexpr int kLightsInside = 2;
constexpr int kFog = 4;
constexpr int kThin = 8;
constexpr int kUpperTexture = 16;
constexpr int kLowerTexture = 32;

constexpr std::size_t kOpacityArgument = 3;

}  // namespace control

/// The tag of the sectors that the wall puts a 3D floor in; 0 when it is no control wall.
[[nodiscard]] int controlledTag(const Wall& wall, const Origin& origin);

/// A level's control walls, by that tag.
class ControlWalls {
public:
    ControlWalls() = default;
    explicit ControlWalls(const Level& level);
    /// Those of the later level. The cost follows the size of the change, unless that has touched a control wall.
    [[nodiscard]] ControlWalls updated(const Level& before, const Level& after) const;

    [[nodiscard]] bool empty() const { return byTag_->empty(); }
    /// In id order.
    [[nodiscard]] std::span<const WallId> aimedAt(int tag) const;

private:
    Shared<std::map<int, std::vector<WallId>>> byTag_;
};

}  // namespace merlon
