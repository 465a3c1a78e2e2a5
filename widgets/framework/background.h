#pragma once

#include <QObject>
#include <atomic>
#include <functional>
#include <thread>

#include "core/base/progress.h"
#include "core/editor/worker.h"
#include "widgets/framework/task.h"

namespace merlon {

/// Does one piece of work at a time on another thread. Starting another calls off the one before, without waiting for
/// it.
class Background : public QObject, public Worker {
public:
    Background() = default;
    /// Calls the work off, and waits for it.
    ~Background() override;

    void start(Work work) override;
    void callOff() override;
    [[nodiscard]] bool busy() const override { return thread_.joinable(); }
    /// Called on the GUI thread with the per cent that is done.
    std::function<void(int)> onProgress;
    /// Called on the GUI thread in place of the sequel, when the work has thrown an exception.
    std::function<void(const Error&)> onFailure = reportFailure;

private:
    void launch();

    Work next_;
    std::atomic<bool> calledOff_ = false;
    std::thread thread_;
};

}  // namespace merlon
