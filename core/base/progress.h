#pragma once

#include <functional>

#include "core/base/result.h"

namespace merlon {

/// Long work calls this with the share that is done, from 0 to 1, and gives up when it returns false.
/// An empty one lets the work go on.
using Progress = std::function<bool(double)>;

/// What work fails with when it gives up. Whoever called it off knows that, and need not read this.
[[nodiscard]] inline Error cancelled() { return {"cancelled"}; }

[[nodiscard]] inline bool goesOn(const Progress& progress, double share) { return !progress || progress(share); }

/// For the part of some work that lies between two shares of it. It must not outlive the whole.
[[nodiscard]] inline Progress partOf(const Progress& whole, double from, double to) {
    return [&whole, from, to](double share) { return goesOn(whole, from + (to - from) * share); };
}

}  // namespace merlon
