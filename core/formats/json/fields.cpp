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

void JsonField::refuse(const std::string& expected) const {
    const std::string found = jsonDump(json_);
    throw Refusal(name_ + " must be " + expected + ", not " +
                  (found.size() > 60 ? found.substr(0, 57) + "..." : found));
}

bool JsonField::isList() const { return json_.is_array(); }

double JsonField::number(double limit) const {
    if (!json_.is_number()) refuse("a number");
    if (std::abs(json_.get<double>()) > limit) refuse("in the range of ±" + numberText(limit));
    return json_.get<double>();
}

int JsonField::whole() const {
    const double value = number(std::numeric_limits<int>::max());
    if (value != std::floor(value)) refuse("a whole number");
    return static_cast<int>(value);
}

bool JsonField::flag() const {
    if (!json_.is_boolean()) refuse("true or false");
    return json_.get<bool>();
}

std::string JsonField::text() const {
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

Name JsonField::texture() const { return text() == "-" ? Name() : Name(text()); }

std::size_t JsonField::choice(std::span<const std::string_view> words) const {
    const auto found = std::find(words.begin(), words.end(), json_.is_string() ? lowerCase(trimmed(text())) : "");
    if (found == words.end()) refuse("one of " + listed({words.begin(), words.end()}, 60));
    return static_cast<std::size_t>(found - words.begin());
}

std::uint32_t JsonField::bits(std::span<const std::string_view> words) const {
    std::uint32_t set = 0;
    for (const JsonField& word : list()) set |= 1U << word.choice(words);
    return set;
}

Point JsonField::point() const {
    if (!json_.is_array() || json_.size() != 2) refuse("[x, y]");
    return pointAt(JsonField(json_[0], name_).number(kCoordinateRange),
                   JsonField(json_[1], name_).number(kCoordinateRange));
}

std::vector<Point> JsonField::points() const {
    std::vector<Point> all;
    for (const JsonField& element : list()) all.push_back(element.point());
    return all;
}

std::vector<JsonField> JsonField::list(std::size_t least, std::size_t most) const {
    if (!json_.is_array()) refuse("a list");
    if (json_.size() < least) refuse("a list of at least " + std::to_string(least));
    if (json_.size() > most) refuse("a list of at most " + std::to_string(most));
    std::vector<JsonField> elements;
    for (const Json& element : json_) elements.emplace_back(element, "each of " + name_);
    return elements;
}

Value JsonField::value() const {
    if (json_.is_boolean()) return json_.get<bool>();
    if (json_.is_number_integer()) return json_.get<std::int64_t>();
    if (json_.is_number()) return json_.get<double>();
    return text();
}

std::vector<std::pair<std::string, JsonField>> JsonField::members() const {
    if (!json_.is_object()) refuse("an object");
    std::vector<std::pair<std::string, JsonField>> all;
    for (const auto& [key, element] : json_.items()) {
        if (!isUdmfKey(key)) throw Refusal("the key \"" + key + "\" may have only letters, digits and underscores");
        all.emplace_back(lowerCase(key), JsonField(element, '"' + key + '"'));
    }
    return all;
}

Extras JsonField::extras() const {
    std::vector<Extra> entries;
    for (const auto& [key, element] : members()) entries.push_back({Name(key), element.value()});
    return Extras(std::move(entries));
}

std::array<double, 3> JsonField::scale() const {
    const std::vector<JsonField> parts = isList() ? list(3, 3) : std::vector{*this, *this, *this};
    std::array<double, 3> factors{};
    for (std::size_t i = 0; i < 3; ++i) {
        factors.at(i) = parts[i].number(1e6);
        if (factors.at(i) < 1e-6) parts[i].refuse("at least 0.000001");
    }
    return factors;
}

JsonFields::JsonFields(const JsonField& object) {
    if (!object.json().is_object()) object.refuse("an object");
    for (const auto& [key, value] : object.json().items()) entries_.push_back({lowerCase(trimmed(key)), &value});
}

std::optional<JsonField> JsonFields::find(std::string_view key) {
    for (Entry& entry : entries_) {
        if (entry.key != key) continue;
        entry.asked = true;
        return JsonField(*entry.value, '"' + entry.key + '"');
    }
    return std::nullopt;
}

JsonField JsonFields::operator[](std::string_view key) {
    std::optional<JsonField> field = find(key);
    if (!field) throw Refusal('"' + std::string(key) + "\" is missing");
    return *field;
}

void JsonFields::read(std::string_view key, double& target, double limit) {
    if (const auto field = find(key)) target = field->number(limit);
}
void JsonFields::read(std::string_view key, int& target) {
    if (const auto field = find(key)) target = field->whole();
}
void JsonFields::read(std::string_view key, bool& target) {
    if (const auto field = find(key)) target = field->flag();
}
void JsonFields::read(std::string_view key, std::string& target) {
    if (const auto field = find(key)) target = field->text();
}
void JsonFields::read(std::string_view key, Name& texture) {
    if (const auto field = find(key)) texture = field->texture();
}
void JsonFields::read(std::string_view key, Extras& target) {
    if (const auto field = find(key)) target = field->extras();
}

void JsonFields::finish() const {
    for (const Entry& entry : entries_) {
        if (!entry.asked) throw Refusal('"' + entry.key + "\" is not a field here");
    }
}

Json jsonNumber(double number) {
    constexpr double kLargestExact = 1e15;
    return number == std::floor(number) && std::abs(number) < kLargestExact ? Json(static_cast<std::int64_t>(number))
                                                                            : Json(number);
}

std::string jsonDump(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace merlon
