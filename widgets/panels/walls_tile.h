#pragma once

#include "widgets/panels/form.h"

namespace merlon {

/// Adds the tile that shows and changes the texture of all walls of the selected sectors.
void addWallsTile(Form<Sector>& form);

}  // namespace merlon
