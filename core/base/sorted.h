#pragma once

#include <algorithm>
#include <vector>

namespace merlon {

/// Turns a list into a set kept as a sorted vector.
template <class T>
void sortUnique(std::vector<T>& items) {
    std::sort(items.begin(), items.end());
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

template <class T>
[[nodiscard]] bool containsSorted(const std::vector<T>& sorted, const T& item) {
    return std::binary_search(sorted.begin(), sorted.end(), item);
}

}  // namespace merlon
