#pragma once

#include <bit>
#include <cstring>
#include <string>
#include <string_view>

#include "core/formats/refusal.h"

namespace merlon {

static_assert(std::endian::native == std::endian::little, "Doom's and glTF's numbers are copied as they lie in memory");

/// Reads little-endian values in order, and refuses to read past the end.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes, std::size_t at = 0) : bytes_(bytes), at_(at) {}

    [[nodiscard]] std::size_t position() const { return at_; }
    [[nodiscard]] bool atEnd() const { return at_ >= bytes_.size(); }

    std::string_view take(std::size_t count) {
        if (at_ > bytes_.size() || count > bytes_.size() - at_) throw Refusal("the data is truncated");
        at_ += count;
        return bytes_.substr(at_ - count, count);
    }

    template <class Number>
    Number read() {
        Number number{};
        std::memcpy(&number, take(sizeof number).data(), sizeof number);
        return number;
    }
    int u8() { return read<std::uint8_t>(); }
    int u16() { return read<std::uint16_t>(); }
    int i16() { return read<std::int16_t>(); }
    std::size_t u32() { return read<std::uint32_t>(); }

    /// Eight bytes, up to the first zero.
    std::string_view name() {
        const std::string_view padded = take(8);
        return padded.substr(0, padded.find('\0'));
    }

private:
    std::string_view bytes_;
    std::size_t at_;
};

template <class Number>
void appendBytes(std::string& out, Number number) {
    out.resize(out.size() + sizeof number);
    std::memcpy(out.data() + out.size() - sizeof number, &number, sizeof number);
}

/// Cut or padded to eight bytes.
inline void appendName(std::string& out, std::string_view name) {
    name = name.substr(0, 8);
    out.append(name).append(8 - name.size(), '\0');
}

}  // namespace merlon
