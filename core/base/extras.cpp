#include "core/base/extras.h"

#include <algorithm>

namespace merlon {

Extras::Extras(std::vector<Extra> entries) {
    if (!entries.empty()) entries_ = std::move(entries);
}

const Value* Extras::find(std::string_view key) const {
    const auto found = std::find_if(begin(), end(), [&](const Extra& extra) { return extra.key.text() == key; });
    return found == end() ? nullptr : &found->value;
}

double Extras::number(std::string_view key, double fallback) const {
    const Value* value = find(key);
    return value ? numberIn(*value).value_or(fallback) : fallback;
}

bool Extras::flag(std::string_view key) const {
    const Value* value = find(key);
    return value && *value == Value(true);
}

std::string Extras::text(std::string_view key) const {
    const auto* text = std::get_if<std::string>(find(key));
    return text ? *text : std::string();
}

void Extras::set(std::string_view key, Value value) {
    std::vector<Extra> entries = *entries_;
    const auto found =
        std::find_if(entries.begin(), entries.end(), [&](const Extra& e) { return e.key.text() == key; });
    if (found == entries.end()) {
        entries.push_back({Name(key), std::move(value)});
    } else {
        found->value = std::move(value);
    }
    entries_ = std::move(entries);
}

void Extras::erase(std::string_view key) {
    if (!find(key)) return;
    std::vector<Extra> entries = *entries_;
    std::erase_if(entries, [&](const Extra& extra) { return extra.key.text() == key; });
    *this = Extras(std::move(entries));
}

void Extras::setNumber(std::string_view key, double number, double fallback) {
    if (number == fallback) {
        erase(key);
    } else {
        set(key, number);
    }
}

void Extras::setFlag(std::string_view key, bool on) {
    if (on) {
        set(key, true);
    } else {
        erase(key);
    }
}

std::optional<double> numberIn(const Value& value) {
    if (const auto* whole = std::get_if<std::int64_t>(&value)) return static_cast<double>(*whole);
    if (const auto* real = std::get_if<double>(&value)) return *real;
    return std::nullopt;
}

}  // namespace merlon
