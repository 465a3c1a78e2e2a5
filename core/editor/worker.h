#pragma once

#include <memory>
#include <optional>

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

/// Does work that the editor cannot go on without, and returns whether it was done rather than called off. Where there
/// are windows, the work runs on another thread, while they only paint and take Esc. It may therefore read all of the
/// workspace, but must change none of it.
using Waiter = std::function<bool(const std::function<void()>& work)>;

/// The work's result; nothing when it was called off.
template <class Work, class Value = std::invoke_result_t<Work>>
[[nodiscard]] std::optional<Value> awaited(const Waiter& wait, const Work& work) {
    std::optional<Value> value;
    if (!wait([&] { value.emplace(work()); })) return std::nullopt;
    return value;
}

}  // namespace merlon
