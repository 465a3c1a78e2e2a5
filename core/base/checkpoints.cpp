#include "core/base/checkpoints.h"

#include <algorithm>
#include <utility>

namespace merlon {
namespace {

thread_local Checkpoints* innermostCheckpoints = nullptr;

}  // namespace

Checkpoints::Checkpoints(Progress progress, std::size_t stride)
    : progress_(std::move(progress)), stride_(stride), outer_(std::exchange(innermostCheckpoints, this)) {}

Checkpoints::~Checkpoints() { innermostCheckpoints = outer_; }

void checkpoint() {
    Checkpoints* own = innermostCheckpoints;
    if (own && ++own->passed_ % own->stride_ == 0) innerCheckpoint();
}

void innerCheckpoint() {
    const Checkpoints* own = innermostCheckpoints;
    if (!own) return;
    const double share =
        own->expected_ == 0 ? 0 : static_cast<double>(own->passed_) / static_cast<double>(own->expected_);
    if (!goesOn(own->progress_, std::min(share, 1.0))) throw CalledOff();
}

void expectCheckpoints(std::size_t count) {
    Checkpoints* own = innermostCheckpoints;
    if (own && own->expected_ == 0) own->expected_ = own->passed_ + count;
}

bool isDoneAtOnce(const std::function<void()>& work) {
    constexpr std::size_t kStride = 32;
    const auto deadline = std::chrono::steady_clock::now() + kLongestAtOnce;
    try {
        const Checkpoints timed([&](double) { return std::chrono::steady_clock::now() < deadline; }, kStride);
        work();
        return true;
    } catch (const CalledOff&) {
        return false;
    }
}

}  // namespace merlon
