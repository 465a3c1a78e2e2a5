#pragma once

#include <QPromise>
#include <QString>
#include <optional>

#include "core/base/progress.h"
#include "core/base/result.h"

namespace merlon {

/// Does the work here. An exception, such as that for memory running out, becomes the error.
Status attempt(const std::function<void()>& work);

/// Tells the user that work on another thread has failed, in a window that blocks nothing. Any thread may call it.
void reportFailure(const Error& error);

/// Reports to the promise in per cent, and tells the work when its future has been cancelled.
template <class Value>
[[nodiscard]] Progress progressOf(QPromise<Value>& promise) {
    promise.setProgressRange(0, 100);
    return [&promise](double share) {
        promise.setProgressValue(static_cast<int>(100 * share));
        return !promise.isCanceled();
    };
}

/// The `Result` or `Status` of a task.
template <class Outcome>
struct TaskOutcome : Outcome {
    /// It has failed because the user called it off, which needs no report.
    bool wasCancelled = false;
};

/// Does the work on another thread, and returns when it has. Meanwhile the windows go on painting, but input waits.
/// After a moment a dialog shows the progress, and can call the work off. Returns whether the user did that. The work
/// must not throw.
bool runTask(const QString& label, const std::function<void(const Progress&)>& work);

/// Likewise, for work that gives a `Result` or a `Status`. An exception becomes its error.
template <class Work, class Outcome = std::invoke_result_t<Work, const Progress&>>
[[nodiscard]] TaskOutcome<Outcome> resultOfTask(const QString& label, const Work& work) {
    Outcome outcome = cancelled();
    const bool calledOff = runTask(label, [&](const Progress& progress) {
        if (const Status ran = attempt([&] { outcome = work(progress); }); !ran) outcome = ran.error();
    });
    const bool wasCancelled = calledOff && !outcome;
    return {std::move(outcome), wasCancelled};
}

}  // namespace merlon
