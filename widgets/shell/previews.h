#pragma once

#include "widgets/framework/actions.h"
#include "widgets/framework/session.h"

namespace merlon {

/// Commands that show their result in both windows while the pointer rests on their menu item or button.
class Previews : public QObject {
public:
    using Propose = std::function<Proposal(const Workspace&)>;

    Previews(Session& session, Actions& actions);

    void add(const Actions::Spec& spec, const Propose& propose, Document::Step step = Document::Step::Own);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void end();

    Workspace& workspace_;
    Actions& actions_;
    QAction* shown_ = nullptr;
};

}  // namespace merlon
