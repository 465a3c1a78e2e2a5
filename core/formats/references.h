#pragma once

#include "core/base/result.h"
#include "core/level/level.h"

namespace merlon {

/// Checks that every record that a wall or side names exists. Every reader ends with this: the rest of Merlon
/// relies on it.
Status checkReferences(const Level& level);

/// Makes the level's default textures those that it uses most.
void adoptCommonTextures(Level& level);

/// The place of each record in a file that numbers them from 0 without gaps.
template <class IdType>
class RecordNumbers {
public:
    template <class Record>
    explicit RecordNumbers(const Table<IdType, Record>& table) : places_(table.nextId().value) {
        int next = 0;
        for (const auto& [id, record] : table) places_[id.value] = next++;
    }
    /// -1 for no id.
    int operator()(IdType id) const { return id ? places_[id.value] : -1; }

private:
    std::vector<int> places_;
};

}  // namespace merlon
