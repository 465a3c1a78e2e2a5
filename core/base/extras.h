#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/base/name.h"
#include "core/base/shared.h"

namespace merlon {

using Value = std::variant<bool, std::int64_t, double, std::string>;

struct Extra {
    Name key;
    Value value;
    bool operator==(const Extra&) const = default;
};

/// The keys of a record that have no field of their own, under their lower-case UDMF names and in their order.
/// They ride along through every edit and are written back.
class Extras {
public:
    Extras() = default;
    explicit Extras(std::vector<Extra> entries);

    [[nodiscard]] auto begin() const { return entries_->begin(); }
    [[nodiscard]] auto end() const { return entries_->end(); }
    [[nodiscard]] bool empty() const { return entries_->empty(); }

    [[nodiscard]] const Value* find(std::string_view key) const;
    /// The key's value when it is a number, else the fallback.
    [[nodiscard]] double number(std::string_view key, double fallback = 0) const;
    [[nodiscard]] bool flag(std::string_view key) const;
    /// Empty unless the key's value is text.
    [[nodiscard]] std::string text(std::string_view key) const;

    void set(std::string_view key, Value value);
    void erase(std::string_view key);
    /// Sets the key, or erases it when the number is its default.
    void setNumber(std::string_view key, double number, double fallback = 0);
    void setFlag(std::string_view key, bool on);

    bool operator==(const Extras&) const = default;

private:
    Shared<std::vector<Extra>> entries_;
};

/// The value as a number, when it is one.
[[nodiscard]] std::optional<double> numberIn(const Value& value);

}  // namespace merlon
