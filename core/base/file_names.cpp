#include "core/base/file_names.h"

#include <algorithm>

#include "core/base/text.h"

namespace merlon {

std::string portableFileName(std::string name) {
    const auto isForbidden = [](char sign) {
        return static_cast<unsigned char>(sign) < ' ' ||
               std::string_view(R"(<>:"/\|?*)").find(sign) != std::string_view::npos;
    };
    std::ranges::replace_if(name, isForbidden, '-');
    const std::size_t dot = std::min(name.find('.'), name.size());
    const std::string word = lowerCase(trimmed(std::string_view(name).substr(0, dot)));
    const bool isPort =
        word.size() == 4 && (word.starts_with("com") || word.starts_with("lpt")) && word[3] >= '0' && word[3] <= '9';
    if (isPort || word == "con" || word == "prn" || word == "aux" || word == "nul") name.insert(dot, "_");
    return name;
}

}  // namespace merlon
