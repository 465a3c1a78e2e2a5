#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <mutex>

#include "core/base/cow_ptr.h"
#include "core/base/key_index.h"

namespace merlon {

/// Calls `visit` with the place of each bit that is set, from the lowest up.
template <class Visit>
void eachBitOf(std::uint64_t bits, const Visit& visit) {
    for (; bits != 0; bits &= bits - 1) visit(static_cast<std::uint32_t>(std::countr_zero(bits)));
}

/// A node of the tree that a `Table` is stored in: up to 64 children, and an index of which have which keys.
///
/// The index is made when first asked for, and is shared by the branch's copies. Each copy notes the children that it
/// has changed since, and has those searched whatever the index says.
template <class Child, std::uint32_t kChildren, int kIgnoredKeyBits>
class TableBranch {
public:
    TableBranch() = default;
    TableBranch(const TableBranch& other)
        : children_(other.children_), lookup_(other.lookup_), changed_(other.changed_) {
        dropStaleLookup();
    }
    TableBranch& operator=(const TableBranch&) = delete;

    /// Null for one that has never been written to.
    [[nodiscard]] const Child* child(std::uint32_t place) const { return children_[place].get(); }

    /// A child that is `lent` may be written to at any later time, until the branch is copied or its loans end.
    Child& own(std::uint32_t place, bool lent) {
        const std::uint64_t bit = std::uint64_t{1} << place;
        if (lent || lookup_.isShared() || lookup_->made) changed_ |= bit;
        if (lent) lent_ |= bit;
        dropStaleLookup();
        return children_[place].writable();
    }

    /// Whether so many children are lent that a search is slow.
    [[nodiscard]] bool hasManyLoans() const { return exceedsMostChanged(lent_); }
    void endLoans() {
        lent_ = 0;
        dropStaleLookup();
    }

    /// One bit for each child that may have a key in the ranges. `addKeys(index, child, place)` enters a child's keys.
    template <class AddKeys>
    [[nodiscard]] std::uint64_t childrenThatMayHave(std::span<const KeyRange> ranges, const AddKeys& addKeys) const {
        const Lookup& lookup = madeLookup(addKeys);
        return lookup.index.partsWith(ranges) | lookup.changed | changed_;
    }

    /// Enters all of its keys, and perhaps some that it once had, in the index of the branch above it.
    template <class AddKeys>
    void addKeysTo(KeyIndex& above, std::uint32_t ownPlace, const AddKeys& addKeys) const {
        const Lookup& lookup = madeLookup(addKeys);
        above.addAll(lookup.index, ownPlace);
        eachBitOf(lookup.changed | changed_, [&](std::uint32_t place) {
            if (child(place)) addKeys(above, *child(place), ownPlace);
        });
    }

private:
    static constexpr int kMostChanged = 6;

    struct Lookup {
        mutable std::once_flag once;
        mutable bool made = false;
        mutable KeyIndex index{kIgnoredKeyBits};
        /// In the copy that it was made from.
        mutable std::uint64_t changed = 0;
    };

    // `std::popcount` is a library call on processors that may lack the instruction.
    static bool exceedsMostChanged(std::uint64_t bits) {
        for (int i = 0; i < kMostChanged; ++i) bits &= bits - 1;
        return bits != 0;
    }

    /// Once too many children would have to be searched in full, a new index is the quicker way.
    void dropStaleLookup() {
        // One that is shared would be made from this branch, and have the others search those children too.
        if (!exceedsMostChanged(lookup_.isShared() ? changed_ : changed_ & ~lent_)) return;
        lookup_ = CowPtr<Lookup>::made();
        changed_ = lent_;
    }

    template <class AddKeys>
    const Lookup& madeLookup(const AddKeys& addKeys) const {
        std::call_once(lookup_->once, [&] {
            for (std::uint32_t place = 0; place < kChildren; ++place) {
                if (child(place)) addKeys(lookup_->index, *child(place), place);
            }
            lookup_->index.finish();
            lookup_->changed = changed_;
            lookup_->made = true;
        });
        return *lookup_;
    }

    std::array<CowPtr<Child>, kChildren> children_;
    CowPtr<Lookup> lookup_ = CowPtr<Lookup>::made();
    std::uint64_t changed_ = 0;
    /// Those of the changed children that there are references into.
    std::uint64_t lent_ = 0;
};

}  // namespace merlon
