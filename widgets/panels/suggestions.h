#pragma once

#include <QLineEdit>

#include "core/game/definitions.h"
#include "widgets/framework/session.h"

namespace merlon {

/// Whether a property of that kind is text for which there is a list to choose from.
[[nodiscard]] bool hasSuggestions(PropertyType::Kind kind);

/// Opens that list under the line. `choose` gets the line's new text. Sounds are played as they are marked.
void suggest(Session& session, QLineEdit* line, PropertyType::Kind kind,
             const std::function<void(const QString&)>& choose);

/// The model of the first selected object that has one; null without any.
[[nodiscard]] const Model* selectedModel(const Workspace& workspace);

}  // namespace merlon
