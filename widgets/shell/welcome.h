#pragma once

#include "widgets/shell/editor.h"

namespace merlon {

/// Ways to begin: a new level, a file, the recent files and the examples. The caller owns it.
[[nodiscard]] QWidget* welcomePanel(Editor& editor);

}  // namespace merlon
