#include "core/base/name.h"

#include <deque>
#include <mutex>
#include <unordered_map>

#include "core/base/text.h"

namespace merlon {

struct Name::Entry {
    std::string text;
    const Entry* upper = nullptr;
};

Name::Name(std::string_view text) {
    if (text.empty()) return;
    static std::mutex mutex;
    static std::deque<Entry> entries;
    static std::unordered_map<std::string_view, Entry*> known;

    const auto intern = [](std::string_view spelling) {
        if (const auto found = known.find(spelling); found != known.end()) return found->second;
        Entry& added = entries.emplace_back(Entry{std::string(spelling)});
        known.emplace(added.text, &added);
        return &added;
    };
    const std::lock_guard lock(mutex);
    Entry* entry = intern(text);
    if (!entry->upper) {
        Entry* upper = intern(upperCase(text));
        if (!upper->upper) upper->upper = upper;
        entry->upper = upper;
    }
    entry_ = entry;
}

const std::string& Name::text() const {
    static const std::string none;
    return entry_ ? entry_->text : none;
}

Name Name::upper() const {
    Name name;
    if (entry_) name.entry_ = entry_->upper;
    return name;
}

}  // namespace merlon
