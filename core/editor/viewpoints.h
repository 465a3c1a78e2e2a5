#pragma once

#include "core/render/camera.h"
#include "core/scene/scene.h"

// Places to put the camera. Each keeps the aspect of the camera that it is given.
namespace merlon {

/// The height of the floor at the point; 0 in solid space.
[[nodiscard]] double groundAt(const Scene& scene, Point point);

/// At the player start's eye; without one, above the whole level.
[[nodiscard]] Camera openingView(const Scene& scene, Camera camera);

/// Looking north and down on this part of the ground.
[[nodiscard]] Camera overlooking(const Box& area, Camera camera);

/// Looking down on the area at the height of the items, and at the first one's face if that is a wall.
[[nodiscard]] Camera lookingAt(const Scene& scene, const Selection& items, const Box& area, Camera camera);

/// Standing inside the level with a clear sight of the item; nothing when there is no such place near it.
[[nodiscard]] std::optional<Camera> standingBefore(const Scene& scene, const Item& item, Camera camera);

/// Moved to the point. A camera that was inside a room stays as high above the floor, and under the ceiling.
[[nodiscard]] Camera carriedTo(const Scene& scene, Point point, Camera camera);

/// Around the selection's surfaces and vertices, or the whole level when it is empty.
[[nodiscard]] Bounds boundsOf(const Scene& scene, const Selection& selection);

}  // namespace merlon
