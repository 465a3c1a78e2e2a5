#pragma once

#include <deque>
#include <map>
#include <set>

#include "core/sim/world.h"

namespace merlon {

/// The items that a search of a level has found, by their places in the world's texts.
class KeyRing {
public:
    /// It must outlive this.
    explicit KeyRing(const sim::World& world);

    /// From now on, a key that is found does not count until `takeNext` has given it.
    void holdBackKeys() { heldBack_ = needed_; }
    [[nodiscard]] bool hasNext() const { return !found_.empty(); }
    std::int32_t takeNext();

    void gain(std::int32_t item);
    /// Nothing happens for one that the level has no word for.
    void gainNamed(const std::string& item);
    [[nodiscard]] std::set<std::string> names() const;
    [[nodiscard]] std::size_t count() const { return items_.size(); }
    /// Whether a lock needs it and it has not been found.
    [[nodiscard]] bool lacks(std::int32_t item) const { return needed_.contains(item) && !items_.contains(item); }
    /// The first item of each of the lock's groups of which none has been found.
    [[nodiscard]] std::vector<std::string> lackedFor(std::int32_t lock) const;

private:
    const sim::World& world_;
    std::map<std::string, std::int32_t> numbers_;
    std::set<std::int32_t> needed_;
    std::set<std::int32_t> items_;
    std::set<std::int32_t> heldBack_;
    std::deque<std::int32_t> found_;
};

}  // namespace merlon
