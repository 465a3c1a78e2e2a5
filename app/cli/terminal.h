#pragma once

#include <chrono>
#include <iostream>

#include "core/base/platform.h"

namespace merlon {

/// Shows on a terminal how far work has come, once it has taken a moment.
class ProgressLine {
public:
    /// Always lets the work go on.
    bool show(double share) {
        const auto now = std::chrono::steady_clock::now();
        if (!onTerminal_ || now - last_ < std::chrono::milliseconds(250)) return true;
        last_ = now;
        shown_ = true;
        std::cerr << "\rmerlon-cli: " << static_cast<int>(100 * share) << "%  " << std::flush;
        return true;
    }
    void clear() {
        if (shown_) std::cerr << '\r' << std::string(20, ' ') << '\r';
        shown_ = false;
    }

private:
    bool onTerminal_ = errorsGoToTerminal();
    bool shown_ = false;
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

}  // namespace merlon
