#pragma once

#include <QWidget>

#include "widgets/framework/actions.h"
#include "widgets/framework/session.h"

namespace merlon {

/// The name of the map that the user picks, with a picture of each to go by; empty when cancelled.
[[nodiscard]] std::string chooseMap(QWidget& parent, const QString& path, const std::vector<std::string>& maps);

/// The project at that path as the user would like it; nothing when cancelled.
[[nodiscard]] std::optional<Project> askForProjectSettings(QWidget& parent, const std::string& path,
                                                           const Project& project);

enum class PreferencesPage : std::uint8_t { Keys, General, Testing };
/// Changes take effect and are remembered at once.
void editPreferences(QWidget& parent, Actions& actions, PreferencesPage page);

/// Opens the installed manual in a window of its own.
Status showManual(QWidget& parent);

/// A pop-up that finds any command by its name and runs it.
void showPalette(QWidget& parent, Actions& actions);

/// Asks for a title, further levels and a file, and writes the game there.
void publishGame(QWidget& parent, Session& session);
/// As the project was last published. Until it has been, this asks as `publishGame` does.
void publishAgain(QWidget& parent, Session& session);

}  // namespace merlon
