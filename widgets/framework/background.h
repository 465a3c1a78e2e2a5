#pragma once

#include <QObject>
#include <atomic>
#include <functional>
#include <thread>

#include "core/base/progress.h"
#include "widgets/framework/task.h"

namespace merlon {

/// Does one piece of work at a time on another thread. Starting another calls off the one before, without waiting for
/// it.
class Background : public QObject {
public:
    /// What is to be done with the work's result, on the GUI thread.
    using Sequel = std::function<void()>;
    using Work = std::function<Sequel(const Progress&)>;

    Background() = default;
    /// Calls the work off, and waits for it.
    ~Background() override;

    void start(Work work);
    /// Its sequel is not run.
    void callOff();
    [[nodiscard]] bool busy() const { return thread_.joinable(); }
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
