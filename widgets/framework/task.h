#pragma once

#include <QString>
#include <optional>

#include "core/base/progress.h"
#include "core/base/result.h"

namespace merlon {

/// Does the work here. An exception, such as that for memory running out, becomes the error.
Status attempt(const std::function<void()>& work);

/// Tells the user that work on another thread has failed, in a window that blocks nothing. Any thread may call it.
void reportFailure(const Error& error);

/// Does the work on another thread, and returns when it has. Meanwhile the windows go on painting, but input waits.
/// After a moment a dialog shows the progress, and can call the work off.
Status runTask(const QString& label, const std::function<void(const Progress&)>& work);

/// Likewise, for work that gives a `Result` or a `Status`.
template <class Work, class Outcome = std::invoke_result_t<Work, const Progress&>>
[[nodiscard]] Outcome resultOfTask(const QString& label, const Work& work) {
    std::optional<Outcome> result;
    const Status ran = runTask(label, [&](const Progress& progress) { result.emplace(work(progress)); });
    return result ? *std::move(result) : Outcome(ran.error());
}

/// Whether the failure is only the user's own wish, and so needs no report.
[[nodiscard]] inline bool wasCancelled(const Error& error) { return error.message.ends_with("cancelled"); }

}  // namespace merlon
