#include <gmock/gmock.h>

#include <QApplication>
#include <QTest>
#include <random>

#include "core/storage/files.h"
#include "tests/widgets/editor_fixture.h"
#include "tests/widgets/hold_meter.h"
#include "tests/widgets/spared_commands.h"

namespace merlon {

namespace {

/// Random input to both windows and the docks. MERLON_MONKEY is how many events, and MERLON_SEED which.
class Monkey : public InTheEditor {
protected:
    int below(std::size_t limit) { return static_cast<int>(dice_() % limit); }

    Place anywhere() {
        QWindow* window = below(3) == 0 && viewport().surface()->isExposed()
                              ? viewport().surface()
                              : editor->windows.planWindow().windowHandle();
        if (window == viewport().surface() || below(8) == 0)
            return {window, {below(window->width()), 30 + below(std::max(1, window->height() - 30))}};
        return {window,
                planView().mapTo(planView().window(), QPoint(below(planView().width()), below(planView().height())))};
    }

    void command() {
        const auto& entries = editor->actions.entries();
        const auto& [spec, action] = entries[below(entries.size())];
        if (!isSparedCommand(spec.id)) meter->time(spec.id, [&, action = action] { action->trigger(); });
        used.insert(spec.id);
    }

    void act() {
        static const QStringList keys{"Return", "Esc", "Backspace", "Tab",          "+", "-", "1", "8", "R", "D", "O",
                                      "I",      "Del", "Ctrl+Z",    "Ctrl+Shift+Z", "W", "X"};
        const Qt::KeyboardModifiers modifiers = [&]() -> Qt::KeyboardModifiers {
            if (below(6) == 0) return Qt::ShiftModifier;
            return below(6) == 0 ? Qt::ControlModifier : Qt::NoModifier;
        }();
        const int choice = below(100);
        if (held_ && choice < 30)
            return release({held_->window, anywhere().position}, button_, modifiers), held_.reset();
        if (choice < 30) {
            const Qt::MouseButton button = [&]() -> Qt::MouseButton {
                if (below(6) > 0) return Qt::LeftButton;
                return below(2) == 0 ? Qt::RightButton : Qt::MiddleButton;
            }();
            button_ = button;
            return press(held_.emplace(anywhere()), button_, modifiers);
        }
        if (choice < 60) return moveTo(held_ ? Place{held_->window, anywhere().position} : anywhere());
        if (choice < 64) return turnWheel(anywhere(), below(5) - 2, modifiers);
        if (choice < 76) {
            const QString& chord = keys[below(keys.size())];
            return meter->time("the key " + chord, [&] { key(chord); });
        }
        if (choice < 98) return command();
        if (choice == 98) return planView().frameLevel();
        if (below(4) == 0) editor->windows.viewportWindow().close();
    }

    /// Duplicates of duplicates would grow the level without end, and the time of an event with it.
    void undoWhileTooLarge() {
        constexpr std::size_t kMostWalls = 3000;
        Document& document = workspace().document;
        if (document.committed().level().walls.size() <= kMostWalls) return;
        letGo();
        workspace().play.setWalking(/*on=*/false);
        workspace().tools.putDown();
        while (document.committed().level().walls.size() > kMostWalls && document.history().canUndo())
            meter->time("an undo", [this] { workspace().tools.undo(); });
    }

    /// Qt would take a button that is still down for down in the next test too.
    void letGo() {
        if (held_) release(*std::exchange(held_, std::nullopt), button_);
    }

    QSet<QString> used;
    std::unique_ptr<HoldMeter> meter;

private:
    std::mt19937 dice_{static_cast<unsigned>(qEnvironmentVariableIntValue("MERLON_SEED"))};
    std::optional<Place> held_;
    Qt::MouseButton button_ = Qt::LeftButton;
};

TEST_F(Monkey, BreaksNothingAndAllOfItCanBeUndone) {
    const int events =
        qEnvironmentVariableIsSet("MERLON_MONKEY") ? qEnvironmentVariableIntValue("MERLON_MONKEY") : 1500;
    startWith(Topology(must(openLevel(":/examples/tutorial.merlon"))));
    const std::string before = must(readFile(scratch.path("level.merlon")));
    // Dialogs and menus are closed as soon as they open. A drag out of a list would wait for a real mouse.
    QApplication::setStartDragDistance(1 << 20);
    QTimer closer;
    closer.callOnTimeout(closeWhatWaitsForTheUser);
    closer.start(5);
    meter = std::make_unique<HoldMeter>([this] { return viewport().frames(); });
    for (int event = 0; event < events; ++event) {
        meter->time("the mouse", [this] { act(); });
        QApplication::processEvents();
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        closeWhatWaitsForTheUser();
        meter->pause();
        // At any moment, a gesture's preview included.
        if (event % 100 == 99) {
            ASSERT_EQ(staleness(workspace().view.scene()), "") << "after " << event + 1 << " events";
            undoWhileTooLarge();
            meter->pause();
        }
        if (event % 1000 == 999 || event + 1 == events) {
            const HoldMeter::Hold slowest = meter->takeLongest();
            std::cout << event + 1 << " events, " << workspace().document.level().walls.size() << " walls, "
                      << workspace().document.level().objects.size() << " objects, slowest "
                      << qRound(slowest.milliseconds) << " ms: " << slowest.cause.toStdString() << std::endl;
        }
    }
    meter.reset();
    letGo();
    QApplication::setStartDragDistance(10);
    workspace().play.setWalking(/*on=*/false);
    workspace().tools.cancel();
    Document& document = workspace().document;
    std::cout << events << " events, " << used.size() << " of " << editor->actions.entries().size() << " commands, "
              << document.history().position() << " steps to undo\n";
    EXPECT_GT(document.history().steps().size(), events / 200);
    EXPECT_TRUE(workspace().view.scene().topology().level() == document.level());
    EXPECT_EQ(staleness(workspace().view.scene()), "");
    for (; document.history().canUndo(); document.undo())
        ASSERT_THAT(findDefects(document.committed()), testing::IsEmpty());
    EXPECT_EQ(staleness(workspace().view.scene()), "") << "after undoing everything";
    must(editor->session.save(qs(scratch.path("after.merlon"))));
    EXPECT_EQ(must(readFile(scratch.path("after.merlon"))), before);
}

}  // namespace

}  // namespace merlon
