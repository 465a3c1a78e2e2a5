#include "core/base/words.h"

namespace merlon {
namespace {

std::string (*translator)(const char*) = nullptr;

}  // namespace

void setTranslator(std::string (*translate)(const char* english)) { translator = translate; }

std::string translated(const char* english, std::span<const std::string> values) {
    const std::string pattern = translator ? translator(english) : english;
    std::string text;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
        const auto index = static_cast<std::size_t>(pattern[i + 1] - '1');
        if (pattern[i] == '%' && index < values.size()) {
            text += values[index];
            ++i;
        } else {
            text += pattern[i];
        }
    }
    return text;
}

}  // namespace merlon
