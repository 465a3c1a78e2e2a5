// A model needs no second set of coordinates: each corner of a lattice round it holds, for each of six directions, the
// light on the nearest piece of the model that faces that way.
#include "core/compile/light/spots.h"

namespace merlon::bake {
namespace {

/// Of a larger model only some are looked at.
constexpr std::size_t kMostTriangles = 4096;

Vec nearestOn(const std::array<Vec, 3>& corners, const Vec& normal, const Vec& point) {
    Vec nearest = point - normal * normal.dot(point - corners[0]);
    float least = std::numeric_limits<float>::infinity();
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec edge = corners[(i + 1) % 3] - corners[i];
        if (edge.cross(point - corners[i]).dot(normal) >= 0) continue;
        const Vec own = corners[i] + edge * std::clamp(edge.dot(point - corners[i]) / edge.squaredNorm(), 0.0F, 1.0F);
        if (const float distance = (own - point).squaredNorm(); distance < least)
            std::tie(least, nearest) = std::pair(distance, own);
    }
    return nearest;
}

class ModelSpotLayer {
public:
    explicit ModelSpotLayer(const Tile& tile)
        : tile_(tile),
          body_(*tile.chart->body),
          best_(static_cast<std::size_t>(tile.window.width()) * tile.window.height() * 6) {}

    Spots run() && {
        const ModelMesh& mesh = *body_.mesh;
        const std::size_t stride = mesh.indices.size() / 3 / kMostTriangles + 1;
        for (const ModelMesh::Part& part : mesh.parts) {
            for (std::size_t i = part.firstIndex; i < part.firstIndex + part.indexCount; i += 3 * stride) {
                const auto corner = [&](std::size_t which) {
                    return Vec(
                        body_.pose.toWorld(vectorOf(mesh.vertices[mesh.indices[i + which]].position)).cast<float>());
                };
                addTriangle({corner(0), corner(1), corner(2)});
            }
        }
        Spots spots{tile_.window, {}, body_.isLarge() ? ObjectId() : body_.id};
        for (std::uint32_t texel = 0; texel < best_.size(); ++texel) {
            if (!best_[texel].spot) continue;
            Spot& spot = spots.all.emplace_back(*best_[texel].spot);
            spot.texel = texel;
        }
        return spots;
    }

private:
    struct Best {
        float cost = std::numeric_limits<float>::infinity();
        std::optional<Spot> spot;
    };

    void addTriangle(const std::array<Vec, 3>& corners) {
        const float spacing = tile_.chart->lattice.spacing;
        const Eigen::Array3i origin(tile_.place[0] * Lattice::kTileCells, tile_.place[1] * Lattice::kTileCells,
                                    tile_.place[2]);
        const Eigen::Array3i low =
            (corners[0].cwiseMin(corners[1]).cwiseMin(corners[2]).array() / spacing - 0.01F).floor().cast<int>() -
            origin;
        const Eigen::Array3i high =
            (corners[0].cwiseMax(corners[1]).cwiseMax(corners[2]).array() / spacing + 0.01F).ceil().cast<int>() -
            origin;
        const Vec perpendicular = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        if (low.z() > 0 || high.z() < 0 || perpendicular.squaredNorm() < 1e-12F) return;
        const Vec normal = perpendicular.normalized();
        const Vec middle = (corners[0] + corners[1] + corners[2]) / 3;
        const TexelWindow& window = tile_.window;
        for (int y = std::max(low.y(), window.top); y <= std::min(high.y(), window.bottom); ++y) {
            for (int x = std::max(low.x(), window.left); x <= std::min(high.x(), window.right); ++x) {
                const Vec node = (origin + Eigen::Array3i(x, y, 0)).cast<float>() * spacing;
                Vec point = nearestOn(corners, normal, node);
                // Off the triangle's edge, where the floor or the next tile begins.
                point +=
                    (middle - point) * std::min(1.0F, 2 / std::max((middle - point).norm(), 1e-3F)) + normal * 0.5F;
                const float away = (point - node).norm() / spacing;
                const bool isSunk =
                    point.z() < body_.pose.position.z() && body_.bounds.high[2] > body_.pose.position.z() + 8;
                for (int facing = 0; facing < 6 && away < 2; ++facing) {
                    const float turned = 1 - normal.dot(facingOf(facing));
                    Best& best = best_[window.indexOf(x, y, facing, 6)];
                    const float cost = away + 2 * turned + (isSunk ? 8.0F : 0.0F);
                    if (cost >= best.cost) continue;
                    best = {cost, Spot{.position = point,
                                       .normal = body_.isLarge() && turned < 1 ? normal : facingOf(facing),
                                       .isOutdoors = body_.isOutdoors}};
                }
            }
        }
    }

    const Tile& tile_;
    const Body& body_;
    std::vector<Best> best_;
};

}  // namespace

Spots modelSpots(const Tile& tile) { return ModelSpotLayer(tile).run(); }

}  // namespace merlon::bake
