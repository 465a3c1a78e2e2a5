#include "core/edit/kernel/weld.h"

#include "core/base/sorted.h"
#include "core/base/words.h"
#include "core/level/tags.h"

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

/// A grate, a fence or a building's outer wall: an opening that is more than a line on the floor.
bool isFenced(const Level& level, WallId id) {
    const Wall& wall = level.walls[id];
    return wall.isOpening() &&
           (wall.has(kBlocking) || !level.sides[wall.front].middle.empty() || !level.sides[wall.back].middle.empty());
}

/// The wall of the bundle that says what the welded wall does and how it looks: that with an action, else a fence.
/// None when all are plain.
Result<WallId> modelAmong(const Level& level, const std::vector<WallId>& walls) {
    WallId acting;
    WallId fenced;
    for (const WallId id : walls) {
        const Wall& wall = level.walls[id];
        if (!fenced && isFenced(level, id)) fenced = id;
        if (wall.action.special == 0) continue;
        if (!acting) acting = id;
        const Wall& first = level.walls[acting];
        // The two faces of a door that is squeezed flat look opposite ways, and the door is gone.
        const bool faceAlike = level.segment(id) == level.segment(acting) || (wall.isOpening() && first.isOpening());
        if (wall.action != first.action || wall.tag != first.tag || !faceAlike) {
            return Error{tr("two walls with actions would become one at %1, which can hold only one of them",
                            pointText(level.segment(id).middle()))};
        }
    }
    return acting ? acting : fenced;
}

/// Gives the heir what the other wall has and it lacks.
void inherit(Wall& heir, const Wall& other, const Origin& origin) {
    heir.flags |= other.flags & (kBlocksMonsters | kSecret | kBlocksSound | kNotOnMap | kAlreadyOnMap);
    std::vector<int> ids = tagsOf(heir);
    for (const int id : tagsOf(other)) {
        if (std::find(ids.begin(), ids.end(), id) == ids.end()) ids.push_back(id);
    }
    for (const auto& [key, value] : other.extras) {
        if (!heir.extras.find(key.text())) heir.extras.set(key.text(), value);
    }
    if (origin.hasHexenActions()) {
        if (ids != tagsOf(heir)) setTags(heir, ids);
    } else if (heir.tag == 0 && heir.action.special == 0 && other.tag != 0) {
        setAim(heir, other.tag, origin);
    }
}

/// Makes the kept wall face, act and, where both are openings, look as the model does. Returns whether it looks so.
bool follow(Draft& draft, WallId kept, WallId model) {
    const Level& level = draft.level();
    const Wall pattern = level.walls[model];
    const bool looksAlike = pattern.isOpening() && level.walls[kept].isOpening();
    if (model == kept) return looksAlike;
    if (level.segment(model) != level.segment(kept)) draft.reverseWall(kept);
    Wall& heir = draft.editWall(kept);
    const Wall own = heir;
    if (pattern.action.special != 0) {
        heir.action = pattern.action;
        heir.tag = pattern.tag;
        heir.extras = pattern.extras;
        inherit(heir, own, *level.origin);
    }
    if (!looksAlike && pattern.action.special == 0) return false;
    const std::uint32_t taken = kUpperUnpegged | kLowerUnpegged | (looksAlike ? kBlocking | kTwoSided : 0);
    heir.flags = (heir.flags & ~taken) | (pattern.flags & taken);
    if (!looksAlike) return false;
    heir.closed = pattern.closed;
    for (const Facing facing : kFacings) {
        Side side = level.sides[pattern.side(facing)];
        side.sector = level.sectorOn({kept, facing});
        draft.sides().edit({kept, facing}) = std::move(side);
    }
    return true;
}

Status weldWalls(Draft& draft, std::vector<WallId> walls) {
    const Level& level = draft.level();
    // A piece of an old wall has a later id than the stroke that cut it off, and is still the older of the two.
    std::sort(walls.begin(), walls.end(), [&](WallId a, WallId b) {
        return std::pair(draft.note(a).origin, a) < std::pair(draft.note(b).origin, b);
    });
    const Result<WallId> model = modelAmong(level, walls);
    if (!model) return model.error();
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
    if (*model && follow(draft, kept, *model)) {
        merged.isFinishedAsOpening = true;
        merged.wasSolid = false;
    }
    for (const WallId wall : std::span(walls).subspan(1)) {
        const Wall gone = level.walls[wall];
        inherit(draft.editWall(kept), gone, *level.origin);
        draft.removeWall(wall);
    }
    draft.note(kept) = merged;
    return {};
}

}  // namespace

Status weld(Draft& draft) {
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
        if (bundle.size() < 2) continue;
        if (Status welded = weldWalls(draft, std::move(bundle)); !welded) return welded;
    }
    sortUnique(ends);
    for (const Point point : ends) weldVerticesAt(draft, point);
    return {};
}

}  // namespace merlon
