#include "core/sim/collision.h"

namespace merlon {

namespace sim {
namespace {

/// A body may be this far into an obstacle, and touches only what it is further into.
constexpr double kSkin = 1.0 / 64;

double lengthOf(double x, double y) { return std::sqrt(x * x + y * y); }

/// The part of a triangle that lies between two heights.
struct Slice {
    std::array<Vec, 7> corners;
    std::size_t count = 3;

    Slice(const CollisionWorld::Triangle& triangle, double bottom, double top)
        : corners{triangle[0], triangle[1], triangle[2]} {
        for (const auto& [height, way] : {std::pair(bottom, 1), {top, -1}}) {
            const std::array<Vec, 7> old = corners;
            const std::size_t oldCount = count;
            count = 0;
            for (std::size_t i = 0; i < oldCount; ++i) {
                const Vec& a = old[i];
                const Vec& b = old[(i + 1) % oldCount];
                if (way * (a.z - height) >= 0) corners[count++] = a;
                if ((a.z - height) * (b.z - height) >= 0) continue;
                const double share = (height - a.z) / (b.z - a.z);
                corners[count++] = {a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, height};
            }
        }
    }
};

}  // namespace

Vec Line::nearest(double x, double y) const {
    const double east = x1 - x0;
    const double north = y1 - y0;
    const double squared = east * east + north * north;
    const double share = squared > 0 ? std::clamp(((x - x0) * east + (y - y0) * north) / squared, 0.0, 1.0) : 0;
    return {x0 + east * share, y0 + north * share, share};
}

double Line::crossing(const Vec& from, const Vec& to) const {
    const double before = sideOf(from);
    const double after = sideOf(to);
    const Line way{from.x, from.y, to.x, to.y};
    if ((before > 0) == (after > 0) || way.sideOf({x0, y0}) * way.sideOf({x1, y1}) > 0) return -1;
    return before / (before - after);
}

CollisionWorld::Span Collider::spanBeside(const Wall& wall, std::int32_t sector, const Vec& at, double feet) const {
    const double highestStep = feet + body_.step + kSkin;
    CollisionWorld::Span span = collisionWorld_.spanAt(sector, at.x, at.y, highestStep, body_.radius * 1.5);
    if (wall.railTop <= wall.railBottom) return span;
    if (wall.railTop > highestStep) {
        span.ceiling = std::min(span.ceiling, wall.railBottom);
    } else if (wall.railTop > span.floor.z) {
        span.floor = {0, 0, wall.railTop};
    }
    return span;
}

bool Collider::stops(const Wall& wall, const Vec& at, double feet, double ceiling) const {
    if (wall.front == kNone || wall.back == kNone || isBlockedBy(wall))
        return wall.front != wall.back || isBlockedBy(wall);
    const CollisionWorld::Span front = spanBeside(wall, wall.front, at, feet);
    const CollisionWorld::Span back = spanBeside(wall, wall.back, at, feet);
    // Ground that only goes on uphill is a slope, and no step.
    const bool isSlope = std::abs(front.floor.z - back.floor.z) < kSkin && wall.railTop <= wall.railBottom;
    const double bottom = isSlope ? std::min(feet, front.floor.z) : std::max(front.floor.z, back.floor.z);
    const double top = std::min({front.ceiling, back.ceiling, ceiling});
    return bottom > feet + body_.step + kSkin || top - std::max(bottom, feet) < body_.height - kSkin;
}

void Collider::gatherObstacles(const Vec& feet, double ceiling) {
    const double reach = body_.radius * 1.5;
    obstacles_.clear();
    collisionWorld_.walls().near(feet.x, feet.y, reach, near_);
    for (const std::uint32_t index : near_) {
        const Wall& wall = collisionWorld_.world().walls[index];
        const Vec at = lineOf(wall).nearest(feet.x, feet.y);
        if (lengthOf(at.x - feet.x, at.y - feet.y) < reach && stops(wall, at, feet.z, ceiling))
            obstacles_.push_back(lineOf(wall));
    }
    gatherSolids(feet, reach);
}

void Collider::gatherSolids(const Vec& feet, double reach, bool opensDoors) {
    collisionWorld_.solidsNear(feet.x, feet.y, reach, near_);
    for (const std::uint32_t index : near_) {
        const std::int32_t owner = collisionWorld_.ownerOf(index);
        if (opensDoors && owner != kNone && collisionWorld_.world().objects[owner].isDoor) continue;
        const Slice slice(collisionWorld_.triangles()[index], feet.z + body_.step + kSkin,
                          feet.z + body_.height - kSkin);
        for (std::size_t i = 0; i < slice.count; ++i) {
            const Vec& a = slice.corners[i];
            const Vec& b = slice.corners[(i + 1) % slice.count];
            const Vec at = Line{a.x, a.y, b.x, b.y}.nearest(feet.x, feet.y);
            if (lengthOf(at.x - feet.x, at.y - feet.y) < reach) obstacles_.push_back({a.x, a.y, b.x, b.y});
        }
    }
}

void Collider::standOnSolids(const Vec& feet, Stance& stance) {
    collisionWorld_.solidsNear(feet.x, feet.y, body_.radius, near_);
    for (const std::uint32_t index : near_) {
        const auto& [a, b, c] = collisionWorld_.triangles()[index];
        const double area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
        if (std::abs(area) < 1e-6) continue;
        const double perX = ((b.z - a.z) * (c.y - a.y) - (c.z - a.z) * (b.y - a.y)) / area;
        const double perY = ((c.z - a.z) * (b.x - a.x) - (b.z - a.z) * (c.x - a.x)) / area;
        // Its point nearest to the body's axis.
        Vec at = feet;
        double away = HUGE_VAL;
        bool inside = true;
        for (const Line& edge : {Line{a.x, a.y, b.x, b.y}, Line{b.x, b.y, c.x, c.y}, Line{c.x, c.y, a.x, a.y}}) {
            inside &= edge.sideOf(feet) * area <= 0;
            const Vec point = edge.nearest(feet.x, feet.y);
            if (lengthOf(point.x - feet.x, point.y - feet.y) >= away) continue;
            at = point;
            away = lengthOf(point.x - feet.x, point.y - feet.y);
        }
        if (!inside && away >= body_.radius - 2 * kSkin) continue;
        if (inside) at = feet;
        const double height = a.z + perX * (at.x - a.x) + perY * (at.y - a.y);
        if (height >= feet.z + body_.height - 2 * kSkin) stance.ceiling = std::min(stance.ceiling, height);
        // A steep face holds nothing up that only brushes it.
        const bool bears = inside || lengthOf(perX, perY) <= body_.steepest;
        if (bears && height > stance.floor && height <= feet.z + body_.step + kSkin)
            stance = {
                stance.sector, height, stance.ceiling, perX, perY, stance.onModel, collisionWorld_.ownerOf(index)};
        stance.onModel |= bears && std::abs(height - feet.z) <= body_.step + kSkin;
    }
}

Stance Collider::stanceAt(const Vec& feet) {
    const std::int32_t sector = collisionWorld_.sectorAt(feet.x, feet.y);
    const auto [under, over] = collisionWorld_.spanAt(sector, feet.x, feet.y, feet.z + body_.step + kSkin);
    Stance stance{sector, under.z, over, under.x, under.y};
    collisionWorld_.walls().near(feet.x, feet.y, body_.radius, near_);
    for (const std::uint32_t index : near_) {
        const Wall& wall = collisionWorld_.world().walls[index];
        const Vec at = lineOf(wall).nearest(feet.x, feet.y);
        if (wall.front == kNone || wall.back == kNone || isBlockedBy(wall) ||
            lengthOf(at.x - feet.x, at.y - feet.y) >= body_.radius - 2 * kSkin)
            continue;
        const CollisionWorld::Span front = spanBeside(wall, wall.front, at, feet.z);
        const CollisionWorld::Span back = spanBeside(wall, wall.back, at, feet.z);
        const double floor = std::max(front.floor.z, back.floor.z);
        if (floor > std::max(feet.z, under.z) + body_.step + kSkin) continue;
        stance.ceiling = std::min({stance.ceiling, front.ceiling, back.ceiling});
        const bool isStep = std::abs(front.floor.z - back.floor.z) >= kSkin || wall.railTop > wall.railBottom;
        if (floor > stance.floor && isStep) stance = {sector, floor, stance.ceiling};
    }
    standOnSolids(feet, stance);
    return stance;
}

Vec Collider::deepest(const Vec& feet) const {
    Vec worst;
    for (const Line& obstacle : obstacles_) {
        const Vec at = obstacle.nearest(feet.x, feet.y);
        const double away = lengthOf(feet.x - at.x, feet.y - at.y);
        if (body_.radius - away > worst.z)
            worst = away > 0 ? Vec{(feet.x - at.x) / away, (feet.y - at.y) / away, body_.radius - away}
                             : Vec{0, 0, body_.radius};
    }
    for (const auto& [at, radius] : posts_) {
        const double depth = body_.radius + radius - (feet - at).across();
        if (depth > worst.z) worst = (feet - at).heading() + Vec{0, 0, depth};
    }
    return worst;
}

double Collider::depthAt(const Vec& feet) {
    posts_ = {};
    gatherObstacles(feet, HUGE_VAL);
    return deepest(feet).z;
}

bool Collider::tryMove(const Vec& from, const Stance& stance, Vec& to) {
    constexpr int kPushes = 8;
    // One that starts in something, as when a door has shut beside it, may move so long as it gets no deeper.
    const double allowed = std::max(kSkin, deepest(from).z);
    Vec way = deepest(to);
    for (int push = 0; push < kPushes && way.z > kSkin / 2; ++push, way = deepest(to)) {
        const double by = std::min(way.z, body_.radius / 4);
        to = {to.x + way.x * by, to.y + way.y * by, to.z};
        if (lengthOf(to.x - from.x, to.y - from.y) > body_.radius / 4) break;
    }
    if (deepest(to).z > allowed || lengthOf(to.x - from.x, to.y - from.y) > body_.radius / 2) return false;
    if (std::any_of(obstacles_.begin(), obstacles_.end(),
                    [&](const Line& obstacle) { return obstacle.crossing(from, to) >= 0; }))
        return false;

    const Stance next = stanceAt(to);
    const double room = next.ceiling - std::max(next.floor, from.z);
    const bool fallsOut = next.sector == kNone && stance.sector != kNone && !next.onModel;
    if (fallsOut || next.floor > from.z + body_.step + kSkin) return false;
    if (room < body_.height - 2 * kSkin && room < stance.ceiling - from.z) return false;
    if (next.floor > from.z + kSkin / 16 && lengthOf(next.perX, next.perY) > body_.steepest) return false;
    to.z = std::max(from.z, next.floor);
    return true;
}

Placement Collider::placeAt(const Vec& from, const Vec& to, bool opensDoors) {
    const World& world = collisionWorld_.world();
    const auto isDoor = [&](std::int32_t sector) {
        return opensDoors && sector != kNone && world.sectors[sector].isMonstersDoor;
    };
    const auto awayFrom = [](const Line& line, const Vec& feet) {
        return (line.nearest(feet.x, feet.y) - feet).across();
    };
    const auto isEntered = [&](const Line& line) {
        return awayFrom(line, to) < std::min(body_.radius - kSkin, awayFrom(line, from)) ||
               line.crossing(from, to) >= 0;
    };
    Placement placed{stanceAt(to)};
    const Stance& stance = placed.stance;
    placed.lowest = stance.floor;
    bool isBlocked = false;
    bool isInDoor = isDoor(stance.sector);
    collisionWorld_.walls().near(to.x, to.y, std::max(body_.radius, (to - from).across()), near_);
    for (const std::uint32_t index : near_) {
        const Wall& wall = world.walls[index];
        const Vec at = lineOf(wall).nearest(to.x, to.y);
        if ((at - to).across() >= body_.radius && lineOf(wall).crossing(from, to) < 0) continue;
        const bool isOpening = wall.front != kNone && wall.back != kNone && !isBlockedBy(wall);
        const bool opens = isOpening && (isDoor(wall.front) || isDoor(wall.back));
        isInDoor |= opens;
        placed.isAtAction |= wall.action != kNone;
        if (!opens && stops(wall, at, to.z, HUGE_VAL)) {
            if (!isEntered(lineOf(wall))) continue;
            isBlocked = true;
            if (placed.blocker == kNone || wall.action != kNone) placed.blocker = static_cast<std::int32_t>(index);
        } else if (isOpening && !stance.onModel) {
            placed.lowest = std::min({placed.lowest, spanBeside(wall, wall.front, at, to.z).floor.z,
                                      spanBeside(wall, wall.back, at, to.z).floor.z});
        }
    }
    obstacles_.clear();
    if (!isBlocked) gatherSolids(to, body_.radius, opensDoors);
    const bool hasRoom = isInDoor || stance.ceiling - std::max(stance.floor, to.z) >= body_.height - 2 * kSkin;
    const bool isTooSteep = stance.floor > to.z && lengthOf(stance.perX, stance.perY) > body_.steepest;
    const bool fallsOut = stance.sector == kNone && !stance.onModel && !world.footprints.empty();
    placed.fits = !isBlocked && hasRoom && !isTooSteep && !fallsOut && stance.floor <= to.z + body_.step + kSkin &&
                  std::none_of(obstacles_.begin(), obstacles_.end(), isEntered);
    return placed;
}

Vec Collider::slide(const Vec& feet, double east, double north, std::span<const Post> posts) {
    constexpr int kHalvings = 5;
    posts_ = posts;
    const Stance stance = stanceAt(feet);
    gatherObstacles(feet, std::max(stance.ceiling, feet.z + body_.height));
    // Ground that is too steep is a wall along its contour.
    const Stance ahead = stanceAt({feet.x + east, feet.y + north, feet.z});
    const double steepness = ahead.perX * ahead.perX + ahead.perY * ahead.perY;
    const double climb = east * ahead.perX + north * ahead.perY;
    if (steepness > body_.steepest * body_.steepest && ahead.floor > feet.z && climb > 0 &&
        ahead.sector == stance.sector) {
        east -= ahead.perX * climb / steepness;
        north -= ahead.perY * climb / steepness;
    }
    for (int halving = 0; halving < kHalvings; ++halving, east /= 2, north /= 2) {
        if (Vec to{feet.x + east, feet.y + north, feet.z}; tryMove(feet, stance, to)) return to;
    }
    return feet;
}

}  // namespace sim

}  // namespace merlon
