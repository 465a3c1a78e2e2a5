#pragma once

#include "widgets/panels/form.h"

// The inspector's sections. The caller owns what each returns.
namespace merlon {

/// What the thing tool will place, while that is in hand.
[[nodiscard]] Section* placingSection(Session& session);
[[nodiscard]] Section* sectorSection(Session& session);
[[nodiscard]] Section* slabSection(Session& session);
/// The placed prefab that the selection is a part of.
[[nodiscard]] Section* instanceSection(Session& session);
[[nodiscard]] Section* wallSection(Session& session);
[[nodiscard]] Section* sideSection(Session& session, Facing facing);
/// The offsets, scales and rotation of the surfaces that were picked in 3D.
[[nodiscard]] Section* placementSection(Session& session);
[[nodiscard]] Section* vertexSection(Session& session);
[[nodiscard]] Section* objectSection(Session& session);
[[nodiscard]] Section* thingSection(Session& session);
/// The selected objects' components, and with nothing selected the level's light and sky.
[[nodiscard]] Section* componentsSection(Session& session);

}  // namespace merlon
