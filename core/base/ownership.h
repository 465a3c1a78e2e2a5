#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

namespace merlon {

/// Tells a copy-on-write structure which of its parts it may change in place: those that it has made itself since it
/// was last copied. Each part bears the `owner` stamp that was current when it was made.
///
/// A `shared_ptr`'s `use_count` cannot tell that. It may fall to 1 on another thread with nothing to order that
/// thread's last reads before our first write.
class Ownership {
public:
    using Stamp = std::uint64_t;

    Ownership() = default;
    /// From now on the two share every part, so neither owns any.
    Ownership(const Ownership& other) { other.giveUp(); }
    Ownership(Ownership&& other) noexcept : stamp_(other.take()) {}
    Ownership& operator=(const Ownership& other) {
        other.giveUp();
        giveUp();
        return *this;
    }
    Ownership& operator=(Ownership&& other) noexcept {
        stamp_.store(other.take(), std::memory_order_relaxed);
        return *this;
    }
    ~Ownership() = default;

    /// The part, ready to be changed: made when it is null, and copied first unless it is ours already.
    template <class Part>
    Part& writable(std::shared_ptr<Part>& part) {
        const Stamp own = stamp();
        if (part && part->owner == own) return *part;
        part = part ? std::make_shared<Part>(*part) : std::make_shared<Part>();
        part->owner = own;
        return *part;
    }

private:
    static constexpr Stamp kNone = 0;

    Stamp stamp() {
        static std::atomic<Stamp> last = kNone;
        if (stamp_.load(std::memory_order_relaxed) == kNone) stamp_.store(++last, std::memory_order_relaxed);
        return stamp_.load(std::memory_order_relaxed);
    }

    /// Several threads may copy one snapshot at once.
    void giveUp() const {
        if (stamp_.load(std::memory_order_relaxed) != kNone) stamp_.store(kNone, std::memory_order_relaxed);
    }

    Stamp take() {
        const Stamp had = stamp_.load(std::memory_order_relaxed);
        giveUp();
        return had;
    }

    mutable std::atomic<Stamp> stamp_ = kNone;
};

}  // namespace merlon
