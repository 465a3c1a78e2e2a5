#include "core/base/checkpoints.h"

#include <algorithm>
#include <utility>

namespace merlon {
namespace {

thread_local Checkpoints* innermostCheckpoints = nullptr;

}  // namespace

Checkpoints::Checkpoints(Progress progress)
    : progress_(std::move(progress)), outer_(std::exchange(innermostCheckpoints, this)) {}

Checkpoints::~Checkpoints() { innermostCheckpoints = outer_; }

void checkpoint() {
    constexpr std::size_t kBetweenReports = 256;
    Checkpoints* own = innermostCheckpoints;
    if (own && ++own->passed_ % kBetweenReports == 0) innerCheckpoint();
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

}  // namespace merlon
