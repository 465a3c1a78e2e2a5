#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "core/base/cow_ptr.h"
#include "core/base/id.h"
#include "core/base/key_index.h"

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
        return (*pages_)[id.value / kPageSpan]
            ->chunks[id.value % kPageSpan / kChunkSize]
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
        for (std::uint32_t number = 0; number < pageCount(); ++number) {
            if (!pageAt(number) || std::popcount(pageAt(number)->lent) <= kMostChanged) continue;
            Page& page = pages_.writable()[number].writable();
            page.lent = 0;
            page.dropStaleLookup();
        }
    }

    /// The ids, in order, of the records that have a key in the ranges. Safe on any thread, as all reading is.
    [[nodiscard]] std::vector<IdType> withKeys(std::span<const KeyRange> ranges) const {
        std::vector<IdType> ids;
        for (std::uint32_t number = 0; number < pageCount() && !ranges.empty(); ++number) {
            const Page* page = pageAt(number);
            for (std::uint64_t left = page ? page->chunksThatMayHave(ranges) : 0; left != 0; left &= left - 1) {
                const auto chunk = static_cast<std::uint32_t>(std::countr_zero(left));
                page->eachRecordIn(chunk, [&](std::uint32_t slot, const Record& record) {
                    bool wanted = false;
                    eachKey(record, [&](Key key) { wanted |= covers(ranges, key); });
                    if (wanted) ids.emplace_back(number * kPageSpan + chunk * kChunkSize + slot);
                });
            }
        }
        return ids;
    }

    /// The ids, in order, whose records were added, removed or changed between the two tables.
    [[nodiscard]] static std::vector<IdType> differences(const Table& a, const Table& b) {
        std::vector<IdType> ids;
        if (a.pages_.get() == b.pages_.get()) return ids;
        for (std::uint32_t page = 0; page < std::max(a.pageCount(), b.pageCount()); ++page) {
            if (a.pageAt(page) == b.pageAt(page)) continue;
            for (std::uint32_t chunk = page * kPageSize; chunk < (page + 1) * kPageSize; ++chunk) {
                const Chunk* left = a.chunkAt(chunk);
                const Chunk* right = b.chunkAt(chunk);
                if (left == right) continue;
                for (std::uint32_t slot = 0; slot < kChunkSize; ++slot) {
                    const Record* x = recordIn(left, slot);
                    const Record* y = recordIn(right, slot);
                    if (x && y ? !(*x == *y) : x != y) ids.emplace_back(chunk * kChunkSize + slot);
                }
            }
        }
        return ids;
    }

    bool operator==(const Table& other) const { return size_ == other.size_ && differences(*this, other).empty(); }

private:
    static constexpr std::uint32_t kChunkSize = 32;
    static constexpr std::uint32_t kPageSize = 64;
    static constexpr std::uint32_t kPageSpan = kChunkSize * kPageSize;
    static constexpr int kMostChanged = 6;

    struct Chunk {
        std::uint32_t used = 0;
        std::array<Record, kChunkSize> records{};
    };
    /// Made when first asked for, and shared by a page's copies. Each searches in full the chunks that may have
    /// changed.
    struct Lookup {
        mutable std::once_flag once;
        mutable bool made = false;
        mutable KeyIndex index;
        /// In the copy that it was made from.
        mutable std::uint64_t changed = 0;
    };
    struct Page {
        std::array<CowPtr<Chunk>, kPageSize> chunks;
        CowPtr<Lookup> lookup = CowPtr<Lookup>::made();
        std::uint64_t changed = 0;
        /// Those of the changed chunks that `edit` has given out references into.
        std::uint64_t lent = 0;

        Page() = default;
        Page(const Page& other) : chunks(other.chunks), lookup(other.lookup), changed(other.changed) {
            dropStaleLookup();
        }
        Page& operator=(const Page&) = delete;

        /// Once it would have to search too many chunks in full, a new index is the quicker way.
        void dropStaleLookup() {
            // One that is shared would be made from this page, and have the others search those chunks too.
            if (std::popcount(lookup.isShared() ? changed : changed & ~lent) <= kMostChanged) return;
            lookup = CowPtr<Lookup>::made();
            changed = lent;
        }

        template <class Visit>
        void eachRecordIn(std::uint32_t chunk, const Visit& visit) const {
            for (std::uint32_t left = chunks[chunk] ? chunks[chunk]->used : 0; left != 0; left &= left - 1)
                visit(std::countr_zero(left), chunks[chunk]->records[std::countr_zero(left)]);
        }
        [[nodiscard]] std::uint64_t chunksThatMayHave(std::span<const KeyRange> ranges) const {
            std::call_once(lookup->once, [this] {
                for (std::uint32_t chunk = 0; chunk < kPageSize; ++chunk) {
                    eachRecordIn(chunk, [&](std::uint32_t, const Record& record) {
                        eachKey(record, [&](Key key) { lookup->index.add(key, chunk); });
                    });
                }
                lookup->index.finish();
                lookup->changed = changed;
                lookup->made = true;
            });
            return lookup->index.chunksWith(ranges) | lookup->changed | changed;
        }
    };

    static std::uint32_t bit(std::uint32_t index) { return 1U << (index % kChunkSize); }

    static const Record* recordIn(const Chunk* chunk, std::uint32_t slot) {
        return chunk && (chunk->used & bit(slot)) ? &chunk->records[slot] : nullptr;
    }

    [[nodiscard]] std::size_t pageCount() const { return pages_ ? pages_->size() : 0; }

    [[nodiscard]] const Page* pageAt(std::uint32_t page) const {
        return page < pageCount() ? (*pages_)[page].get() : nullptr;
    }

    [[nodiscard]] const Chunk* chunkAt(std::uint32_t chunk) const {
        const Page* page = pageAt(chunk / kPageSize);
        return page ? page->chunks[chunk % kPageSize].get() : nullptr;
    }

    /// A chunk that is `lent` may be written to at any later time.
    Chunk& ownChunk(IdType id, bool lent = false) {
        auto& pages = pages_.writable();
        if (id.value / kPageSpan >= pages.size()) pages.resize(id.value / kPageSpan + 1);
        Page& page = pages[id.value / kPageSpan].writable();
        const std::uint32_t chunk = id.value % kPageSpan / kChunkSize;
        if (lent || page.lookup.isShared() || page.lookup->made) page.changed |= std::uint64_t{1} << chunk;
        if (lent) page.lent |= std::uint64_t{1} << chunk;
        page.dropStaleLookup();
        return page.chunks[chunk].writable();
    }

    CowPtr<std::vector<CowPtr<Page>>> pages_;
    std::uint32_t next_ = 0;
    std::uint32_t size_ = 0;
};

}  // namespace merlon
