#pragma once

#include <memory>
#include <utility>

namespace merlon {

/// An immutable value that is cheap to copy. It compares by value, and a default one allocates nothing.
template <class T>
class Shared {
public:
    Shared() = default;
    Shared(T value) : value_(std::make_shared<const T>(std::move(value))) {}

    const T& operator*() const {
        static const T blank{};
        return value_ ? *value_ : blank;
    }
    const T* operator->() const { return &**this; }
    bool operator==(const Shared& other) const { return value_ == other.value_ || **this == *other; }

private:
    std::shared_ptr<const T> value_;
};

}  // namespace merlon
