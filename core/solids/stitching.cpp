#include "core/solids/stitching.h"

#include <Eigen/LU>
#include <numeric>

#include "core/geometry/bounds_tree.h"

namespace merlon {
namespace solids {
namespace {

/// Every piece's corners. Those that rounding could not keep apart count as one.
class Corners {
public:
    explicit Corners(const Boundary& boundary) {
        constexpr double kSame = 1.0 / 2048;
        std::vector<BoundsTree::Item> items;
        for (const Boundary::Piece& piece : boundary.pieces) {
            for (const Facet::Edge& edge : piece.facet.edges) {
                const Float3 at = floatsOf(positions_.emplace_back(edge.from.position()));
                items.push_back({{at, at}, static_cast<std::uint32_t>(exact_.size())});
                exact_.push_back(&edge.from);
            }
        }
        tree_ = BoundsTree(items);
        leaders_.resize(items.size());
        std::iota(leaders_.begin(), leaders_.end(), 0);
        for (const auto& [bounds, own] : items) {
            within(bounds, [&, own = own](std::uint32_t other) {
                if ((positions_[own] - positions_[other]).norm() > kSame) return;
                const auto [low, high] = std::minmax({leaderOf(own), leaderOf(other)});
                leaders_[high] = low;
            });
        }
    }

    /// The facet's outline, with every corner of any piece that lies on it. Its own corners are numbered from `first`.
    std::vector<Float3> ringOf(const Facet& facet, std::uint32_t first) {
        std::vector<Float3> ring;
        const std::size_t count = facet.edges.size();
        for (std::size_t i = 0; i < count; ++i) {
            const Vector3& from = positions_[first + i];
            const Vector3& to = positions_[first + (i + 1) % count];
            std::vector<std::pair<double, std::uint32_t>> along{{-1, first + i}};
            within({floatsOf(from.cwiseMin(to)), floatsOf(from.cwiseMax(to))}, [&](std::uint32_t other) {
                const Corner& corner = *exact_[other];
                if (corner.sideOf(facet.edges[i].bound) == 0 && corner.sideOf(facet.plane) == 0 &&
                    corner.sideOf(facet.edges[(i + count - 1) % count].bound) < 0 &&
                    corner.sideOf(facet.edges[(i + 1) % count].bound) < 0)
                    along.emplace_back((positions_[other] - from).norm(), other);
            });
            std::sort(along.begin(), along.end());
            for (const auto& [distance, corner] : along) ring.push_back(floatsOf(positions_[leaderOf(corner)]));
        }
        ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
        if (ring.front() == ring.back()) ring.pop_back();
        return ring;
    }

private:
    template <class Visit>
    void within(const Bounds& bounds, const Visit& visit) const {
        tree_.search([&](const Bounds& other) { return areNear(bounds, other); }, visit);
    }
    std::uint32_t leaderOf(std::uint32_t corner) {
        while (leaders_[corner] != corner) corner = leaders_[corner] = leaders_[leaders_[corner]];
        return corner;
    }

    std::vector<const Corner*> exact_;
    std::vector<Vector3> positions_;
    std::vector<std::uint32_t> leaders_;
    BoundsTree tree_;
};

/// A fan from a corner; or, where that would have slivers, from a new last point in the middle.
std::vector<std::uint32_t> fanOf(std::vector<Float3>& ring) {
    const auto count = static_cast<std::uint32_t>(ring.size());
    bool slivers = false;
    Vector3 sum = Vector3::Zero();
    for (std::uint32_t i = 0; i < count; ++i) {
        sum += vectorOf(ring[i]);
        if (i < 2 || count == 3) continue;
        const Vector3 one = vectorOf(ring[i - 1]) - vectorOf(ring[0]);
        const Vector3 other = vectorOf(ring[i]) - vectorOf(ring[0]);
        slivers |= crossed(one, other).norm() <= 1e-3 * one.norm() * other.norm();
    }
    if (slivers) ring.push_back(floatsOf(sum / count));
    const std::uint32_t hub = slivers ? count : 0;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t i = 0; i < count; ++i) {
        if (ring[i] != ring[hub] && ring[(i + 1) % count] != ring[hub])
            indices.insert(indices.end(), {hub, i, (i + 1) % count});
    }
    return indices;
}

}  // namespace

Model stitched(const Boundary& boundary, const TextureFinder& findTexture) {
    Model model;
    Corners corners(boundary);
    std::map<std::string, std::pair<std::shared_ptr<const Texture>, std::vector<std::uint32_t>>> runs;
    std::uint32_t first = 0;
    for (const auto& [facet, reversed, number] : boundary.pieces) {
        std::vector<Float3> ring = corners.ringOf(facet, std::exchange(first, first + facet.edges.size()));
        if (ring.size() < 3) continue;
        if (reversed) std::reverse(ring.begin(), ring.end());
        const Paint& paint = boundary.paints[number];
        auto& [texture, indices] = runs[paint.texture];
        if (!texture && !paint.texture.empty()) texture = findTexture(paint.texture, model);
        for (const std::uint32_t index : fanOf(ring)) indices.push_back(model.vertices.size() + index);
        const Vector3 normal = facet.plane.direction() * (reversed ? -1 : 1);
        const Vector3 paintedNormal = paint.toPainted.transpose().inverse() * normal;
        for (const Float3& position : ring) {
            ModelVertex vertex{floatsOf(paint.toPainted * (vectorOf(position) - paint.origin)), floatsOf(normal)};
            texture ? projectTexture(vertex, paintedNormal, *texture)
                    : void(vertex.colour = paint.colour.value_or(rgb(204, 204, 204)));
            vertex.position = position;
            model.vertices.push_back(vertex);
        }
    }
    for (const auto& [name, run] : runs) {
        model.parts.push_back({.name = name,
                               .texture = run.first,
                               .hasCoordinates = run.first != nullptr,
                               .masked = true,
                               .firstIndex = static_cast<std::uint32_t>(model.indices.size()),
                               .indexCount = static_cast<std::uint32_t>(run.second.size())});
        model.indices.insert(model.indices.end(), run.second.begin(), run.second.end());
    }
    return model;
}

}  // namespace solids

}  // namespace merlon
