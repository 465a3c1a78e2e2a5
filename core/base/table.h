#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "core/base/cow_ptr.h"
#include "core/base/id.h"
#include "core/base/table_branch.h"

namespace merlon {

/// Records in id order. Copies share their storage, and a change copies only the chunk that it touches,
/// so keeping and comparing snapshots costs in proportion to what differs. `add` never gives an id twice.
/// A kind of record that has a function `eachKey(record, visit)` can also be found by those keys.
template <class IdType, class Record>
class Table {
public:
    /// Ids must be lower than this.
    static constexpr std::uint32_t kIdLimit = 1U << 28;

    class Iterator {
    public:
        Iterator(const Table* table, std::uint32_t chunk) : table_(table), chunk_(chunk) { findRecords(); }
        std::pair<IdType, const Record&> operator*() const {
            const auto slot = static_cast<std::uint32_t>(std::countr_zero(left_));
            return {IdType(chunk_ * kChunkSize + slot), records_[slot]};
        }
        Iterator& operator++() {
            left_ &= left_ - 1;
            if (left_ == 0) {
                ++chunk_;
                findRecords();
            }
            return *this;
        }
        bool operator==(const Iterator& other) const {
            return left_ == other.left_ && (left_ == 0 || chunk_ == other.chunk_);
        }

    private:
        void findRecords() {
            for (; chunk_ * kChunkSize < table_->next_; ++chunk_) {
                const auto* chunk = table_->chunkAt(chunk_);
                if (!chunk || chunk->used == 0) continue;
                records_ = chunk->records.data();
                left_ = chunk->used;
                return;
            }
        }

        const Table* table_;
        std::uint32_t chunk_;
        const Record* records_ = nullptr;
        /// The chunk's slots that are still to come; none at the end.
        std::uint32_t left_ = 0;
    };

    /// The table must not change while it is being iterated.
    [[nodiscard]] Iterator begin() const { return {this, 0}; }
    [[nodiscard]] Iterator end() const { return {this, kIdLimit / kChunkSize}; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    /// The id that `add` gives next; every id in use is lower.
    [[nodiscard]] IdType nextId() const { return IdType(next_); }
    [[nodiscard]] bool contains(IdType id) const { return find(id) != nullptr; }

    [[nodiscard]] const Record* find(IdType id) const {
        return id.value < next_ ? recordIn(chunkAt(id.value / kChunkSize), id.value % kChunkSize) : nullptr;
    }

    const Record& operator[](IdType id) const {
        assert(contains(id));
        return (*volumes_)[id.value / kVolumeSpan]
            ->child(id.value % kVolumeSpan / kPageSpan)
            ->child(id.value % kPageSpan / kChunkSize)
            ->records[id.value % kChunkSize];
    }

    /// The reference is good until this table is copied.
    Record& edit(IdType id) {
        assert(contains(id));
        return ownChunk(id, /*lent=*/true).records[id.value % kChunkSize];
    }

    IdType add(Record record) {
        const IdType id(next_);
        put(id, std::move(record));
        return id;
    }

    /// Adds or replaces the record with this id.
    void put(IdType id, Record record) {
        assert(id.value < kIdLimit);
        Chunk& chunk = ownChunk(id);
        size_ += (chunk.used & bit(id.value)) == 0;
        chunk.used |= bit(id.value);
        chunk.records[id.value % kChunkSize] = std::move(record);
        next_ = std::max(next_, id.value + 1);
    }

    void erase(IdType id) {
        if (!contains(id)) return;
        Chunk& chunk = ownChunk(id);
        chunk.used &= ~bit(id.value);
        chunk.records[id.value % kChunkSize] = Record{};
        --size_;
    }

    /// Ends the references that `edit` has given out. Until then a search goes through all of their chunks, which after
    /// a large edit is the whole table.
    void endEdits() {
        if (!std::exchange(hasManyLoans_, false)) return;
        for (std::uint32_t number = 0; number < pageCount(); ++number) {
            if (!pageAt(number) || !pageAt(number)->hasManyLoans()) continue;
            ownVolume(number / kVolumeSize).own(number % kVolumeSize, /*lent=*/false).endLoans();
        }
        for (std::uint32_t number = 0; number < volumeCount(); ++number) {
            if (volumeAt(number) && volumeAt(number)->hasManyLoans()) ownVolume(number).endLoans();
        }
    }

    /// The ids, in order, of the records that have a key in the ranges. Safe on any thread, as all reading is.
    [[nodiscard]] std::vector<IdType> withKeys(std::span<const KeyRange> ranges) const {
        std::vector<IdType> ids;
        const auto searchChunk = [&](std::uint32_t number) {
            const Chunk* chunk = chunkAt(number);
            eachBitOf(chunk ? chunk->used : 0, [&](std::uint32_t slot) {
                bool wanted = false;
                eachKey(chunk->records[slot], [&](Key key) { wanted |= covers(ranges, key); });
                if (wanted) ids.emplace_back(number * kChunkSize + slot);
            });
        };
        const auto searchPage = [&](std::uint32_t number) {
            const Page* page = pageAt(number);
            eachBitOf(page ? page->childrenThatMayHave(ranges, addKeysOfChunk) : 0,
                      [&](std::uint32_t chunk) { searchChunk(number * kPageSize + chunk); });
        };
        for (std::uint32_t number = 0; number < volumeCount() && !ranges.empty(); ++number) {
            const Volume* volume = volumeAt(number);
            if (!volume) continue;
            // In a table of a few pages, another index would cost more than it saves.
            eachBitOf(
                pageCount() <= kFewPages ? (1U << pageCount()) - 1 : volume->childrenThatMayHave(ranges, addKeysOfPage),
                [&](std::uint32_t page) { searchPage(number * kVolumeSize + page); });
        }
        return ids;
    }

    /// The ids, in order, whose records were added, removed or changed between the two tables; the first `most` of
    /// them.
    [[nodiscard]] static std::vector<IdType> differences(const Table& a, const Table& b, std::size_t most = kIdLimit) {
        std::vector<IdType> ids;
        if (a.volumes_.get() == b.volumes_.get()) return ids;
        const std::uint32_t pages = std::max(a.pageCount(), b.pageCount());
        for (std::uint32_t volume = 0; volume * kVolumeSize < pages; ++volume) {
            if (a.volumeAt(volume) == b.volumeAt(volume)) continue;
            for (std::uint32_t page = volume * kVolumeSize; page < std::min(pages, (volume + 1) * kVolumeSize);
                 ++page) {
                addDifferences(a.pageAt(page), b.pageAt(page), page * kPageSpan, ids);
                if (ids.size() < most) continue;
                ids.resize(most);
                return ids;
            }
        }
        return ids;
    }

    bool operator==(const Table& other) const { return size_ == other.size_ && differences(*this, other, 1).empty(); }

private:
    // Records lie in chunks, chunks in pages, and pages in volumes.
    static constexpr std::uint32_t kChunkSize = 32;
    static constexpr std::uint32_t kPageSize = 64;
    static constexpr std::uint32_t kVolumeSize = 32;
    static constexpr std::uint32_t kPageSpan = kChunkSize * kPageSize;
    static constexpr std::uint32_t kVolumeSpan = kPageSpan * kVolumeSize;
    static constexpr std::uint32_t kFewPages = 8;

    struct Chunk {
        std::uint32_t used = 0;
        std::array<Record, kChunkSize> records{};
    };
    using Page = TableBranch<Chunk, kPageSize, 0>;
    using Volume = TableBranch<Page, kVolumeSize, 5>;

    static std::uint32_t bit(std::uint32_t index) { return 1U << (index % kChunkSize); }

    static const Record* recordIn(const Chunk* chunk, std::uint32_t slot) {
        return chunk && (chunk->used & bit(slot)) ? &chunk->records[slot] : nullptr;
    }

    static void addKeysOfChunk(KeyIndex& index, const Chunk& chunk, std::uint32_t place) {
        eachBitOf(chunk.used,
                  [&](std::uint32_t slot) { eachKey(chunk.records[slot], [&](Key key) { index.add(key, place); }); });
    }

    static void addKeysOfPage(KeyIndex& index, const Page& page, std::uint32_t place) {
        page.addKeysTo(index, place, addKeysOfChunk);
    }

    static void addDifferences(const Page* a, const Page* b, std::uint32_t firstId, std::vector<IdType>& ids) {
        for (std::uint32_t chunk = 0; a != b && chunk < kPageSize; ++chunk) {
            const Chunk* left = a ? a->child(chunk) : nullptr;
            const Chunk* right = b ? b->child(chunk) : nullptr;
            for (std::uint32_t slot = 0; left != right && slot < kChunkSize; ++slot) {
                const Record* x = recordIn(left, slot);
                const Record* y = recordIn(right, slot);
                if (x && y ? !(*x == *y) : x != y) ids.emplace_back(firstId + chunk * kChunkSize + slot);
            }
        }
    }

    [[nodiscard]] std::size_t volumeCount() const { return volumes_ ? volumes_->size() : 0; }
    [[nodiscard]] std::uint32_t pageCount() const { return (next_ + kPageSpan - 1) / kPageSpan; }

    [[nodiscard]] const Volume* volumeAt(std::uint32_t volume) const {
        return volume < volumeCount() ? (*volumes_)[volume].get() : nullptr;
    }

    [[nodiscard]] const Page* pageAt(std::uint32_t page) const {
        const Volume* volume = volumeAt(page / kVolumeSize);
        return volume ? volume->child(page % kVolumeSize) : nullptr;
    }

    [[nodiscard]] const Chunk* chunkAt(std::uint32_t chunk) const {
        const Page* page = pageAt(chunk / kPageSize);
        return page ? page->child(chunk % kPageSize) : nullptr;
    }

    Volume& ownVolume(std::uint32_t number) {
        auto& volumes = volumes_.writable();
        if (number >= volumes.size()) volumes.resize(number + 1);
        return volumes[number].writable();
    }

    /// A chunk that is `lent` may be written to at any later time.
    Chunk& ownChunk(IdType id, bool lent = false) {
        Volume& volume = ownVolume(id.value / kVolumeSpan);
        Page& page = volume.own(id.value % kVolumeSpan / kPageSpan, lent);
        Chunk& chunk = page.own(id.value % kPageSpan / kChunkSize, lent);
        if (lent && (page.hasManyLoans() || volume.hasManyLoans())) hasManyLoans_ = true;
        return chunk;
    }

    CowPtr<std::vector<CowPtr<Volume>>> volumes_;
    std::uint32_t next_ = 0;
    std::uint32_t size_ = 0;
    /// Whether `endEdits` has anything to do.
    bool hasManyLoans_ = false;
};

}  // namespace merlon
