#include "core/script/value.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace merlon {
namespace script {
namespace {

std::string decimalText(double number) {
    int exponent = 0;
    double size = std::abs(number);
    for (const bool huge = size >= 1e18; huge && size >= 10 && exponent < 400; size /= 10) ++exponent;
    const auto millionths = static_cast<std::int64_t>(std::round((size - std::floor(size)) * 1e6));
    std::string text = std::to_string(static_cast<std::int64_t>(size) + millionths / 1'000'000) + '.' +
                       std::to_string(1'000'000 + millionths % 1'000'000).substr(1);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
    return (number < 0 && text != "0" ? "-" : "") + text + (exponent > 0 ? "e" + std::to_string(exponent) : "");
}

bool digitAt(std::string_view text, std::size_t at) { return at < text.size() && text[at] >= '0' && text[at] <= '9'; }

}  // namespace

Error errorAt(Place place, const std::string& cause) {
    return {"line " + std::to_string(place.line) + ", column " + std::to_string(place.column) + ": " + cause};
}

std::optional<Place> placeIn(std::string_view message) {
    const auto after = [&](std::string_view words) {
        if (!message.starts_with(words)) return 0;
        message.remove_prefix(words.size());
        return static_cast<int>(std::min(takeNumber(message).value_or(0), 1e9));
    };
    const Place place{after("line "), after(", column ")};
    return place.line > 0 && place.column > 0 ? std::optional(place) : std::nullopt;
}

std::string kindOf(const Datum& datum) {
    static constexpr std::array kKinds{"nothing", "a number", "text", "a vector", "a solid"};
    return kKinds[datum.index()];
}

std::string textOf(const Datum& datum) {
    if (const auto* number = std::get_if<double>(&datum)) return decimalText(*number);
    if (const auto* text = std::get_if<std::string>(&datum)) return *text;
    const auto* numbers = std::get_if<Numbers>(&datum);
    if (!numbers) return kindOf(datum);
    std::string text;
    for (const double number : *numbers) text += (text.empty() ? "" : ", ") + decimalText(number);
    return '[' + text + ']';
}

std::optional<double> takeNumber(std::string_view& text) {
    if (!digitAt(text, text.starts_with('.') ? 1 : 0)) return std::nullopt;
    double digits = 0;
    int exponent = 0;
    std::size_t at = 0;
    for (bool fraction = false; digitAt(text, at) || (!fraction && text.substr(at).starts_with('.')); ++at) {
        if (text[at] == '.') {
            fraction = true;
        } else if (digits < 1e18) {
            digits = digits * 10 + (text[at] - '0');
            exponent -= fraction;
        } else {
            exponent += !fraction;
        }
    }
    const std::string next = lowered(text.substr(at, 2));
    if (const std::size_t first = at + 1 + (next == "e-" || next == "e+");
        next.starts_with('e') && digitAt(text, first)) {
        int written = 0;
        for (at = first; digitAt(text, at); ++at) written = std::min(written * 10 + (text[at] - '0'), 1000);
        exponent += next == "e-" ? -written : written;
    }
    text.remove_prefix(at);
    double scale = 1;
    for (int i = std::min(std::abs(exponent), 400); i > 0; --i) scale *= 10;
    return exponent < 0 || digits == 0 ? digits / scale : digits * scale;
}

std::string lowered(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
}

double sine(double degrees) {
    const double turn = std::fmod(std::abs(degrees), 360);
    const double half = turn >= 180 ? turn - 180 : turn;
    const double quarter = half > 90 ? 180 - half : half;
    const double x = quarter * std::numbers::pi / 180;
    double series = 1;
    for (int n = 24; n > 0; n -= 2) series = 1 - series * x * x / (n * (n + 1));
    return (quarter == 90 ? 1 : x * series) * ((turn >= 180) != (degrees < 0) ? -1 : 1) + 0.0;
}

}  // namespace script

}  // namespace merlon
