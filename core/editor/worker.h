#pragma once

#include <memory>

#include "core/base/progress.h"

namespace merlon {

/// Does slow work, one piece at a time, where the editor has another thread for it.
class Worker {
public:
    /// What is to be done with the work's result, on the thread that started the work.
    using Sequel = std::function<void()>;
    using Work = std::function<Sequel(const Progress&)>;

    virtual ~Worker() = default;
    /// Calls off the work before, without waiting for that.
    virtual void start(Work work) = 0;
    /// The work's sequel is not run.
    virtual void callOff() = 0;
    [[nodiscard]] virtual bool busy() const = 0;
};

/// Does the work and its sequel at once: for a program without windows, which has nothing to keep alive meanwhile.
class ImmediateWorker : public Worker {
public:
    void start(Work work) override { work({})(); }
    void callOff() override {}
    [[nodiscard]] bool busy() const override { return false; }
};

using WorkerFactory = std::function<std::unique_ptr<Worker>()>;

}  // namespace merlon
