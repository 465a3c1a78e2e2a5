#include "core/compile/key_ring.h"

#include <algorithm>

namespace merlon {

KeyRing::KeyRing(const sim::World& world) : world_(world) {
    for (const std::string& text : world.texts) numbers_.emplace(text, numbers_.size());
    for (const sim::Lock& lock : world.locks) {
        for (const std::vector<std::string>& group : lock.needs) {
            for (const std::string& item : group) needed_.insert(numbers_.at(item));
        }
    }
}

std::int32_t KeyRing::takeNext() {
    const std::int32_t item = found_.front();
    found_.pop_front();
    items_.insert(item);
    return item;
}

void KeyRing::gain(std::int32_t item) {
    if (heldBack_.erase(item) > 0) {
        found_.push_back(item);
    } else if (std::ranges::count(found_, item) == 0) {
        items_.insert(item);
    }
}

void KeyRing::gainNamed(const std::string& item) {
    if (const auto found = numbers_.find(item); found != numbers_.end()) gain(found->second);
}

std::set<std::string> KeyRing::names() const {
    std::set<std::string> all;
    for (const std::int32_t item : items_) {
        if (item != sim::kNone) all.insert(world_.texts[item]);
    }
    return all;
}

std::vector<std::string> KeyRing::lackedFor(std::int32_t lock) const {
    std::vector<std::string> lacked;
    if (lock == sim::kNone) return lacked;
    for (const std::vector<std::string>& group : world_.locks[lock].needs) {
        const auto isHeld = [&](const std::string& item) { return items_.contains(numbers_.at(item)); };
        if (!group.empty() && std::ranges::none_of(group, isHeld)) lacked.push_back(group[0]);
    }
    return lacked;
}

}  // namespace merlon
