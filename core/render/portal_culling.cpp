#include "core/render/portal_culling.h"

#include <bitset>
#include <deque>
#include <numbers>

#include "core/base/sorted.h"
#include "core/geometry/shapes.h"
#include "core/level/texture_placement.h"
#include "core/scene/thresholds.h"

namespace merlon {

namespace {

constexpr int kBearings = 512;
/// Which ways from the eye.
using Bearings = std::bitset<kBearings>;
/// What is this near may be cut away by the near plane.
constexpr double kClearance = 4;
/// Past this many, the search would take longer than the drawing that it saves.
constexpr std::size_t kMostEdgesLookedAt = 100'000;

/// Those in which the eye looks out through the edge, whose face is on its right.
Bearings bearingsThrough(const Segment& edge, Point eye) {
    if (distance(eye, edge.nearest(eye)) < kClearance) return ~Bearings();
    if (turn(edge.from, edge.to, eye) > 0) return {};
    const auto bearing = [&](Point point) {
        const double angle = std::atan2(toUnits(point.y - eye.y), toUnits(point.x - eye.x));
        return static_cast<int>((angle / std::numbers::pi + 1) * kBearings / 2) % kBearings;
    };
    const int first = (bearing(edge.to) + kBearings - 1) % kBearings;
    const int count = (bearing(edge.from) + 1 - first + kBearings) % kBearings + 1;
    const Bearings run = ~Bearings() >> (kBearings - count);
    return run << first | run >> (kBearings - first);
}

/// The heights between which nothing can be seen in the sector, whichever way one looks.
std::vector<std::pair<double, double>> blindHeightsIn(const MeshSource& source, SectorId sector) {
    std::vector<std::pair<double, double>> heights;
    const Plane floor = source.plane(sector, FlatKind::Floor);
    const Plane ceiling = source.plane(sector, FlatKind::Ceiling);
    if (floor.isLevel()) heights.emplace_back(-HUGE_VAL, floor.heightAt(0, 0));
    if (ceiling.isLevel()) heights.emplace_back(ceiling.heightAt(0, 0), HUGE_VAL);
    for (const SlabView& slab : slabsIn(source.topology, sector)) {
        const auto isOpaque = [&](const Item& surface) {
            const Name name = textureOn(source.level(), surface);
            const TextureUse use = surface.flat() ? TextureUse::Flat : TextureUse::Wall;
            return !name.empty() && lookOf(slab, source.assets.textures.get(name, use)) == Patch::Look::Solid;
        };
        if (slab.blocks() && slab.top.isLevel() && slab.bottom.isLevel() && !slab.borrowedTier &&
            isOpaque(slab.edges) && isOpaque({slab.body, slab.topFlat}) && isOpaque({slab.body, slab.bottomFlat}))
            heights.emplace_back(slab.bottom.heightAt(0, 0), slab.top.heightAt(0, 0));
    }
    return heights;
}

/// Whether no open span of one side meets one of the other.
bool isShut(const MeshSource& source, WallSide side) {
    const SectorId near = source.level().sectorOn(side);
    const SectorId far = source.level().sectorOn(side.other());
    if (!near || !far) return true;
    if (source.level().sectors[near].isRoofed() || source.level().sectors[far].isRoofed()) return false;
    std::vector<std::pair<double, double>> blind = blindHeightsIn(source, near);
    for (const auto& heights : blindHeightsIn(source, far)) blind.push_back(heights);
    std::sort(blind.begin(), blind.end());
    double reached = -HUGE_VAL;
    for (const auto& [bottom, top] : blind) {
        if (bottom > reached) return false;
        reached = std::max(reached, top);
    }
    return reached == HUGE_VAL;
}

bool isEnclosed(const Scene& scene, const Vector3& eye) {
    const Level& level = scene.topology().level();
    const Point at = planPoint(eye);
    const SectorId sector = scene.topology().sectorAt(at);
    const std::vector<Layer>& layers = level.settings->layers;
    const auto isAroundEye = [&](const Span& span) {
        return eye.z() > span.floor + kClearance && eye.z() < span.ceiling - kClearance;
    };
    return sector && level.terrains.empty() &&
           std::none_of(layers.begin(), layers.end(), [](const Layer& layer) { return layer.hidden; }) &&
           std::ranges::any_of(spansAt(scene.topology(), sector, at), isAroundEye) &&
           !scene.topology().walls().nearest(at, toFixed(kClearance));
}

}  // namespace

std::optional<VisibleSet> visibleSetFrom(const Scene& scene, const Vector3& eye,
                                         const std::vector<Scene::Piece>& moving) {
    if (!isEnclosed(scene, eye)) return std::nullopt;
    const Topology& topology = scene.topology();
    const Point at = planPoint(eye);
    struct Visit {
        Bearings seen;
        Bearings fresh;
    };
    std::deque<FaceId> waiting{topology.faceAt(at)};
    std::unordered_map<FaceId, Visit> visits{{waiting[0], {~Bearings(), ~Bearings()}}};
    std::map<WallSide, FaceId> beyond;
    VisibleSet sight;
    const auto add = [&](Scene::Piece piece) {
        const Scene::ChunkKey* key = scene.chunkOf(piece);
        if (key && (sight.chunks.empty() || sight.chunks.back() != *key)) sight.chunks.push_back(*key);
    };
    for (std::size_t edges = 0; !waiting.empty(); waiting.pop_front()) {
        const Face& face = topology.face(waiting[0]);
        if (face.open || face.isOutside()) return std::nullopt;
        const Bearings fresh = std::exchange(visits[waiting[0]].fresh, {});
        add({Scene::Piece::Kind::Face, waiting[0].value});
        sight.area.add(face.rings[0]->box);
        for (const RingPtr& ring : face.rings) {
            edges += ring->edges.size();
            if (edges > kMostEdgesLookedAt) return std::nullopt;
            for (std::size_t i = 0; i < ring->edges.size(); ++i) {
                const WallSide side = ring->edges[i].side;
                const Bearings through = bearingsThrough(ring->segment(i), at) & fresh;
                if (through.none()) continue;
                add({Scene::Piece::Kind::Wall, side.wall.value});
                if (standingParts(scene.source(), side.wall)) return std::nullopt;
                const bool mayOpen = topology.level().walls[side.wall].isOpening() &&
                                     containsSorted(moving, {Scene::Piece::Kind::Wall, side.wall.value});
                if (!mayOpen && isShut(scene.source(), side)) continue;
                if (topology.cuts().contains(side.wall)) return std::nullopt;
                FaceId& next = beyond[side];
                if (!next) next = topology.faceBeside(side.other());
                Visit& visit = visits[next];
                const Bearings more = through & ~visit.seen;
                if (more.any() && visit.fresh.none()) waiting.push_back(next);
                visit.seen |= more;
                visit.fresh |= more;
            }
        }
    }
    sortUnique(sight.chunks);
    return sight;
}

}  // namespace merlon
