#include "core/editor/sweeper.h"

namespace merlon {

void Sweeper::discard(std::shared_ptr<void> garbage) {
    {
        const std::scoped_lock lock(bin_->mutex);
        bin_->garbage.push_back(std::move(garbage));
    }
    worker_->start([bin = bin_](const Progress&) {
        // This outlives the lock, so the caller never waits for anything to be freed.
        std::vector<std::shared_ptr<void>> taken;
        const std::scoped_lock lock(bin->mutex);
        taken.swap(bin->garbage);
        return [] {};
    });
}

}  // namespace merlon
