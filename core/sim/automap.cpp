#include "core/sim/automap.h"

#include "core/sim/bodies.h"

namespace merlon::sim {

void Automap::look(const Game& game) {
    constexpr std::int32_t kRaysATic = 8;
    constexpr std::int32_t kRounds = 16;
    constexpr double kFarthest = 2048;
    Tracer tracer(game.collisionWorld());
    const Entity& player = game.player();
    for (std::int32_t ray = 0; ray < kRaysATic; ++ray) {
        const double aside = 2.4 * (ray * kRounds + game.state().tic % kRounds) / (kRaysATic * kRounds) - 1.2;
        const Vec way = player.facing.turned({1, aside}).heading() * kFarthest;
        for (const auto& [share, wall] : tracer.cross(player.feet, player.feet + way, Wall::kSight)) {
            put(seen_, wall);
            if (isShutAt(game.collisionWorld(), game.world().walls[wall], player.feet + way * share)) break;
        }
    }
}

std::vector<Automap::Line> Automap::linesOf(const Game& game) const {
    const World& world = game.world();
    const CollisionWorld& space = game.collisionWorld();
    std::vector<Line> lines;
    for (const std::int32_t index : seen_) {
        if (index >= std::ssize(world.walls)) break;
        const Wall& wall = world.walls[index];
        const Action* action = wall.action == kNone ? nullptr : &world.actions[wall.action];
        const bool isSolid = wall.front == kNone || wall.back == kNone || (wall.blocks & Wall::kPlayers);
        const auto differs = [&](Part part) {
            return space.heightOf(wall.front, part) != space.heightOf(wall.back, part);
        };
        if (wall.front == wall.back || !(isSolid || differs(kFloor) || differs(kCeiling))) continue;
        Line::Kind kind = isSolid || isShutAt(space, wall, {wall.x0, wall.y0}) ? Line::kSolid : Line::kStep;
        // A door that monsters cannot open, and that has no lock, is one that the mapper has hidden.
        if (action && action->isManual && (action->causes & Action::kMonsterUses)) kind = Line::kDoor;
        if (action && action->lock != kNone) kind = Line::kLocked;
        if (action && action->kind == Action::kExit) kind = Line::kExit;
        lines.push_back({wall.x0, wall.y0, wall.x1, wall.y1, kind});
    }
    return lines;
}

Record Automap::record() const {
    Record record{"seen"};
    for (const std::int32_t wall : seen_) record.push_back(std::to_string(wall));
    return record;
}

void Automap::recall(const Records& records) {
    for (const Record& record : records) {
        for (std::size_t field = 1; field < record.size() && record[0] == "seen"; ++field)
            put(seen_, std::max(0, static_cast<std::int32_t>(numberAt(record, field))));
    }
}

}  // namespace merlon::sim
