#pragma once

#include "widgets/framework/actions.h"

namespace merlon {

enum class KeyPreset : std::uint8_t { Merlon, DoomBuilder };

/// Gives every command the preset's keys.
void applyPreset(Actions& actions, KeyPreset preset);

}  // namespace merlon
