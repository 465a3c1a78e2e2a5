#pragma once

#include <mutex>
#include <vector>

#include "core/editor/worker.h"

namespace merlon {

/// Has a worker let go of things that take long to free.
class Sweeper {
public:
    explicit Sweeper(std::unique_ptr<Worker> worker) : worker_(std::move(worker)) {}

    void discard(std::shared_ptr<void> garbage);

private:
    /// Work that a later one calls off is destroyed by the caller, so it must not be what holds the garbage.
    struct Bin {
        std::mutex mutex;
        std::vector<std::shared_ptr<void>> garbage;
    };

    std::shared_ptr<Bin> bin_ = std::make_shared<Bin>();
    std::unique_ptr<Worker> worker_;
};

}  // namespace merlon
