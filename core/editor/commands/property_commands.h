#pragma once

#include "core/edit/build/property_copy.h"
#include "core/editor/workspace.h"

namespace merlon {

/// What is pointed at, or else the first that is selected; nothing for a vertex.
[[nodiscard]] std::optional<Item> modelOf(const Workspace& workspace);

void copyPropertiesOfModel(Workspace& workspace);

/// The selected records of the kind that was copied, but for the very one; with none, the one pointed at.
[[nodiscard]] Selection pasteTargetsOf(const Workspace& workspace);

/// Without a choice, all of them.
[[nodiscard]] Proposal proposePropertyPaste(const Workspace& workspace, const Selection& targets,
                                            const std::optional<ChosenProperties>& chosen);

/// Selects all that agrees with the model in those properties; without a choice, in the telling ones.
void selectSimilar(Workspace& workspace, const std::optional<Item>& model,
                   const std::optional<ChosenProperties>& chosen);

}  // namespace merlon
