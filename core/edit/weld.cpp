#include "core/edit/weld.h"

#include "core/base/sorted.h"

namespace merlon {
namespace {

void weldVerticesAt(Draft& draft, Point point) {
    const Level& level = draft.level();
    const std::vector<WallId> walls = draft.index().endingAt(point);
    VertexId oldest;
    for (const WallId wall : walls) {
        oldest = std::min(oldest, level.segment(wall).from == point ? level.walls[wall].from : level.walls[wall].to);
    }
    for (const WallId wall : walls) draft.attach(wall, oldest);
}

/// The sides on one hand of a bundle of coincident walls, or the solid space there.
using Hand = std::vector<WallSide>;

/// A sector that is on the right of one wall and on the left of another lay between them, and has no width left.
void cancelSqueezed(const Level& level, Hand& right, Hand& left) {
    // Sectors go before solid space: that a room is squeezed flat says more than that both walls have a back.
    for (const bool sectors : {true, false}) {
        std::erase_if(right, [&](WallSide side) {
            const SectorId sector = level.sectorOn(side);
            if (bool(sector) != sectors) return false;
            const auto match =
                std::find_if(left.begin(), left.end(), [&](WallSide other) { return level.sectorOn(other) == sector; });
            if (match == left.end()) return false;
            left.erase(match);
            return true;
        });
    }
}

void weldWalls(Draft& draft, const std::vector<WallId>& walls) {
    const Level& level = draft.level();
    const WallId kept = walls[0];
    Draft::Note merged = draft.note(kept);
    Hand right;
    Hand left;
    for (const WallId wall : walls) {
        const Draft::Note note = draft.note(wall);
        merged.drawn |= note.drawn;
        merged.wasSolid |= note.wasSolid;
        if (note.undecided) continue;
        const WallSide side{wall, level.segment(wall) == level.segment(kept) ? Facing::Front : Facing::Back};
        right.push_back(side);
        left.push_back(side.other());
    }
    const std::size_t decided = right.size();
    if (decided > 1) cancelSqueezed(level, right, left);
    merged.undecided = right.empty();

    if (!merged.undecided) {
        const auto best = [&](const Hand& hand) -> WallSide {
            const auto named = std::find_if(hand.begin(), hand.end(), [&](WallSide s) { return level.side(s); });
            return named == hand.end() ? hand[0] : *named;
        };
        // Both are copied before either is replaced: one may be the kept wall's other side.
        std::vector<std::pair<WallSide, std::optional<Side>>> takeovers;
        for (const Facing facing : kFacings) {
            const WallSide source = best(facing == Facing::Front ? right : left);
            const Side* side = level.side(source);
            if (source != WallSide{kept, facing}) {
                takeovers.emplace_back(WallSide{kept, facing}, side ? std::optional(*side) : std::nullopt);
            }
        }
        for (auto& [target, side] : takeovers) {
            if (side) {
                draft.sides().put(target, std::move(*side));
            } else {
                draft.sides().remove(target);
            }
        }
    }
    for (const WallId wall : std::span(walls).subspan(1)) {
        const Wall gone = level.walls[wall];
        if (gone.action.special != 0 && level.walls[kept].action.special == 0) {
            Wall& heir = draft.editWall(kept);
            heir.action = gone.action;
            heir.tag = gone.tag;
            heir.extras = gone.extras;
        }
        draft.removeWall(wall);
    }
    draft.note(kept) = merged;
}

}  // namespace

void weld(Draft& draft) {
    std::vector<WallId> reshaped;
    std::vector<Point> ends;
    for (const auto& [wall, note] : draft.notes()) {
        if (note.reshaped) reshaped.push_back(wall);
    }
    for (const WallId wall : reshaped) {
        if (!draft.level().walls.contains(wall)) continue;
        const Segment own = draft.level().segment(wall);
        ends.insert(ends.end(), {own.from, own.to});
        if (own.from == own.to) {
            draft.removeWall(wall);
            continue;
        }
        std::vector<WallId> bundle = draft.index().endingAt(own.from);
        std::erase_if(bundle, [&](WallId other) { return !draft.index().find(other)->endsAt(own.to); });
        if (bundle.size() > 1) weldWalls(draft, bundle);
    }
    sortUnique(ends);
    for (const Point point : ends) weldVerticesAt(draft, point);
}

}  // namespace merlon
