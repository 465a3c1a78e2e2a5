#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "core/base/result.h"
#include "core/edit/kernel/side_editor.h"
#include "core/topology/topology.h"

namespace merlon {

/// A level in the middle of an edit to its walls. Every such edit goes the same way:
///
/// 1. It adds, moves and removes walls, minding nothing that they run into.
/// 2. `settle` snap-rounds and welds them into a clean plane graph, and derives the faces.
/// 3. It says, with `assign`, which sector each changed face gets.
/// 4. `finish` makes solid walls and openings of what results, clears up, and sees that no defect has spread.
class Draft {
public:
    /// What the edit knows about a wall that it has touched.
    struct Note {
        /// The wall of the earlier level that this one is, or is a piece of; none for a new wall.
        WallId origin;
        /// Its shape changed, so it may now cross another.
        bool reshaped = false;
        /// The edit's stroke runs along it, whether or not it was there before.
        bool drawn = false;
        /// Its sides say nothing about which sectors lie beside it.
        bool undecided = false;
        /// It is, or has swallowed, a wall that was solid.
        bool wasSolid = false;
        /// It is new, but comes with the flags and textures of a solid wall or an opening, as `wasSolid` says.
        bool isFinished = false;
        /// Welding gave it the flags and textures of an opening, whatever it was before.
        bool isFinishedAsOpening = false;

        [[nodiscard]] bool isNew() const { return !origin; }
    };

    explicit Draft(const Topology& before);
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;

    [[nodiscard]] const Topology& before() const { return before_; }
    [[nodiscard]] const Level& level() const { return level_; }
    [[nodiscard]] const WallIndex& index() const { return index_; }
    [[nodiscard]] const std::map<WallId, Note>& notes() const { return notes_; }
    /// Null for a wall that the edit has not touched.
    [[nodiscard]] const Note* noteOn(WallId wall) const;

    /// Records that the graph does not depend on, free to change at any step.
    Table<SectorId, Sector>& sectors() { return level_.sectors; }
    Table<ObjectId, Object>& objects() { return level_.objects; }
    SideEditor& sides() { return sides_; }
    /// Its vertices must stay as they are, and its sides change only through `sides()`.
    Wall& editWall(WallId wall);
    /// Marks the wall as touched.
    Note& note(WallId wall);

    /// A drawn wall without sides.
    WallId addWall(const Segment& segment);
    /// A copy of a wall from elsewhere, with these sides; either may be null.
    WallId addWall(const Segment& segment, Wall model, const Side* front, const Side* back);
    /// `finish` erases it again when no side has come to name it.
    SectorId addSector(Sector sector);
    void moveVertex(VertexId vertex, Point to);
    /// Bends the wall through the points, which are in its own order. It keeps its id for the first piece.
    /// The pieces' texture offsets allow for their being made `stretch` times as long afterwards.
    void splitWall(WallId wall, const std::vector<Point>& points, double stretch = 1);
    /// Makes the wall's end at that vertex's place use it.
    void attach(WallId wall, VertexId vertex);
    /// Swaps the wall's ends and its sides, so that each side stays where it is.
    void reverseWall(WallId wall);
    void removeWall(WallId wall);

    /// A point that walls passing within half a lattice step are bent through, such as the end of a stroke.
    struct Magnet {
        Point at;
        /// Attracts only walls that the edit has not touched.
        bool sparesTouched = false;
    };

    /// The faces after snap rounding and welding. Their rings name the sectors that the sides named before.
    Result<Topology> settle(const std::vector<Magnet>& magnets = {});

    /// The faces of the settled topology, other than the outside, that the earlier one did not have, in order of place.
    [[nodiscard]] std::vector<FaceId> changedFaces() const;
    /// What the face's decided sides say.
    [[nodiscard]] Ballot ballot(const Face& face) const;
    /// Puts the face's sides into `sector`; none makes it solid. A side that disagreed with its face before
    /// the edit stays as it is, unless it names `heritage`: an edit repairs nothing that it was not asked to.
    void assign(const Face& face, SectorId sector, SectorId heritage = {});
    /// Likewise, but every side gives way.
    void impose(const Face& face, SectorId sector);

    /// Call after `settle`, unless no wall was added, moved or removed.
    [[nodiscard]] Topology finish();
    /// Likewise, but without `containDefects`.
    [[nodiscard]] Topology finishUnchecked();

private:
    VertexId vertexAt(Point point);
    void noteDissenters();
    void eraseAbandonedVertices();

    const Topology& before_;
    Topology settled_;
    Level level_;
    WallIndex index_;
    SideEditor sides_{level_};
    std::map<WallId, Note> notes_;
    std::unordered_map<Point, VertexId> newVertices_;
    std::vector<VertexId> bereftVertices_;
    /// Sides that disagreed with their faces before the edit: the origin wall, and the sector that it named.
    std::set<std::pair<WallId, SectorId>> dissenters_;
};

}  // namespace merlon
