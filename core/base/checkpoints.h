#pragma once

#include <chrono>
#include <cstddef>
#include <exception>

#include "core/base/progress.h"

namespace merlon {

/// What `checkpoint` throws when the work has been called off.
struct CalledOff : std::exception {
    [[nodiscard]] const char* what() const noexcept override { return "cancelled"; }
};

/// While it lives, the checkpoints that its thread passes report to a `Progress`, and give up when that says so.
///
/// This is for the kernel, whose calls lie too deep to pass a `Progress` down. It suits work that builds a new value
/// and changes nothing else, since an exception may end it at any checkpoint.
class Checkpoints {
public:
    /// Only one checkpoint in so many reports.
    explicit Checkpoints(Progress progress, std::size_t stride = 256);
    ~Checkpoints();
    Checkpoints(const Checkpoints&) = delete;
    Checkpoints& operator=(const Checkpoints&) = delete;

private:
    friend void checkpoint();
    friend void innerCheckpoint();
    friend void expectCheckpoints(std::size_t count);

    Progress progress_;
    std::size_t stride_;
    Checkpoints* outer_;
    std::size_t passed_ = 0;
    std::size_t expected_ = 0;
};

/// For each turn of a loop that may be long. It does nothing on a thread without `Checkpoints`.
void checkpoint();
/// For a loop within one such turn, after about a millisecond of it. It is not counted as progress.
void innerCheckpoint();
/// Says about how many are to come, so that they can be told as a share. Only the first call counts.
void expectCheckpoints(std::size_t count);

/// The longest that work may keep a user interface waiting.
inline constexpr std::chrono::milliseconds kLongestAtOnce(10);
/// Does the work here, but gives it up at the first checkpoints after that time. Returns whether it came to its end.
[[nodiscard]] bool isDoneAtOnce(const std::function<void()>& work);

}  // namespace merlon
