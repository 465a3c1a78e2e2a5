#include "core/formats/json/fields.h"

#include <charconv>
#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/formats/refusal.h"
#include "core/formats/udmf/udmf.h"

namespace merlon {

Json parseJson(std::string_view text, const std::function<bool(const std::string&, const Json&)>& take) {
    constexpr int kDeepest = 32;
    std::string topKey;
    bool inArray = false;
    const auto watch = [&](int depth, Json::parse_event_t event, const Json& parsed) {
        if (depth > kDeepest) throw Refusal("the JSON is nested more than " + std::to_string(kDeepest) + " deep");
        if (depth == 1 && event == Json::parse_event_t::key) topKey = parsed.get<std::string>();
        if (depth == 1) inArray = event == Json::parse_event_t::array_start;
        return !(take && inArray && depth == 2 && event == Json::parse_event_t::object_end && take(topKey, parsed));
    };
    try {
        return Json::parse(text, watch, true, true);
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        std::string_view cause = message.substr(message.find("] ") + 2);
        if (text.find('\n') == std::string_view::npos && cause.starts_with("parse error at line 1, ")) {
            cause.remove_prefix(cause.find("column"));
        }
        throw Refusal("not valid JSON: " + std::string(cause.substr(0, 240)));
    }
}

void Field::refuse(const std::string& expected) const {
    const std::string found = json_.dump(-1, ' ', false, Json::error_handler_t::replace);
    throw Refusal(name_ + " must be " + expected + ", not " +
                  (found.size() > 60 ? found.substr(0, 57) + "..." : found));
}

bool Field::isList() const { return json_.is_array(); }

double Field::number(double limit) const {
    if (!json_.is_number()) refuse("a number");
    if (std::abs(json_.get<double>()) > limit) refuse("in the range of ±" + numberText(limit));
    return json_.get<double>();
}

int Field::whole() const {
    const double value = number(std::numeric_limits<int>::max());
    if (value != std::floor(value)) refuse("a whole number");
    return static_cast<int>(value);
}

bool Field::flag() const {
    if (!json_.is_boolean()) refuse("true or false");
    return json_.get<bool>();
}

std::string Field::text() const {
    if (json_.is_string()) return json_.get<std::string>();
    if (!json_.is_object() || json_.size() != 1 || !json_.contains("hex") || !json_["hex"].is_string())
        refuse("a string");
    const auto& digits = json_["hex"].get_ref<const std::string&>();
    std::string bytes;
    for (const char* at = digits.data(); at != digits.data() + digits.size(); at += 2) {
        unsigned char byte = 0;
        if (digits.size() % 2 != 0 || std::from_chars(at, at + 2, byte, 16).ptr != at + 2)
            refuse("pairs of hexadecimal digits");
        bytes += static_cast<char>(byte);
    }
    return bytes;
}

Name Field::texture() const { return text() == "-" ? Name() : Name(text()); }

std::size_t Field::choice(std::span<const std::string_view> words) const {
    const auto found = std::find(words.begin(), words.end(), json_.is_string() ? lowerCase(trimmed(text())) : "");
    if (found == words.end()) refuse("one of " + listed({words.begin(), words.end()}, 60));
    return static_cast<std::size_t>(found - words.begin());
}

std::uint32_t Field::bits(std::span<const std::string_view> words) const {
    std::uint32_t set = 0;
    for (const Field& word : list()) set |= 1U << word.choice(words);
    return set;
}

Point Field::point() const {
    if (!json_.is_array() || json_.size() != 2) refuse("[x, y]");
    return pointAt(Field(json_[0], name_).number(kCoordinateRange), Field(json_[1], name_).number(kCoordinateRange));
}

std::vector<Point> Field::points() const {
    std::vector<Point> all;
    for (const Field& element : list()) all.push_back(element.point());
    return all;
}

std::vector<Field> Field::list(std::size_t least, std::size_t most) const {
    if (!json_.is_array()) refuse("a list");
    if (json_.size() < least) refuse("a list of at least " + std::to_string(least));
    if (json_.size() > most) refuse("a list of at most " + std::to_string(most));
    std::vector<Field> elements;
    for (const Json& element : json_) elements.emplace_back(element, "each of " + name_);
    return elements;
}

Value Field::value() const {
    if (json_.is_boolean()) return json_.get<bool>();
    if (json_.is_number_integer()) return json_.get<std::int64_t>();
    if (json_.is_number()) return json_.get<double>();
    return text();
}

std::vector<std::pair<std::string, Field>> Field::members() const {
    if (!json_.is_object()) refuse("an object");
    std::vector<std::pair<std::string, Field>> all;
    for (const auto& [key, element] : json_.items()) {
        if (!isUdmfKey(key)) throw Refusal("the key \"" + key + "\" may have only letters, digits and underscores");
        all.emplace_back(lowerCase(key), Field(element, '"' + key + '"'));
    }
    return all;
}

Extras Field::extras() const {
    std::vector<Extra> entries;
    for (const auto& [key, element] : members()) entries.push_back({Name(key), element.value()});
    return Extras(std::move(entries));
}

std::array<double, 3> Field::scale() const {
    const std::vector<Field> parts = isList() ? list(3, 3) : std::vector{*this, *this, *this};
    std::array<double, 3> factors{};
    for (std::size_t i = 0; i < 3; ++i) {
        factors.at(i) = parts[i].number(1e6);
        if (factors.at(i) < 1e-6) parts[i].refuse("at least 0.000001");
    }
    return factors;
}

Fields::Fields(const Field& object) {
    if (!object.json().is_object()) object.refuse("an object");
    for (const auto& [key, value] : object.json().items()) entries_.push_back({lowerCase(trimmed(key)), &value});
}

std::optional<Field> Fields::find(std::string_view key) {
    for (Entry& entry : entries_) {
        if (entry.key != key) continue;
        entry.asked = true;
        return Field(*entry.value, '"' + entry.key + '"');
    }
    return std::nullopt;
}

Field Fields::operator[](std::string_view key) {
    std::optional<Field> field = find(key);
    if (!field) throw Refusal('"' + std::string(key) + "\" is missing");
    return *field;
}

void Fields::read(std::string_view key, double& target, double limit) {
    if (const auto field = find(key)) target = field->number(limit);
}
void Fields::read(std::string_view key, int& target) {
    if (const auto field = find(key)) target = field->whole();
}
void Fields::read(std::string_view key, bool& target) {
    if (const auto field = find(key)) target = field->flag();
}
void Fields::read(std::string_view key, std::string& target) {
    if (const auto field = find(key)) target = field->text();
}
void Fields::read(std::string_view key, Name& texture) {
    if (const auto field = find(key)) texture = field->texture();
}
void Fields::read(std::string_view key, Extras& target) {
    if (const auto field = find(key)) target = field->extras();
}

void Fields::finish() const {
    for (const Entry& entry : entries_) {
        if (!entry.asked) throw Refusal('"' + entry.key + "\" is not a field here");
    }
}

}  // namespace merlon
