#pragma once

#include <compare>
#include <cstdint>
#include <functional>

namespace merlon {

/// Names one record of one table. A default-made id names nothing and is false.
template <class Tag>
struct Id {
    static constexpr std::uint32_t kNone = 0xFFFFFFFF;
    std::uint32_t value = kNone;

    constexpr Id() = default;
    constexpr explicit Id(std::uint32_t number) : value(number) {}
    constexpr explicit operator bool() const { return value != kNone; }
    constexpr auto operator<=>(const Id&) const = default;
};

}  // namespace merlon

template <class Tag>
struct std::hash<merlon::Id<Tag>> {
    std::size_t operator()(merlon::Id<Tag> id) const noexcept { return id.value; }
};
