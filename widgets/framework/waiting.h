#pragma once

#include <QObject>
#include <functional>

namespace merlon {

/// Does the work on another thread, and returns whether it was done. This is the editor's `Waiter`.
///
/// Meanwhile the windows paint, and nothing else happens: timers and the results of other work wait, so that nothing
/// changes under the work. Input waits too, at first. After half a second `onLong` is called, Esc calls the work off at
/// its next checkpoint, and other input is dropped. Any other exception of the work's is thrown here.
bool waitFor(const std::function<void()>& work, const std::function<void()>& onLong);

/// Whether `waitFor` is under way.
[[nodiscard]] bool isWaiting();

/// Makes the call once the event in hand is over, and any wait too; never, if the context goes first.
void soon(QObject* context, std::function<void()> call);

}  // namespace merlon
