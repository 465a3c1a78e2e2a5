#pragma once

#include <QWidget>

#include "widgets/framework/session.h"

namespace merlon {

/// Plays the level in an engine that suits its game, and says in the status bar how that went. Should the engine fail,
/// a window over `parent` shows what it has written.
void testInEngine(QWidget& parent, Session& session, bool fromCamera);

}  // namespace merlon
