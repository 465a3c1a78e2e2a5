#include "widgets/shell/windows.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QDockWidget>
#include <QDropEvent>
#include <QLabel>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QSplitter>

#include "widgets/framework/drops.h"
#include "widgets/plan/plan_widget.h"
#include "widgets/shell/status_bar.h"
#include "widgets/viewport/viewport_widget.h"

namespace merlon {
namespace {

/// Room for a title bar and borders, whose real size is not known until a window has been shown.
constexpr QSize kFrame(4, 30);

void place(QWidget& window, const QRect& outer) {
    window.setWindowState(Qt::WindowNoState);
    window.resize(outer.size() - kFrame);
    window.move(outer.topLeft());
}

}  // namespace

Windows::Windows(Session& session, Actions& actions)
    : session_(session),
      splitter_(new QSplitter),
      plan_(new PlanWidget(session)),
      viewport_(new ViewportWidget(session)) {
    splitter_->addWidget(plan_);
    auto* centre = new QWidget;
    column_ = new QVBoxLayout(centre);
    column_->setContentsMargins({});
    column_->setSpacing(0);
    column_->addWidget(splitter_, 1);
    planWindow_.setCentralWidget(centre);
    viewportWindow_.setCentralWidget(viewport_);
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

QDockWidget* Windows::addDock(const QString& id, const QString& title, QWidget* content, Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(title);
    dock->setObjectName(id);
    dock->setWidget(content);
    planWindow_.addDockWidget(area, dock);
    return dock;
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

void Windows::show() {
    const QSettings settings;
    initialDocks_ = planWindow_.saveState();
    tile();
    planWindow_.restoreGeometry(settings.value("layout/plan").toByteArray());
    viewportWindow_.restoreGeometry(settings.value("layout/space").toByteArray());
    planWindow_.restoreState(settings.value("layout/docks").toByteArray());
    if (settings.value("layout/docked").toBool()) {
        splitter_->insertWidget(settings.value("layout/swapped").toBool() ? 0 : 1, viewportWindow_.takeCentralWidget());
        splitter_->restoreState(settings.value("layout/splitter").toByteArray());
    } else {
        viewportWindow_.show();
    }
    planWindow_.show();
    plan_->setFocus();
    if (onRearranged) onRearranged();
}

void Windows::saveLayout() const {
    QSettings settings;
    settings.setValue("layout/plan", planWindow_.saveGeometry());
    settings.setValue("layout/space", viewportWindow_.saveGeometry());
    settings.setValue("layout/docks", planWindow_.saveState());
    settings.setValue("layout/docked", docked());
    settings.setValue("layout/swapped", splitter_->indexOf(plan_) == 1);
    settings.setValue("layout/splitter", splitter_->saveState());
}

void Windows::tile(bool planOnRight) {
    const QRect screen = planWindow_.screen()->availableGeometry();
    const int wide = screen.width() * 58 / 100;
    const int narrow = screen.width() - wide;
    place(planWindow_, {screen.left() + (planOnRight ? narrow : 0), screen.top(), wide, screen.height()});
    place(viewportWindow_, {screen.left() + (planOnRight ? 0 : wide), screen.top(), narrow, screen.height()});
}

void Windows::resetLayout() {
    setDocked(false);
    planWindow_.restoreState(initialDocks_);
    tile();
}

bool Windows::docked() const { return splitter_->count() == 2; }

void Windows::setDocked(bool dock) {
    plan_->expectRearrangement();
    if (dock && !docked()) {
        const QRect both = planWindow_.frameGeometry() | viewportWindow_.frameGeometry();
        splitter_->insertWidget(viewportWindow_.x() < planWindow_.x() ? 0 : 1, viewportWindow_.takeCentralWidget());
        splitter_->setSizes({1 << 14, 1 << 14});
        if (planWindow_.screen() == viewportWindow_.screen() && !planWindow_.isMaximized()) place(planWindow_, both);
        viewportWindow_.hide();
    } else if (!dock) {
        const bool parting = docked();
        const bool planOnRight = splitter_->indexOf(plan_) == 1;
        if (parting) viewportWindow_.setCentralWidget(viewport_);
        viewportWindow_.show();
        if (parting && planWindow_.frameGeometry().intersects(viewportWindow_.geometry())) tile(planOnRight);
    }
    viewport_->show();
    if (plan_->onHintChanged) plan_->onHintChanged();
    if (onRearranged) onRearranged();
}

void Windows::swap() {
    plan_->expectRearrangement();
    if (docked()) {
        const QList<int> sizes = splitter_->sizes();
        splitter_->insertWidget(0, splitter_->widget(1));
        splitter_->setSizes(sizes);
    } else if (!viewportWindow_.isVisible()) {
        viewportWindow_.show();
    } else if (planWindow_.screen() == viewportWindow_.screen() && !planWindow_.isMaximized() &&
               !viewportWindow_.isMaximized() && !planWindow_.geometry().intersects(viewportWindow_.geometry()) &&
               planWindow_.y() == viewportWindow_.y()) {
        // Side by side they keep their widths: the plan's has room for its docks.
        QWidget& left = planWindow_.x() < viewportWindow_.x() ? planWindow_ : viewportWindow_;
        QWidget& right = &left == &planWindow_ ? viewportWindow_ : planWindow_;
        const QPoint start = left.pos();
        left.move(right.x() + right.width() - left.width(), start.y());
        right.move(start);
    } else {
        const auto placeOf = [](const QWidget& window) {
            return std::tuple(window.pos(), window.size(), window.windowState());
        };
        for (const auto& [window, other] :
             {std::pair(&planWindow_, placeOf(viewportWindow_)), {&viewportWindow_, placeOf(planWindow_)}}) {
            window->setWindowState(Qt::WindowNoState);
            window->resize(std::get<QSize>(other));
            window->move(std::get<QPoint>(other));
            window->setWindowState(std::get<Qt::WindowStates>(other));
        }
    }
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
