#include "core/base/key_index.h"

#include "core/base/sorted.h"

namespace merlon {

void KeyIndex::addAll(const KeyIndex& exact, std::uint32_t part) {
    for (const std::uint64_t entry : exact.entries_) add(static_cast<Key>(entry >> 6), part);
}

void KeyIndex::finish() {
    sortUnique(entries_);
    entries_.shrink_to_fit();
}

// Each list in turn skips ahead to the other, so the cost follows the shorter.
std::uint64_t KeyIndex::partsWith(std::span<const KeyRange> ranges) const {
    std::uint64_t parts = 0;
    auto range = ranges.begin();
    for (auto entry = entries_.begin(); entry != entries_.end();) {
        range =
            std::partition_point(range, ranges.end(), [&](KeyRange r) { return r.last >> ignoredBits_ < *entry >> 6; });
        if (range == ranges.end() || range->first >> ignoredBits_ > entries_.back() >> 6) break;
        entry = std::lower_bound(entry, entries_.end(), std::uint64_t{range->first >> ignoredBits_} << 6);
        for (; entry != entries_.end() && *entry >> 6 <= range->last >> ignoredBits_; ++entry)
            parts |= std::uint64_t{1} << (*entry & 63);
    }
    return parts;
}

}  // namespace merlon
