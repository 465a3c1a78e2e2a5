#include "core/formats/json/json_line.h"

#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/formats/udmf/udmf.h"

namespace merlon {

std::string jsonText(std::string_view bytes) {
    const auto plain = [](char c) { return c >= ' ' && c < 127 && c != '"' && c != '\\'; };
    if (std::all_of(bytes.begin(), bytes.end(), plain)) return '"' + std::string(bytes) + '"';
    if (isUtf8(bytes) && bytes.find('\0') == std::string_view::npos) return nlohmann::json(bytes).dump();
    constexpr std::string_view kDigits = "0123456789abcdef";
    std::string hex;
    for (const char byte : bytes) hex += {kDigits[byte >> 4 & 15], kDigits[byte & 15]};
    return R"({"hex": ")" + hex + "\"}";
}

std::string jsonList(const std::vector<std::string>& values) { return "[" + listed(values, values.size()) + "]"; }

std::string jsonPoint(Point point) { return jsonList({coordinateText(point.x), coordinateText(point.y)}); }

std::string jsonBits(std::uint32_t set, std::span<const std::string_view> words) {
    std::vector<std::string> chosen;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (set >> i & 1) chosen.push_back(jsonText(words[i]));
    }
    return jsonList(chosen);
}

JsonLine& JsonLine::raw(std::string_view key, std::string_view json) {
    body_.append(body_.empty() ? "\"" : ", \"").append(key).append("\": ").append(json);
    return *this;
}

JsonLine& JsonLine::number(std::string_view key, double value) {
    return value == 0 ? *this : raw(key, numberText(value));
}

JsonLine& JsonLine::flag(std::string_view key, bool value) { return value ? raw(key, "true") : *this; }

JsonLine& JsonLine::text(std::string_view key, std::string_view bytes) {
    return bytes.empty() ? *this : raw(key, jsonText(bytes));
}

JsonLine& JsonLine::extras(std::string_view key, const Extras& extras) {
    if (extras.empty()) return *this;
    JsonLine inner;
    for (const auto& [name, value] : extras) {
        const auto* string = std::get_if<std::string>(&value);
        // UDMF and JSON spell numbers and truth alike.
        inner.raw(name.text(), string ? jsonText(*string) : udmfText(value));
    }
    return raw(key, inner.str());
}

}  // namespace merlon
