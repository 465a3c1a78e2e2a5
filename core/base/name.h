#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace merlon {

/// An interned string, such as a texture's name: one pointer to copy and compare. Safe on any thread.
class Name {
public:
    Name() = default;
    explicit Name(std::string_view text);

    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] bool empty() const { return entry_ == nullptr; }
    /// The name in ASCII upper case. Doom engines ignore case, so look-ups go by this.
    [[nodiscard]] Name upper() const;
    [[nodiscard]] std::size_t hash() const { return std::hash<const void*>{}(entry_); }

    bool operator==(const Name&) const = default;
    bool operator<(const Name& other) const { return text() < other.text(); }

private:
    struct Entry;
    const Entry* entry_ = nullptr;
};

}  // namespace merlon

template <>
struct std::hash<merlon::Name> {
    std::size_t operator()(merlon::Name name) const noexcept { return name.hash(); }
};
