#include "core/sim/shadow_cube.h"

#include "core/sim/traces.h"

namespace merlon::sim {
namespace {

constexpr int kLastRay = ShadowCube::kSide - 1;

/// Where a column or a row of rays passes its face, from -1 to 1.
double slopeOfRay(int index) { return 2.0 * index / kLastRay - 1; }

/// The first and the last of a face's columns or rows that may meet a triangle. Its corners are so far ahead, and so
/// far aside.
std::pair<int, int> raysAcross(const std::array<float, 3>& ahead, const std::array<float, 3>& aside) {
    const auto isAllBeyond = [&](float side) {
        return side * aside[0] > ahead[0] && side * aside[1] > ahead[1] && side * aside[2] > ahead[2];
    };
    if (isAllBeyond(1) || isAllBeyond(-1)) return {0, -1};
    if (std::min({ahead[0], ahead[1], ahead[2]}) <= 0) return {0, kLastRay};
    const auto [least, most] = std::minmax({aside[0] / ahead[0], aside[1] / ahead[1], aside[2] / ahead[2]});
    const auto indexAt = [](float slope) { return (std::clamp(slope, -1.0F, 1.0F) + 1) * kLastRay / 2; };
    return {static_cast<int>(std::ceil(indexAt(least))), static_cast<int>(indexAt(most))};
}

}  // namespace

ShadowCube::ShadowCube(const Vec& origin, float range, const CollisionWorld& space) : origin_(origin), range_(range) {
    Tracer tracer(space);
    for (int ray = 0; ray < kRays; ++ray) {
        const int face = ray / (kSide * kSide);
        const int axis = face / 2;
        std::array<double, 3> along{};
        along[axis] = face % 2 == 0 ? 1 : -1;
        along[(axis + 1) % 3] = slopeOfRay(ray % kSide);
        along[(axis + 2) % 3] = slopeOfRay(ray / kSide % kSide);
        const Vec way{along[0], along[1], along[2]};
        const double share = tracer.reachWithoutModels(origin, origin + way * (range / std::sqrt(way.dot(way))));
        distances_[ray] = static_cast<float>(share) * range;
    }
}

std::size_t ShadowCube::addShadowsOf(const std::vector<Screen>& screens, std::int32_t lamp, std::size_t mostTriangles) {
    std::vector<std::pair<double, const Screen*>> smallestLast;
    for (const Screen& screen : screens) {
        const Vec gap = screen.place.shift - origin_;
        const double distance = std::sqrt(gap.dot(gap));
        if (screen.lamp != lamp && screen.reach > 0 && distance < range_ + screen.reach)
            smallestLast.emplace_back(distance / screen.reach, &screen);
    }
    std::sort(smallestLast.begin(), smallestLast.end());
    std::size_t taken = 0;
    for (const auto& [smallness, screen] : smallestLast) {
        const std::size_t triangles = screen->indices.size() / 3;
        if (taken + triangles > mostTriangles) continue;
        taken += triangles;
        addShadowOf(*screen);
    }
    return taken;
}

// A model has far more triangles than there are rays that meet it, so each triangle looks for its rays.
void ShadowCube::addShadowOf(const Screen& screen) {
    std::vector<Corner> corners;
    corners.reserve(screen.corners.size());
    for (const auto& [x, y, z] : screen.corners) {
        const Vec at = screen.place.of({x, y, z}) - origin_;
        corners.push_back({static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)});
    }
    for (int face = 0; face < 6; ++face) {
        const int axis = face / 2;
        const float sign = face % 2 == 0 ? 1 : -1;
        std::vector<Corner> turned;
        turned.reserve(corners.size());
        bool mayShow = false;
        for (const Corner& at : corners) {
            turned.push_back({sign * at[axis], at[(axis + 1) % 3], at[(axis + 2) % 3]});
            mayShow |= turned.back()[0] > 0;
        }
        for (std::size_t i = 0; mayShow && i + 2 < screen.indices.size(); i += 3)
            addTriangle(face, turned[screen.indices[i]], turned[screen.indices[i + 1]], turned[screen.indices[i + 2]]);
    }
}

void ShadowCube::addTriangle(int face, const Corner& a, const Corner& b, const Corner& c) {
    const std::array ahead{a[0], b[0], c[0]};
    const auto [firstColumn, lastColumn] = raysAcross(ahead, {a[1], b[1], c[1]});
    if (firstColumn > lastColumn) return;
    const auto [firstRow, lastRow] = raysAcross(ahead, {a[2], b[2], c[2]});
    const CollisionWorld::Triangle triangle{{{a[0], a[1], a[2]}, {b[0], b[1], b[2]}, {c[0], c[1], c[2]}}};
    for (int row = firstRow; row <= lastRow; ++row) {
        for (int column = firstColumn; column <= lastColumn; ++column) {
            const Vec way{1, slopeOfRay(column), slopeOfRay(row)};
            const double share = meeting(triangle, {}, way * (range_ / std::sqrt(way.dot(way))));
            const float distance = static_cast<float>(share) * range_;
            float& nearest = distances_[(face * kSide + row) * kSide + column];
            if (share <= 1 && distance >= Screen::kHousing) nearest = std::min(nearest, distance);
        }
    }
}

std::vector<std::array<float, 4>> ShadowCube::entries() const {
    std::vector<std::array<float, 4>> entries(kRays / 4);
    for (int ray = 0; ray < kRays; ++ray) entries[ray / 4][ray % 4] = distances_[ray];
    return entries;
}

}  // namespace merlon::sim
