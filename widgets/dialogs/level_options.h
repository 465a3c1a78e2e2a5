#pragma once

#include <QWidget>
#include <optional>

#include "core/storage/level_io.h"
#include "widgets/framework/session.h"

namespace merlon {

/// Asks for a new level's game, IWAD, format, slot and resources. It starts with the game that was last chosen. The
/// project is the one that the level is to join, if any. Nothing when cancelled.
[[nodiscard]] std::optional<OpenOptions> askForNewLevel(QWidget& parent, const std::string& project);

/// Asks the same of the open level, and makes the changes one undo step.
void editLevelOptions(QWidget& parent, Session& session);

}  // namespace merlon
