#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <vector>

#include "core/level/records.h"

namespace merlon {

using Json = nlohmann::ordered_json;

/// Parses JSON, nested no deeper than any file of ours. `take`, when given, is offered each object in an array of
/// the top-level object, with the array's key; what it takes is left out of the result, so that a large file is
/// never held twice. Throws a `Refusal` that gives the line.
[[nodiscard]] Json parseJson(std::string_view text,
                             const std::function<bool(const std::string& key, const Json& element)>& take = {});

/// One JSON value, read as a type of ours. A value of another type throws a `Refusal` that names it.
class JsonField {
public:
    JsonField(const Json& json, std::string name) : json_(json), name_(std::move(name)) {}

    [[nodiscard]] const Json& json() const { return json_; }
    [[nodiscard]] bool isList() const;
    [[nodiscard]] double number(double limit = 1e9) const;
    [[nodiscard]] int whole() const;
    [[nodiscard]] bool flag() const;
    /// A string, or any bytes as {"hex": "..."}.
    [[nodiscard]] std::string text() const;
    /// "-" is no texture.
    [[nodiscard]] Name texture() const;
    /// Which of the words it is, in any letter case.
    [[nodiscard]] std::size_t choice(std::span<const std::string_view> words) const;
    /// The bits of a list of such words.
    [[nodiscard]] std::uint32_t bits(std::span<const std::string_view> words) const;
    /// [x, y]
    [[nodiscard]] Point point() const;
    [[nodiscard]] std::vector<Point> points() const;
    [[nodiscard]] std::vector<JsonField> list(std::size_t least = 0, std::size_t most = SIZE_MAX) const;
    [[nodiscard]] Value value() const;
    [[nodiscard]] Extras extras() const;
    /// An object's keys, in lower case, with their values.
    [[nodiscard]] std::vector<std::pair<std::string, JsonField>> members() const;
    /// One factor, or one for each axis.
    [[nodiscard]] std::array<double, 3> scale() const;

    [[noreturn]] void refuse(const std::string& expected) const;

private:
    const Json& json_;
    std::string name_;
};

/// A JSON object, read key by key in any letter case. `finish` refuses a key that was never asked for.
class JsonFields {
public:
    explicit JsonFields(const JsonField& object);

    [[nodiscard]] std::optional<JsonField> find(std::string_view key);
    /// Refuses when the key is missing.
    [[nodiscard]] JsonField operator[](std::string_view key);

    /// Each leaves the target as it is when the key is missing.
    void read(std::string_view key, double& target, double limit = 1e9);
    void read(std::string_view key, int& target);
    void read(std::string_view key, bool& target);
    void read(std::string_view key, std::string& target);
    void read(std::string_view key, Name& texture);
    void read(std::string_view key, Extras& target);

    void finish() const;

private:
    struct Entry {
        std::string key;
        const Json* value;
        bool asked = false;
    };
    std::vector<Entry> entries_;
};

/// A whole number is written without a fraction.
[[nodiscard]] Json jsonNumber(double number);
/// On one line. Bytes that are not UTF-8 become the replacement character.
[[nodiscard]] std::string jsonDump(const Json& json);

}  // namespace merlon
