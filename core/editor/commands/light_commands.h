#pragma once

#include "core/edit/light/light_presets.h"
#include "core/editor/workspace.h"

namespace merlon {

void applyLightPreset(Workspace& workspace, const LightPreset& preset);

/// Of the selected lights; else of one that stands at a selected thing, or at the pointer.
void castLightIntoSectors(Workspace& workspace);

}  // namespace merlon
