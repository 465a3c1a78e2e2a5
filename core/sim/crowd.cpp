#include "core/sim/crowd.h"

#include <bit>

namespace merlon::sim {

void Crowd::gather(const World& world, const std::deque<Entity>& entities) {
    if (!world.cast.hasActors()) return;
    heads_.assign(std::bit_ceil(2 * entities.size()), kNone);
    members_.clear();
    places_.assign(entities.size(), kNone);
    widest_ = 0;
    for (const Entity& entity : entities) {
        const ActorType& type = world.cast.actors[entity.type];
        if (entity.pose == Entity::kGone || (type.health == 0 && !type.isPickUp())) continue;
        const std::int32_t column = cellOf(entity.feet.x);
        const std::int32_t row = cellOf(entity.feet.y);
        std::int32_t& head = heads_[bucketOf(column, row)];
        const double radius = entity.isPlayer() ? world.body.radius : type.radius;
        members_.push_back({entity.feet.x, entity.feet.y, radius, entity.index, column, row, head});
        head = places_[entity.index] = static_cast<std::int32_t>(members_.size()) - 1;
        widest_ = std::max(widest_, radius);
    }
}

}  // namespace merlon::sim
