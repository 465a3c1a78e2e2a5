#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace merlon::sim {

/// With `ByteReader`, lets one function both write and read a structure of plain records and lists.
struct ByteWriter {
    std::string bytes;

    void raw(const void* data, std::size_t size) {
        if (size > 0) bytes.append(static_cast<const char*>(data), size);
    }
    template <class List>
    void count(const List& list) {
        const auto size = static_cast<std::uint32_t>(list.size());
        raw(&size, sizeof size);
    }
};

struct ByteReader {
    std::string_view bytes;
    /// Nothing has been asked for that was not there.
    bool whole = true;

    void raw(void* data, std::size_t size) {
        whole &= size <= bytes.size();
        if (!whole || size == 0) return;
        std::memcpy(data, bytes.data(), size);
        bytes.remove_prefix(size);
    }
    template <class List>
    void count(List& list) {
        std::uint32_t size = 0;
        raw(&size, sizeof size);
        whole &= size <= bytes.size();
        list.resize(whole ? size : 0);
    }
};

/// Each value is a record without padding, or a list or a string of such values.
template <class Stream, class Value, class... More>
void transfer(Stream& stream, Value& value, More&... more) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
        stream.raw(&value, sizeof value);
    } else if constexpr (std::is_trivially_copyable_v<typename Value::value_type>) {
        stream.count(value);
        stream.raw(value.data(), value.size() * sizeof(typename Value::value_type));
    } else {
        stream.count(value);
        for (auto& element : value) transfer(stream, element);
    }
    if constexpr (sizeof...(more) > 0) transfer(stream, more...);
}

}  // namespace merlon::sim
