#pragma once

#include <QApplication>
#include <QElapsedTimer>
#include <QTest>
#include <ctime>
#include <iostream>

#include "widgets/shell/editor.h"

namespace merlon {

inline void report(const std::string& name, double value) { std::cout << name << ' ' << value << std::endl; }

template <class Work>
double millisecondsOf(const Work& work) {
    QElapsedTimer clock;
    clock.start();
    work();
    return static_cast<double>(clock.nsecsElapsed()) / 1e6;
}

template <class Work>
double fastestOf(int runs, const Work& work) {
    double best = HUGE_VAL;
    for (int run = 0; run < runs; ++run) best = std::min(best, millisecondsOf(work));
    return best;
}

/// Runs the editor with one level in two windows, and gives it input.
class Driver {
public:
    explicit Driver(const QString& path) {
        editor_.files.open(path);
        editor_.windows.show();
        editor_.windows.setDocked(false);
        std::ignore = QTest::qWaitFor([&] { return editor_.windows.viewport().frames() > 0; }, 60000);
        rest();
    }

protected:
    /// Long enough for the problem list to have been made.
    static void rest() { QTest::qWait(2500); }

    /// Until no thread has much to do.
    static void restUntilIdle() {
        for (std::clock_t before = 0; std::clock() - before > CLOCKS_PER_SEC / 2;) {
            before = std::clock();
            QTest::qWait(1000);
        }
    }

    void send(QEvent::Type type, Point at) {
        const Qt::MouseButton button = type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton;
        QMouseEvent event(type, plan_.positionOf(at), plan_.mapToGlobal(plan_.positionOf(at)), button, Qt::LeftButton,
                          {});
        QApplication::sendEvent(&plan_, &event);
    }

    Point grab(WallId wall) {
        const Point at = workspace_.document.committed().level().segment(wall).middle();
        plan_.frame(Box::around(at, 256 * kUnit));
        workspace_.settings.setFilter(Item::Kind::Wall);
        workspace_.settings.setSnapping({8, true, false, false});
        send(QEvent::MouseButtonPress, at);
        send(QEvent::MouseMove, at + pointAt(-8, -8));
        return at;
    }

    void letGo(Point at) {
        workspace_.tools.cancel();
        send(QEvent::MouseButtonRelease, at);
    }

    Editor editor_;
    Workspace& workspace_ = editor_.session.workspace();
    PlanWidget& plan_ = editor_.windows.plan();
};

}  // namespace merlon
