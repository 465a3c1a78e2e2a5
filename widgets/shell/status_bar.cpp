#include "widgets/shell/status_bar.h"

namespace merlon {

StatusBar::StatusBar(Session& session, std::function<View&()> view, bool full)
    : session_(session), view_(std::move(view)), full_(full), hint_(new QLabel), figures_(new QLabel) {
    setSizeGripEnabled(false);
    hint_->setObjectName("hint");
    hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    for (QLabel* label : {hint_, figures_}) {
        label->setTextFormat(Qt::PlainText);
        label->setContentsMargins(4, 0, 4, 0);
    }
    figures_->setMinimumWidth(1);
    addWidget(hint_, 1);
    addPermanentWidget(figures_);
    messageTimer_.setSingleShot(true);
    messageTimer_.callOnTimeout(this, [this] {
        message_.clear();
        refresh();
    });
    // A gesture sets off several signals for each move of the mouse, and laying out text is slow.
    auto* later = new QTimer(this);
    later->setSingleShot(true);
    later->callOnTimeout(this, [this] { refresh(); });
    const Workspace& workspace = session.workspace();
    observe(this, workspace.said, [this](const std::string& message) {
        message_ = qs(message);
        messageTimer_.start(static_cast<int>(2500 + 50 * message_.size()));
        refresh();
    });
    observe(this, {&workspace.document.historyChanged}, [this] {
        message_.clear();
        refresh();
    });
    observe(this, {&workspace.tools.toolChanged}, [this, &workspace] {
        if (workspace.tools.busy()) message_.clear();
        refresh();
    });
    observe(this,
            {&workspace.tools.overlayChanged, &workspace.document.selectionChanged, &workspace.document.hoverChanged,
             &workspace.settings.changed, &workspace.play.walkChanged},
            [this, later, &workspace] {
                if (!workspace.tools.busy()) return refresh();
                if (!later->isActive()) later->start();
            });
}

void StatusBar::refresh() {
    const Workspace& workspace = session_.workspace();
    const Overlay& overlay = workspace.tools.overlay();
    const Point place =
        overlay.dots.empty() ? rounded(planPoint(workspace.tools.pointer().position), kUnit) : overlay.dots.back().at;
    const QString resting =
        full_ ? tr("%1   Grid %2").arg(qs(pointText(place))).arg(workspace.settings.snapping().grid) : QString();
    figures_->setText(overlay.readout.empty() ? resting : qs(overlay.readout));

    QString text = message_.isEmpty() ? view_().hint() : message_;
    const QString keys =
        message_.isEmpty() && keyHints && workspace.tools.hint().empty() ? keyHints(view_().scope()) : QString();
    // A narrow bar keeps the first of what the mouse does, and has room left for the keys.
    if (!keys.isEmpty()) text = text.section(" · ", 0, 1) + " · " + keys;
    hint_->setForegroundRole(message_.isEmpty() ? QPalette::PlaceholderText : QPalette::Highlight);
    hint_->setText(fontMetrics().elidedText(
        text, Qt::ElideRight,
        width() - figures_->sizeHint().width() - (full_ ? fontMetrics().averageCharWidth() * 20 : 24)));
    hint_->setToolTip(text.toHtmlEscaped());
}

void StatusBar::resizeEvent(QResizeEvent* event) {
    QStatusBar::resizeEvent(event);
    refresh();
}

}  // namespace merlon
