#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "core/level/changes.h"
#include "core/terrain/levelling.h"
#include "core/topology/control_walls.h"
#include "core/topology/face.h"
#include "core/topology/slopes.h"
#include "core/topology/wall_index.h"

namespace merlon {

using FaceId = Id<Face>;

/// A level together with the faces that its walls bound. Immutable, and cheap to copy.
///
/// Any level has faces, however broken: walls that cross, overlap or end on one another are cut there in this
/// cache alone. `updated` gives the same faces as building anew, at a cost that follows the size of the change.
class Topology {
public:
    /// Always exists.
    static constexpr FaceId kOutside{0};
    using Faces = Table<FaceId, Shared<Face>>;

    Topology() : Topology(Level()) {}
    explicit Topology(Level level);

    [[nodiscard]] Topology updated(Level level) const;
    /// For a caller that has kept an index of the new level's walls anyway.
    [[nodiscard]] Topology updated(Level level, const WallIndex& index) const;

    [[nodiscard]] const Level& level() const { return level_; }
    [[nodiscard]] const WallIndex& walls() const { return walls_; }
    /// A face keeps its id for as long as its outer ring stays as it is.
    [[nodiscard]] const Faces& faces() const { return faces_; }
    [[nodiscard]] const Face& face(FaceId id) const { return *faces_[id]; }

    [[nodiscard]] FaceId faceAt(Point point) const;
    /// None in solid space.
    [[nodiscard]] SectorId sectorAt(Point point) const;
    /// The faces, other than the outside, whose boxes touch `box`, in id order.
    [[nodiscard]] std::vector<FaceId> facesNear(const Box& box) const;
    /// The faces that are in any of the sectors, or have an area that is, in id order.
    [[nodiscard]] std::vector<FaceId> facesNaming(const std::vector<SectorId>& sectors) const;
    /// The face that lies on this side of the wall.
    [[nodiscard]] FaceId faceBeside(WallSide side) const;
    /// An order of faces by where they lie, with the outside first. Their ids depend on the edits that led here, so an
    /// edit that went by those would have another result once the level had been saved and opened again.
    [[nodiscard]] bool precedes(FaceId a, FaceId b) const;
    [[nodiscard]] std::vector<FaceId> inOrder(std::vector<FaceId> faces) const;
    /// The objects whose places lie in the box, in id order.
    [[nodiscard]] std::vector<ObjectId> objectsIn(const Box& box) const { return placedIn(objects_, box); }
    /// It stops at the first that passes, so a crowd costs no more than one. A few just outside the box are tried too.
    template <class Test>
    [[nodiscard]] bool anyObjectIn(const Box& box, const Test& test) const {
        return objects_.anyTouching(box, [&](std::uint32_t id) { return test(ObjectId(id)); });
    }
    [[nodiscard]] std::vector<ObjectId> groundTilesIn(const Box& box) const { return placedIn(groundTiles_, box); }

    /// Worked out when first asked for, since most steps of an edit never do. Safe on any thread.
    [[nodiscard]] const Slopes& slopes() const;
    /// The floor or ceiling, with its own slope or the one that it derives. Terrain is not counted: see `heightOf`.
    [[nodiscard]] Plane plane(SectorId sector, FlatKind kind) const { return slopes().plane(level_, sector, kind); }

    [[nodiscard]] const ControlWalls& controlWalls() const { return controlWalls_; }

    /// The terrain as it lies, levelled round the buildings on it; null for an id that the level lacks.
    [[nodiscard]] const Terrain* ground(TerrainId terrain) const;
    /// That of the sector's terrain; null for a plain floor, and for no sector.
    [[nodiscard]] const Terrain* groundOf(SectorId sector) const {
        return level_.terrainOf(sector) ? ground(level_.sectors[sector].terrain) : nullptr;
    }

    /// The points, from the wall's start to its end, at which other walls cross it or end on it. Each is a defect.
    [[nodiscard]] const Table<WallId, Shared<std::vector<Point>>>& cuts() const { return cuts_; }

    /// The walls of either level that are new, gone or changed, or whose vertices are.
    [[nodiscard]] std::vector<WallId> wallsMovedBy(const Changes& changes) const;

private:
    struct PlacedRing {
        RingPtr ring;
        /// An outer ring's own id, or the face that a hole is in.
        FaceId face;
    };
    friend class TopologyUpdate;
    struct LazySlopes {
        std::once_flag made;
        Slopes slopes;
    };

    void levelGrounds();
    void indexObjects();
    void reindexObjects(const Level& before);
    [[nodiscard]] std::vector<ObjectId> placedIn(const BoxTree& tree, const Box& box) const;

    Level level_;
    WallIndex walls_;
    Table<WallId, Shared<std::vector<Point>>> cuts_;
    Table<FaceId, PlacedRing> rings_;
    BoxTree outerRings_;
    BoxTree holes_;
    Faces faces_;
    BoxTree objects_;
    BoxTree groundTiles_;
    ControlWalls controlWalls_;
    std::shared_ptr<LazySlopes> slopes_ = std::make_shared<LazySlopes>();
    std::map<TerrainId, std::shared_ptr<const Ground>> grounds_;
};

}  // namespace merlon
