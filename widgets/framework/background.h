#pragma once

#include <QFutureWatcher>
#include <QObject>
#include <QThreadPool>
#include <functional>

#include "core/base/progress.h"
#include "core/editor/worker.h"
#include "widgets/framework/task.h"

namespace merlon {

/// Does one piece of work at a time on another thread. Starting another calls off the one before, without waiting for
/// it. Work that is called off ends at its next `checkpoint`.
class Background : public QObject, public Worker {
public:
    Background();
    /// Calls the work off, and waits for it.
    ~Background() override;

    void start(Work work) override;
    void callOff() override;
    [[nodiscard]] bool busy() const override { return watcher_ != nullptr; }
    /// Called on the GUI thread with the per cent that is done.
    std::function<void(int)> onProgress;
    /// Called on the GUI thread in place of the sequel, when the work has thrown an exception.
    std::function<void(const Error&)> onFailure = reportFailure;

private:
    void launch();

    void finish();

    Work next_;
    bool calledOff_ = false;
    /// That of the work under way, if any.
    QFutureWatcher<Result<Sequel>>* watcher_ = nullptr;
    /// A pool of its own, so that one slow job cannot keep another's from starting.
    QThreadPool pool_;
};

}  // namespace merlon
