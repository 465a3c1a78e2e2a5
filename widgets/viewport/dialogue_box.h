#pragma once

#include <QFrame>
#include <QLabel>

#include "core/editor/workspace.h"
#include "widgets/framework/strings.h"

namespace merlon {

/// Shows, under the 3D view, what scripts say and ask in a walk, and the command that is being typed.
class DialogueBox : public QFrame {
    MERLON_TRANSLATES(DialogueBox)

public:
    DialogueBox(QWidget& view, Workspace& workspace);

    /// Takes a choice's number, the slash, and all keys from that until Enter or Esc.
    bool takeKey(const QKeyEvent& event);
    [[nodiscard]] bool isTyping() const { return command_.has_value(); }
    /// Call after each step of a walk, and when it ends.
    void refresh();

private:
    Workspace& workspace_;
    QLabel* label_ = new QLabel;
    std::optional<QString> command_;
};

}  // namespace merlon
