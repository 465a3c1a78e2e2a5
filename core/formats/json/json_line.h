#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/level/records.h"

namespace merlon {

/// Bytes as a JSON string, or as {"hex": "..."} when they are not UTF-8 text.
[[nodiscard]] std::string jsonText(std::string_view bytes);
/// "[a, b]" from values that are JSON already.
[[nodiscard]] std::string jsonList(const std::vector<std::string>& values);
[[nodiscard]] std::string jsonPoint(Point point);
/// A list of the words whose bits are set.
[[nodiscard]] std::string jsonBits(std::uint32_t set, std::span<const std::string_view> words);

/// Writes one record of the level file on one line, in the layout that keeps diffs small. Any other JSON is a `Json`.
/// All but `raw` leave out a value that is its type's default.
class JsonLine {
public:
    JsonLine& raw(std::string_view key, std::string_view json);
    JsonLine& number(std::string_view key, double value);
    JsonLine& flag(std::string_view key, bool value);
    JsonLine& text(std::string_view key, std::string_view bytes);
    JsonLine& extras(std::string_view key, const Extras& extras);

    template <class Tag>
    JsonLine& id(std::string_view key, Id<Tag> id) {
        return id ? raw(key, std::to_string(id.value)) : *this;
    }

    [[nodiscard]] std::string str() const { return "{" + body_ + "}"; }

private:
    std::string body_;
};

}  // namespace merlon
