#pragma once

#include "widgets/panels/form.h"

// The inspector's sections. The caller owns what each returns.
namespace merlon {

[[nodiscard]] Section* sectorSection(Session& session);
[[nodiscard]] Section* wallSection(Session& session);
[[nodiscard]] Section* sideSection(Session& session, Facing facing);
[[nodiscard]] Section* vertexSection(Session& session);
[[nodiscard]] Section* objectSection(Session& session);

}  // namespace merlon
