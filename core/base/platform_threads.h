#pragma once

#include <memory>

namespace merlon {

void keepUntilThreadEnds(std::shared_ptr<void> object);

/// One for each thread. It stands for a `thread_local` that has a destructor, which MinGW would run on freed memory.
template <class T>
[[nodiscard]] T& ownOfThread() {
    thread_local T* own = nullptr;
    if (!own) {
        auto made = std::make_shared<T>();
        own = made.get();
        keepUntilThreadEnds(std::move(made));
    }
    return *own;
}

}  // namespace merlon
