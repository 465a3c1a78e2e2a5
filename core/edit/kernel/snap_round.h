#pragma once

#include "core/edit/kernel/draft.h"

namespace merlon {

/// Splits and bends walls near the draft's reshaped ones until none of those crosses a wall or passes a vertex.
///
/// The lattice cell of each crossing is *hot*, and every wall through a hot cell is bent through its centre. A bent
/// wall heats the cells of the vertices that it passes, so that it cannot jump over one. No other wall moves.
/// Among vertices that lie off the lattice this may not come to rest, and then finer lattices are used.
Status snapRound(Draft& draft, const std::vector<Draft::Magnet>& magnets);

}  // namespace merlon
