#pragma once

#include <QString>
#include <optional>

#include "core/base/progress.h"
#include "core/base/result.h"

namespace merlon {

/// Does the work on another thread, and returns when it has. Meanwhile the windows go on painting, but input waits.
/// After a moment a dialog shows the progress, and can call the work off.
void runTask(const QString& label, const std::function<void(const Progress&)>& work);

/// Likewise, for work that gives something.
template <class Work>
[[nodiscard]] auto resultOfTask(const QString& label, const Work& work) {
    std::optional<std::invoke_result_t<Work, const Progress&>> result;
    runTask(label, [&](const Progress& progress) { result.emplace(work(progress)); });
    return std::move(result).value();
}

/// Whether the failure is only the user's own wish, and so needs no report.
[[nodiscard]] inline bool wasCancelled(const Error& error) { return error.message.ends_with("cancelled"); }

}  // namespace merlon
