#pragma once

#include <QString>
#include <string>

// Each reports its figures under the level's name, and returns the program's status.
namespace merlon {

/// A step of dragging all of the level, and one of dragging a wall, each up to the painted plan.
int measureWholeDrag(const QString& path, const std::string& name);

/// The longest that the GUI thread is held by any command with all of the level selected, by undoing that, or by
/// dragging all of it. The slowest of them are listed on the error stream.
int measureHolds(const QString& path, const std::string& name);

}  // namespace merlon
