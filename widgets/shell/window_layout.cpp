#include <QDockWidget>
#include <QScreen>
#include <QSettings>
#include <QVBoxLayout>

#include "widgets/plan/plan_widget.h"
#include "widgets/shell/windows.h"
#include "widgets/viewport/viewport_widget.h"

namespace merlon {
namespace {

/// Room for a title bar and borders, whose real size is not known until a window has been shown.
constexpr QSize kFrame(4, 30);
/// About the height of a window's menus, tools and status bar together.
constexpr int kBars = 84;

void place(QWidget& window, const QRect& outer) {
    window.setWindowState(Qt::WindowNoState);
    window.resize(outer.size() - kFrame);
    window.move(outer.topLeft());
}

}  // namespace

void Windows::show() {
    const QSettings settings;
    docked_ = settings.value("windows/docked", true).toBool();
    swapped_ = docked_ && settings.value("windows/swapped").toBool();
    placeViews();
    tile();
    planWindow_.restoreGeometry(settings.value("windows/plan").toByteArray());
    viewportWindow_.restoreGeometry(settings.value("windows/space").toByteArray());
    arrangeDocks();
    planWindow_.restoreState(settings.value("windows/docks").toByteArray());
    viewportWindow_.setVisible(!docked_);
    planWindow_.show();
    plan_->setFocus();
    if (onRearranged) onRearranged();
}

void Windows::saveLayout() const {
    QSettings settings;
    settings.setValue("windows/plan", planWindow_.saveGeometry());
    settings.setValue("windows/space", viewportWindow_.saveGeometry());
    settings.setValue("windows/docks", unfocused_ ? unfocused_->docks : planWindow_.saveState());
    settings.setValue("windows/docked", docked_);
    settings.setValue("windows/swapped", unfocused_ ? unfocused_->swapped : swapped_);
}

void Windows::placeViews() {
    plan_->expectRearrangement();
    QWidget* large = swapped_ ? static_cast<QWidget*>(viewport_) : plan_;
    QWidget* other = swapped_ ? static_cast<QWidget*>(plan_) : viewport_;
    if (column_->indexOf(large) < 0) column_->addWidget(large, 1);
    QLayout* holder = (docked_ ? side_->widget() : viewportWindow_.centralWidget())->layout();
    if (holder->indexOf(other) < 0) holder->addWidget(other);
    side_->setVisible(docked_);
    for (QWidget* view : {large, other}) view->show();
    // When the plan changes places, Qt hands the keyboard to the next field, where a tool's key would edit the level.
    plan_->setFocus();
}

void Windows::arrangeDocks() {
    // Otherwise the window is laid out again for each dock that is shown or hidden.
    planWindow_.layout()->setEnabled(false);
    // Taking a dock out hides it.
    std::vector<QDockWidget*> hidden;
    for (QDockWidget* dock : docks()) {
        if (dock->isHidden() && dock->testAttribute(Qt::WA_WState_ExplicitShowHide)) hidden.push_back(dock);
        dock->setFloating(false);
        planWindow_.removeDockWidget(dock);
    }
    const auto leaderOf = [&](DockGroup group) { return groups_.at(group).front(); };
    QDockWidget* inspector = leaderOf(DockGroup::Inspector);
    QDockWidget* library = docked_ ? leaderOf(DockGroup::Library) : inspector;
    QDockWidget* lists = docked_ ? library : leaderOf(DockGroup::Lists);
    planWindow_.addDockWidget(Qt::RightDockWidgetArea, inspector, Qt::Vertical);
    planWindow_.addDockWidget(Qt::BottomDockWidgetArea, leaderOf(DockGroup::Bottom));
    if (docked_) planWindow_.splitDockWidget(inspector, library, Qt::Horizontal);
    if (!docked_) planWindow_.splitDockWidget(inspector, lists, Qt::Vertical);
    const std::map<DockGroup, QDockWidget*> leaders{{DockGroup::Inspector, inspector},
                                                    {DockGroup::Library, library},
                                                    {DockGroup::Lists, lists},
                                                    {DockGroup::Bottom, leaderOf(DockGroup::Bottom)}};
    for (const auto& [group, leader] : leaders) {
        for (QDockWidget* dock : groups_.at(group)) {
            if (dock != leader) planWindow_.tabifyDockWidget(leader, dock);
        }
    }
    for (QDockWidget* dock : docks()) dock->setVisible(std::ranges::count(hidden, dock) == 0);
    library->raise();
    inspector->raise();
    planWindow_.layout()->setEnabled(true);
    planWindow_.layout()->activate();

    const int column = inspector->widget()->sizeHint().width();
    if (!docked_) return planWindow_.resizeDocks({inspector}, {column}, Qt::Horizontal);
    const int across = planWindow_.width() * 42 / 100;
    const int down = std::min(across * 5 / 8, planWindow_.height() * 46 / 100);
    planWindow_.resizeDocks({side_}, {across}, Qt::Horizontal);
    planWindow_.resizeDocks({inspector, library}, {across * 52 / 100, across * 48 / 100}, Qt::Horizontal);
    planWindow_.resizeDocks({side_, inspector}, {down, planWindow_.height() - kBars - down}, Qt::Vertical);
}

void Windows::tile() {
    const QRect screen = planWindow_.screen()->availableGeometry();
    if (docked_) return place(planWindow_, screen);
    const int wide = screen.width() * 60 / 100;
    const int narrow = screen.width() - wide;
    place(planWindow_, {screen.left(), screen.top(), wide, screen.height()});
    place(viewportWindow_,
          {screen.left() + wide, screen.top(), narrow, std::min(screen.height(), narrow * 3 / 4 + kBars)});
    // Just after it is shown, its frame may still be on its way, and would then lie above the screen.
    if (viewportWindow_.isVisible() && viewportWindow_.frameGeometry() == viewportWindow_.geometry())
        viewportWindow_.move(viewportWindow_.pos() + planWindow_.geometry().topLeft() - planWindow_.pos());
}

void Windows::resetLayout() {
    setFocus(Focus::Everything);
    swapped_ = false;
    setDocked(true);
    placeViews();
    tile();
    arrangeDocks();
}

void Windows::setDocked(bool dock) {
    setFocus(Focus::Everything);
    if (std::exchange(docked_, dock) != dock) {
        swapped_ = false;
        placeViews();
        // It can be placed by its frame only once it has one.
        viewportWindow_.setVisible(!dock);
        const bool sharesScreen = planWindow_.screen() == viewportWindow_.screen();
        if (sharesScreen && (!dock || !planWindow_.isMaximized())) tile();
        arrangeDocks();
    }
    viewportWindow_.setVisible(!dock);
    if (plan_->onHintChanged) plan_->onHintChanged();
    if (onRearranged) onRearranged();
}

void Windows::setFocus(Focus focus) {
    if (std::exchange(focus_, focus) == focus) return;
    plan_->expectRearrangement();
    if (const std::optional<Unfocused> old = std::exchange(unfocused_, std::nullopt)) {
        swapped_ = old->swapped;
        placeViews();
        if (old->maximised) old->maximised->showNormal();
        planWindow_.restoreState(old->docks);
    }
    if (focus == Focus::Everything) return;

    Unfocused& old = unfocused_.emplace(Unfocused{planWindow_.saveState(), swapped_});
    if (docked_ || focus != Focus::Viewport) {
        for (QDockWidget* dock : docks()) dock->hide();
    }
    if (focus == Focus::Views) {
        if (docked_) planWindow_.resizeDocks({side_}, {planWindow_.width() / 2}, Qt::Horizontal);
    } else if (docked_) {
        swapped_ = focus == Focus::Viewport;
        placeViews();
        side_->hide();
    } else {
        QMainWindow& window = focus == Focus::Plan ? planWindow_ : viewportWindow_;
        if (!window.isMaximized()) old.maximised = &window;
        window.showMaximized();
        window.raise();
    }
}

void Windows::swap() {
    plan_->expectRearrangement();
    if (focus_ == Focus::Plan || focus_ == Focus::Viewport) {
        setFocus(focus_ == Focus::Plan ? Focus::Viewport : Focus::Plan);
    } else if (docked_) {
        swapped_ = !swapped_;
        placeViews();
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

}  // namespace merlon
