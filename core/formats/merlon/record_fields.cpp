#include "core/formats/merlon/record_fields.h"

namespace merlon {

std::uint32_t idNumberFrom(const JsonField& json) {
    // Well below the tables' own limit, so that a level that opens can still be edited.
    constexpr int kHighestId = 1 << 26;
    if (json.whole() < 0 || json.whole() > kHighestId) json.refuse("from 0 to " + std::to_string(kHighestId));
    return json.whole();
}

Plane slopeFrom(const JsonField& json) {
    const std::vector<JsonField> terms = json.list(4, 4);
    const auto term = [&](std::size_t i) { return terms[i].number(1e12); };
    if (std::abs(term(2)) < 1e-9) json.refuse("a plane that is not vertical");
    return {term(0), term(1), term(2), term(3)};
}

ActionArguments argumentsFrom(const JsonField& json) {
    ActionArguments arguments{};
    std::size_t i = 0;
    for (const JsonField& argument : json.list(0, arguments.size())) arguments.at(i++) = argument.whole();
    return arguments;
}

std::string slopeText(const Plane& plane) {
    return jsonList({numberText(plane.a), numberText(plane.b), numberText(plane.c), numberText(plane.d)});
}

std::string argumentsText(const ActionArguments& arguments) {
    std::vector<std::string> texts;
    for (const int argument : arguments) texts.push_back(std::to_string(argument));
    while (!texts.empty() && texts.back() == "0") texts.pop_back();
    return jsonList(texts);
}

}  // namespace merlon
