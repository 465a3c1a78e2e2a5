#pragma once

#include "core/editor/gesture.h"
#include "core/scene/storeys.h"

namespace merlon {

class Workspace;

/// Has the plan show the next storey up, or with a negative step down. Under the ground it shows all.
void stepStorey(Workspace& workspace, int step);
/// Has it show the one that has that height in it.
void showStoreyAt(Workspace& workspace, double height);
/// As the storey control lists it.
[[nodiscard]] std::string nameOf(const Storey& storey);

}  // namespace merlon
