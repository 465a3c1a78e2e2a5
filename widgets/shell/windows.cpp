#include "widgets/shell/windows.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QDockWidget>
#include <QDropEvent>
#include <QLabel>
#include <QPushButton>
#include <QScreen>
#include <QSettings>

#include "widgets/framework/drops.h"
#include "widgets/plan/plan_widget.h"
#include "widgets/shell/status_bar.h"
#include "widgets/viewport/viewport_widget.h"

namespace merlon {

Windows::Windows(Session& session, Actions& actions)
    : session_(session),
      side_(new QDockWidget),
      plan_(new PlanWidget(session)),
      viewport_(new ViewportWidget(session)) {
    auto* centre = new QWidget;
    column_ = new QVBoxLayout(centre);
    column_->setContentsMargins({});
    column_->setSpacing(0);
    planWindow_.setCentralWidget(centre);
    side_->setObjectName("side-view");
    side_->setTitleBarWidget(new QWidget);
    side_->setFeatures(QDockWidget::NoDockWidgetFeatures);
    side_->toggleViewAction()->setVisible(false);
    side_->setWidget(new QWidget);
    (new QVBoxLayout(side_->widget()))->setContentsMargins({});
    planWindow_.addDockWidget(Qt::RightDockWidgetArea, side_);
    planWindow_.setDockNestingEnabled(true);
    viewportWindow_.setCentralWidget(new QWidget);
    (new QVBoxLayout(viewportWindow_.centralWidget()))->setContentsMargins({});
    placeViews();
    actions.addView(plan_);
    actions.addView(viewport_);

    auto* planStatus = new StatusBar(
        session, [this, &actions]() -> View& { return docked() ? *actions.currentView() : *plan_; }, /*full=*/true);
    auto* viewportStatus = new StatusBar(
        session, [this]() -> View& { return *viewport_; }, /*full=*/false);
    planWindow_.setStatusBar(planStatus);
    viewportWindow_.setStatusBar(viewportStatus);
    actions.onViewChanged = plan_->onHintChanged = viewport_->onHintChanged = [planStatus, viewportStatus] {
        planStatus->refresh();
        viewportStatus->refresh();
    };
    planStatus->keyHints =
        viewportStatus->keyHints = [this](Scope scope) { return keyHints ? keyHints(scope) : QString(); };
    for (QMainWindow* window : {&planWindow_, &viewportWindow_}) window->setAcceptDrops(true);
    viewportWindow_.installEventFilter(this);

    viewportWindow_.setAttribute(Qt::WA_QuitOnClose, false);
    viewportWindow_.setContextMenuPolicy(Qt::NoContextMenu);
    planWindow_.installEventFilter(this);
    observe(this, {&session.document().historyChanged}, [this] { updateTitles(); });
    updateTitles();
}

Windows::~Windows() {
    plan_->onHintChanged = viewport_->onHintChanged = plan_->onEntered = viewport_->onEntered = nullptr;
}

QDockWidget* Windows::addDock(const QString& id, const QString& title, QWidget* content, DockGroup group) {
    // Each change of parent has the style sheet go over all that a dock holds.
    auto* dock = new QDockWidget(title, &planWindow_);
    dock->setObjectName(id);
    dock->setWidget(content);
    planWindow_.addDockWidget(group == DockGroup::Bottom ? Qt::BottomDockWidgetArea : Qt::RightDockWidgetArea, dock);
    groups_[group].push_back(dock);
    return dock;
}

std::vector<QDockWidget*> Windows::docks() const {
    std::vector<QDockWidget*> all;
    for (const auto& [group, docks] : groups_) all.insert(all.end(), docks.begin(), docks.end());
    return all;
}

QWidget* Windows::showBanner(const QString& text, const std::vector<Choice>& choices) {
    auto* banner = new QFrame;
    banner->setObjectName("banner");
    auto* row = new QHBoxLayout(banner);
    row->setContentsMargins(10, 5, 6, 5);
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    row->addWidget(label, 1);
    for (const Choice& choice : choices) {
        auto* button = new QPushButton(choice.text);
        button->setObjectName(choice.id);
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QPushButton::clicked, this, [alive = QPointer(banner), run = choice.run] {
            if (run() && alive) alive->deleteLater();
        });
        row->addWidget(button);
    }
    column_->insertWidget(column_->count() - 1, banner);
    return banner;
}

void Windows::updateTitles() {
    const QString name = session_.title() + (session_.document().modified() ? "*" : "");
    planWindow_.setWindowTitle(tr("%1 - Merlon Plan").arg(name));
    viewportWindow_.setWindowTitle(tr("%1 - Merlon 3D").arg(name));
}

bool Windows::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::DragEnter || event->type() == QEvent::Drop)
        return takeFileDrag(session_, *static_cast<QDropEvent*>(event));
    if (event->type() != QEvent::Close || watched != &planWindow_) return false;
    if (mayClose && !mayClose()) {
        event->ignore();
        return true;
    }
    saveLayout();
    viewportWindow_.hide();
    return false;
}

}  // namespace merlon
