#pragma once

#include <QLabel>
#include <QStatusBar>
#include <QTimer>

#include "widgets/framework/strings.h"
#include "widgets/framework/view.h"

namespace merlon {

/// Says what the mouse and keys do just now, and for a while whatever the editor has to tell.
class StatusBar : public QStatusBar {
    MERLON_TRANSLATES(StatusBar)

public:
    /// `view` gives the view whose hints are shown. A `full` bar also has the pointer's place and the grid size.
    StatusBar(Session& session, std::function<View&()> view, bool full);
    void refresh();
    /// Shown after the view's own hint while no tool is in use.
    std::function<QString(Scope)> keyHints;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    Session& session_;
    std::function<View&()> view_;
    bool full_;
    QLabel* hint_;
    QLabel* figures_;
    QString message_;
    QTimer messageTimer_;
};

}  // namespace merlon
