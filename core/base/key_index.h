#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace merlon {

/// A number that a record can be found by, such as an id that it refers to.
using Key = std::uint32_t;

/// Both ends included. A list of them is in order, and none overlaps another.
struct KeyRange {
    Key first;
    Key last;
};

[[nodiscard]] inline bool covers(std::span<const KeyRange> ranges, Key key) {
    const auto range = std::partition_point(ranges.begin(), ranges.end(), [key](KeyRange r) { return r.last < key; });
    return range != ranges.end() && range->first <= key;
}

/// The ids may be in any order.
template <class IdType>
[[nodiscard]] std::vector<KeyRange> keysOf(std::vector<IdType> ids) {
    std::sort(ids.begin(), ids.end());
    std::vector<KeyRange> ranges;
    for (const IdType id : ids) {
        if (!id) break;
        if (ranges.empty() || ranges.back().last + 1 < id.value) ranges.push_back({id.value, id.value});
        ranges.back().last = id.value;
    }
    return ranges;
}

/// Says which of 64 parts of a table have which keys.
class KeyIndex {
public:
    /// Keys that differ only in so many of their lowest bits count as one, which makes the index smaller.
    explicit KeyIndex(int ignoredBits) : ignoredBits_(ignoredBits) {}

    void add(Key key, std::uint32_t part) {
        const std::uint64_t entry = std::uint64_t{key >> ignoredBits_} << 6 | part;
        if (entries_.empty() || entries_.back() != entry) entries_.push_back(entry);
    }
    /// Adds all the keys of an index that ignores no bits.
    void addAll(const KeyIndex& exact, std::uint32_t part);
    /// After the last `add`.
    void finish();
    /// One bit for each part that has a key in the ranges.
    [[nodiscard]] std::uint64_t partsWith(std::span<const KeyRange> ranges) const;

private:
    int ignoredBits_;
    std::vector<std::uint64_t> entries_;
};

}  // namespace merlon
