#include "core/sim/shadow_cube.h"

#include "core/sim/traces.h"

namespace merlon::sim {
namespace {

constexpr int kLastRay = ShadowCube::kSide - 1;

/// The rays' directions, each of length 1.
std::array<Vec, ShadowCube::kRays> waysOfRays() {
    std::array<Vec, ShadowCube::kRays> ways;
    for (int ray = 0; ray < ShadowCube::kRays; ++ray) {
        const int face = ray / (ShadowCube::kSide * ShadowCube::kSide);
        const int axis = face / 2;
        std::array<double, 3> along{};
        along[axis] = face % 2 == 0 ? 1 : -1;
        along[(axis + 1) % 3] = 2.0 * (ray % ShadowCube::kSide) / kLastRay - 1;
        along[(axis + 2) % 3] = 2.0 * (ray / ShadowCube::kSide % ShadowCube::kSide) / kLastRay - 1;
        const Vec way{along[0], along[1], along[2]};
        ways[ray] = way * (1 / std::sqrt(way.dot(way)));
    }
    return ways;
}

const Vec& wayOfRay(int ray) {
    static const std::array<Vec, ShadowCube::kRays> ways = waysOfRays();
    return ways[ray];
}

/// The first and the last of a face's columns or rows that may meet a ball. Its middle is so far ahead, and so far
/// aside.
std::pair<int, int> raysAcross(double ahead, double aside, double radius) {
    const double nearest = std::max(ahead - radius, 1e-9);
    const double furthest = ahead + radius;
    if (furthest <= 0 || std::abs(aside) - radius > furthest) return {0, -1};
    const double least = (aside - radius) / (aside < radius ? nearest : furthest);
    const double most = (aside + radius) / (aside > -radius ? nearest : furthest);
    const auto indexAt = [](double slope) { return (std::clamp(slope, -1.0, 1.0) + 1) * kLastRay / 2; };
    return {static_cast<int>(std::ceil(indexAt(least))), static_cast<int>(indexAt(most))};
}

/// What takes a direction in the world back into a model's space, through `back`. A model may be scaled unevenly.
Transform dualOf(const Transform& place) {
    const double shrinking = 1 / place.x.dot(place.y.cross(place.z));
    return {
        place.y.cross(place.z) * shrinking, place.z.cross(place.x) * shrinking, place.x.cross(place.y) * shrinking, {}};
}

}  // namespace

ShadowCube::ShadowCube(const Vec& origin, float range, const CollisionWorld& space) : origin_(origin), range_(range) {
    Tracer tracer(space);
    for (int ray = 0; ray < kRays; ++ray)
        distances_[ray] = static_cast<float>(tracer.reachWithoutModels(origin, origin + wayOfRay(ray) * range)) * range;
}

std::size_t ShadowCube::addShadowsOf(const std::vector<Screen>& screens, std::int32_t lamp, std::size_t mostTries) {
    std::vector<std::pair<double, const Screen*>> smallestLast;
    for (const Screen& screen : screens) {
        const Vec gap = screen.place.shift - origin_;
        const double distance = std::sqrt(gap.dot(gap));
        if (screen.lamp != lamp && screen.reach > 0 && distance < range_ + screen.reach)
            smallestLast.emplace_back(distance / screen.reach, &screen);
    }
    std::sort(smallestLast.begin(), smallestLast.end());
    std::size_t tries = 0;
    for (const auto& [smallness, screen] : smallestLast) {
        if (tries < mostTries) tries += addShadowOf(*screen, mostTries - tries);
    }
    return tries;
}

std::size_t ShadowCube::addShadowOf(const Screen& screen, std::size_t mostTries) {
    const Vec gap = screen.place.shift - origin_;
    const std::array middle{gap.x, gap.y, gap.z};
    const Transform toTheModel = dualOf(screen.place);
    const Vec from = toTheModel.back(gap * -1);
    std::size_t tries = 0;
    for (int face = 0; face < 6; ++face) {
        const int axis = face / 2;
        const double ahead = face % 2 == 0 ? middle[axis] : -middle[axis];
        const auto [firstColumn, lastColumn] = raysAcross(ahead, middle[(axis + 1) % 3], screen.reach);
        const auto [firstRow, lastRow] = raysAcross(ahead, middle[(axis + 2) % 3], screen.reach);
        for (int row = firstRow; row <= lastRow; ++row) {
            for (int column = firstColumn; column <= lastColumn && tries < mostTries; ++column) {
                const int index = (face * kSide + row) * kSide + column;
                ScreenShapes::Ray ray{from, toTheModel.back(wayOfRay(index)), Screen::kHousing, distances_[index]};
                tries += screen.shapes->shorten(ray, screen.root);
                distances_[index] = static_cast<float>(ray.most);
            }
        }
    }
    return tries;
}

std::vector<std::array<float, 4>> ShadowCube::entries() const {
    std::vector<std::array<float, 4>> entries(kRays / 4);
    for (int ray = 0; ray < kRays; ++ray) entries[ray / 4][ray % 4] = distances_[ray];
    return entries;
}

}  // namespace merlon::sim
