#include "tests/bench/editor/large_edits.h"

#include <QDialog>
#include <QDockWidget>
#include <QLineEdit>

#include "core/topology/queries.h"
#include "tests/bench/editor/driver.h"
#include "tests/widgets/hold_meter.h"
#include "tests/widgets/spared_commands.h"

namespace merlon {
namespace {

class LargeEdits : public Driver {
public:
    using Driver::Driver;

    void measureSteps(const std::string& name) {
        restUntilIdle();
        // The 3D window would draw between some of the steps and not others.
        editor_.windows.viewportWindow().hide();
        for (const bool isWhole : {false, true}) {
            const Point at = isWhole ? grabAll() : grabOne();
            constexpr int kSteps = 200;
            const double spent = millisecondsOf([&] {
                for (int step = 0; step < kSteps; ++step) {
                    send(QEvent::MouseMove, at + strides(1 + std::abs(step % 20 - 10)));
                    QApplication::processEvents();
                }
            });
            report(name + (isWhole ? "-whole-step" : "-wall-step"), spent / kSteps);
            letGo(at);
        }
    }

    void measureHolds(const std::string& name) {
        restUntilIdle();
        QTimer closer;
        closer.callOnTimeout(closeWhatWaitsForTheUser);
        closer.start(20);
        workspace_.settings.setFilter(Item::Kind::Wall);
        hold("selecting all walls", [&] { editor_.actions["select-all"]->trigger(); });
        dragAll();
        const QStringList only = qEnvironmentVariable("MERLON_COMMANDS").split(' ', Qt::SkipEmptyParts);
        for (const Actions::Entry& entry : editor_.actions.entries()) {
            if (!isSparedCommand(entry.spec.id) && (only.isEmpty() || only.contains(entry.spec.id))) tryCommand(entry);
        }
        for (const QDockWidget* dock : editor_.windows.docks()) {
            if (only.isEmpty() || only.contains("show-" + dock->objectName())) tryEditingBeside(*dock);
        }
        std::ranges::sort(holds_, std::greater(), &HoldMeter::Hold::milliseconds);
        for (std::size_t i = 0; i < std::min<std::size_t>(holds_.size(), 25); ++i)
            std::cerr << qRound(holds_[i].milliseconds) << " ms: " << holds_[i].cause.toStdString() << '\n';
        report(name + "-longest-hold", holds_.at(0).milliseconds);
    }

private:
    /// Of four pixels each way.
    [[nodiscard]] Point strides(int count) const {
        const Box area = plan_.visibleArea();
        const Fixed length = (area.max.x - area.min.x) / plan_.width() * 4 * count;
        return {length, length};
    }

    [[nodiscard]] WallId wallAtTheCamera() const {
        return nearestSide(workspace_.document.committed(), planPoint(workspace_.view.camera().position)).wall;
    }

    Point grabOne() {
        const Point at = grab(wallAtTheCamera());
        plan_.frameLevel();
        return at;
    }

    Point grabAll() {
        workspace_.settings.setFilter(std::nullopt);
        editor_.actions["select-all"]->trigger();
        plan_.frameLevel();
        // Selecting, pressing and moving are an event each.
        QApplication::processEvents();
        const Point at = workspace_.document.committed().level().segment(WallId(0)).middle();
        send(QEvent::MouseButtonPress, at);
        QApplication::processEvents();
        send(QEvent::MouseMove, at + strides(4));
        QApplication::processEvents();
        return at;
    }

    /// What follows from it within a moment counts too.
    void hold(const QString& doing, const std::function<void()>& call) {
        meter_.time(doing, call);
        QTest::qWait(120);
        holds_.push_back(meter_.takeLongest());
    }

    void dragAll() {
        Point at;
        hold("picking all up", [&] { at = grabAll(); });
        for (const bool isCancelled : {true, false}) {
            hold("resting in the drag", [&] { send(QEvent::MouseMove, at + strides(8)); });
            std::ignore = QTest::qWaitFor([&] { return !workspace_.tools.isBehind(); }, 600000);
            holds_.push_back(meter_.takeLongest());
            if (isCancelled) hold("cancelling the drag", [&] { letGo(at); });
            if (isCancelled) hold("picking all up again", [&] { at = grabAll(); });
        }
        hold("dropping all", [&] { send(QEvent::MouseButtonRelease, at + strides(9)); });
        hold("undoing the drag", [&] { workspace_.tools.undo(); });
    }

    void tryCommand(const Actions::Entry& entry) {
        if (workspace_.document.selection().size() < workspace_.document.level().walls.size()) {
            workspace_.settings.setFilter(std::nullopt);
            hold("select-all", [&] { editor_.actions["select-all"]->trigger(); });
        }
        const bool wasChecked = entry.action->isChecked();
        hold(entry.spec.id, [&] { entry.action->trigger(); });
        if (workspace_.tools.busy()) hold(entry.spec.id + ", confirmed", [&] { workspace_.tools.confirm(); });
        if (entry.action->isChecked() != wasChecked) hold(entry.spec.id + " again", [&] { entry.action->trigger(); });
        workspace_.play.setWalking(/*on=*/false);
        workspace_.tools.putDown();
        if (workspace_.document.history().canUndo())
            hold("undoing " + entry.spec.id, [&] { workspace_.tools.goTo(0); });
    }

    /// A panel follows the level and the selection only while it can be seen.
    void tryEditingBeside(const QDockWidget& dock) {
        const QString beside = " beside " + dock.objectName();
        QAction* show = editor_.actions["show-" + dock.objectName()];
        if (!show->isChecked()) hold("opening" + beside, [&] { show->trigger(); });
        if (auto* sought = dock.findChild<QLineEdit*>("find-value")) hold("finding all", [&] { sought->setText("*"); });
        const auto& [object, record] = *workspace_.document.committed().level().objects.begin();
        hold("selecting a thing" + beside, [&, object = object] { workspace_.document.select({Item(object)}); });
        hold("deleting it" + beside, [&] { editor_.actions["delete"]->trigger(); });
        hold("undoing that" + beside, [&] { workspace_.tools.undo(); });
        hold("selecting all" + beside, [&] { editor_.actions["select-all"]->trigger(); });
    }

    HoldMeter meter_{[this] { return editor_.windows.viewport().frames(); }};
    std::vector<HoldMeter::Hold> holds_;
};

}  // namespace

int measureWholeDrag(const QString& path, const std::string& name) {
    LargeEdits(path).measureSteps(name);
    return 0;
}

int measureHolds(const QString& path, const std::string& name) {
    LargeEdits(path).measureHolds(name);
    return 0;
}

}  // namespace merlon
